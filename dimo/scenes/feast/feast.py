"""Runs the game and draws it. A particle's place is a formula of its age, so none is stored."""

import cmath
import math
import struct
from typing import Any

from dimo.gpu import Buffer
from dimo.players import COLOURS, MAX_PLAYERS
from dimo.scenes import Frame, Stage
from dimo.scenes.feast.game import CHIP_COLOUR, FANFARE_TICKS, RIPE_TICKS, SOAKED_TICKS, Game
from dimo.scenes.feast.pieces import CHIP_RADIUS, SODA_REACH, SODA_SLOWING, WAKE_TICKS, Eater, Spray
from dimo.scenes.feast.sprites import Sprites
from dimo.scenes.feast.table import MOST_BURSTS

MOST_GHOSTS = 4
LIFETIMES = {Spray.CRUMBS: 70, Spray.SODA: 130, Spray.SPLASH: 90, Spray.FIREWORK: 150}  # in ticks
COUNTDOWN_SECONDS = 5
FUSE_SIZE = 0.08
SMELL = 0.45  # a mouth opens for a chip this near
WHITE = COLOURS["white"]


class Feast:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.game = Game(stage.values, stage.canvas.aspect, stage.seed, stage.announce)
        self._sprites = Sprites(stage)
        self._wakes = stage.gpu.buffer(8 * (WAKE_TICKS + 2) * (MAX_PLAYERS + MOST_GHOSTS))
        self._bursts = stage.gpu.buffer(48 * MOST_BURSTS)

    @property
    def measures(self) -> dict[str, float]:
        return {"round": self.game.burnt, "best_score": max((e.score for e in self.game.leaders), default=0)}

    def advance(self, frame: Frame) -> None:
        game = self.game
        game.values, game.aspect = self.stage.values, self.stage.canvas.aspect
        if self.stage.ghosts is not None:
            game.values = {**game.values, "feast.ghosts": min(self.stage.ghosts, MOST_GHOSTS)}
        for left in range(frame.ticks, 0, -1):
            game.step(frame.players, 1 / left)
        self.stage.canvas.begin_splats(self.stage.count)
        self._splat_wakes()
        self._splat_bursts(game.tick - frame.lag)
        self._draw_pieces(frame.lag)

    def _splat_wakes(self) -> None:
        rows = [struct.pack("4f", *eater.colour, eater.presence) + eater.wake for eater in self.game.eaters]
        people = sum(1 << row for row, eater in enumerate(self.game.eaters) if eater.player)
        flares = (("FLARES", int(self.stage.values["feast.flare"] > 0)),)
        self._splat(
            "scenes/feast/wake.comp", self._wakes, rows, 3, defines=flares, Wakes=self._wakes, people=people
        )

    def _splat_bursts(self, now: float) -> None:
        bursts = [burst for burst in self.game.bursts if now - burst.born_at < LIFETIMES[burst.kind]]
        rows = [
            struct.pack(
                "12f",
                *(burst.place.real, burst.place.imag, burst.heading.real, burst.heading.imag),
                *(*burst.colour, burst.kind),
                *(max(now - burst.born_at, 0), LIFETIMES[burst.kind], burst.born_at % 2**20, 0),
            )
            for burst in bursts
        ]
        flight = SODA_REACH, SODA_SLOWING
        self._splat(
            "scenes/feast/bursts.comp", self._bursts, rows, 4, Bursts=self._bursts, soda_flight=flight
        )

    def _splat(
        self, shader: str, buffer: Buffer, rows: list[bytes], least_shares: int, **values: Any
    ) -> None:
        """Shares half of the particles between the rows."""
        if not rows:
            return
        buffer.orphan()
        buffer.write(b"".join(rows))
        count = self.stage.count
        each = max(count // 2 // max(len(rows), least_shares), 1)
        self.stage.gpu.run(shader, (each, len(rows)), each=each, weight=count / each, **values)

    def _draw_pieces(self, lag: float) -> None:
        game, sprites = self.game, self._sprites
        for chip in game.chips:
            unripe = max(1 - (game.tick - lag - chip.born_at + 1) / RIPE_TICKS, 0)
            size = 2 * CHIP_RADIUS * (1 + 1.7 * unripe**2 - 2.7 * unripe**3)  # it pops up
            sprites.add(
                "chip", chip.place - lag * chip.velocity, size, CHIP_COLOUR, 1, (chip.angle, chip.spin)
            )
        leaders = game.winners or game.leaders
        for eater in game.eaters:
            self._draw_eater(eater, lag, eater in leaders)
        if not game.fanfare_ticks:
            self._draw_clock()
        sprites.draw()

    def _draw_clock(self) -> None:
        left, width = 1 - self.game.burnt, self.game.aspect / FUSE_SIZE
        self._sprites.add("fuse", 0.95j, FUSE_SIZE, WHITE, 1, (left, 0.96 * width), width)
        seconds = left * self.game.values["feast.round"]
        if seconds < COUNTDOWN_SECONDS:
            opacity = min(3 * math.sin(math.pi * (seconds % 1)), 1)
            self._sprites.add("number", 0.74j, 0.18, WHITE, opacity, (math.ceil(seconds),))

    def _draw_eater(self, eater: Eater, lag: float, is_crowned: bool) -> None:
        game, add, now = self.game, self._sprites.add, self.game.tick - lag
        place, radius = eater.place - lag * eater.velocity, eater.radius
        wetness = max(1 - (now - eater.soaked_at) / SOAKED_TICKS, 0)
        gulp = math.exp(min(eater.ate_at - now, 0) / 10)
        spit = math.exp(min(eater.sprayed_at - now, 0) / 30)
        hunger = 1 - min([SMELL, *[abs(chip.place - place) for chip in game.chips]]) / SMELL
        gape = max(0.4 + 0.1 * math.cos(math.tau * now / 30) + 0.7 * hunger, spit) * (1 - gulp)
        face = cmath.phase(eater.facing), gape, wetness, is_crowned
        add("eater", place, 2 * radius * (1 + 0.15 * gulp), eater.colour, eater.presence, face)

        label = place - 1.6j * radius
        if label.imag < -0.93:
            label = place + 2.3j * radius
        # A score in quick motion would only flicker.
        legible = eater.presence / (1 + (abs(eater.path[0] - eater.path[-1]) / 0.12) ** 4)
        add("number", label, radius * (0.56 + 0.2 * gulp), eater.colour, legible, (eater.score,), 2)
        if eater in game.winners:
            # The rays rise only as the winner comes to rest, since moving ones would flash.
            left = game.fanfare_ticks / FANFARE_TICKS
            swell = max(min(6 * left, 5 * (0.9 - left), 1), 0)
            add("rays", place, 1.8, eater.colour, swell * eater.presence / len(game.winners))
