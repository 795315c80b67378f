"""Runs the game and draws it. A particle's place is a formula of its age, so none is stored."""

import cmath
import math
import struct
from collections import defaultdict

import numpy as np

from dimo.players import MAX_PLAYERS
from dimo.scenes import TICKS_PER_SECOND, Frame, Stage
from dimo.scenes.feast.game import CHIP_COLOUR, FANFARE_TICKS, MOST_BURSTS, RIPE_TICKS, SOAKED_TICKS, Game
from dimo.scenes.feast.pieces import CHIP_RADIUS, SODA_REACH, SODA_SLOWING, WAKE_TICKS, Eater, Spray
from dimo.scenes.feast.sprites import Sprite, Sprites

MOST_GHOSTS = 4
LIFETIMES = {Spray.CRUMBS: 70, Spray.SODA: 130, Spray.SPLASH: 90, Spray.FIREWORK: 150}  # in ticks
COUNTDOWN_SECONDS = 5
WHITE = (1.0, 1.0, 1.0)


class Feast:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.game = Game(stage.values, stage.canvas.aspect, stage.seed)
        self._sprites = Sprites(stage)
        self._wakes = stage.gpu.buffer(8 * (WAKE_TICKS + 2) * (MAX_PLAYERS + MOST_GHOSTS))
        self._bursts = stage.gpu.buffer(48 * MOST_BURSTS)

    def advance(self, frame: Frame) -> None:
        game = self.game
        game.values, game.aspect = self._stage.values, self._stage.canvas.aspect
        for left in range(frame.ticks, 0, -1):
            game.step(frame.players, 1 / left)
        self._stage.canvas.begin_splats(self._stage.count)
        self._splat_wakes()
        self._splat_bursts(game.tick - frame.lag)
        self._draw_pieces(frame.lag)

    def _splat_wakes(self) -> None:
        stage, eaters = self._stage, self.game.eaters
        if not eaters:
            return
        wakes = [[complex(*e.colour[:2]), complex(e.colour[2], e.presence), *e.wake] for e in eaters]
        self._wakes.orphan()
        self._wakes.write(np.array(wakes, np.complex64))
        each = max(stage.count // 2 // max(len(eaters), 3), 1)
        stage.gpu.run(
            "scenes/feast/wake.comp",
            (each, len(eaters)),
            Wakes=self._wakes,
            each=each,
            weight=stage.count / each,
        )

    def _splat_bursts(self, now: float) -> None:
        stage = self._stage
        bursts = [burst for burst in self.game.bursts if now - burst.born_at < LIFETIMES[burst.kind]]
        if not bursts:
            return
        rows = [
            struct.pack(
                "12f",
                *(burst.place.real, burst.place.imag, burst.heading.real, burst.heading.imag),
                *(*burst.colour, burst.kind),
                *(max(now - burst.born_at, 0), LIFETIMES[burst.kind], burst.born_at % 2**20, 0),
            )
            for burst in bursts
        ]
        self._bursts.orphan()
        self._bursts.write(b"".join(rows))
        each = max(stage.count // 2 // max(len(bursts), 4), 1)
        stage.gpu.run(
            "scenes/feast/bursts.comp",
            (each, len(bursts)),
            Bursts=self._bursts,
            each=each,
            weight=stage.count / each,
            soda_flight=(SODA_REACH, SODA_SLOWING),
        )

    def _draw_pieces(self, lag: float) -> None:
        game, now = self.game, self.game.tick - lag
        sprites: dict[str, list[Sprite]] = defaultdict(list)
        for chip in game.chips:
            place, ripeness = chip.place - lag * chip.velocity, min((now - chip.born_at + 1) / RIPE_TICKS, 1)
            size = 2 * CHIP_RADIUS * (1 + 2.7 * (ripeness - 1) ** 3 + 1.7 * (ripeness - 1) ** 2)  # it pops up
            sprites["chip"].append(
                (place.real, place.imag, size, size, *CHIP_COLOUR, 1, chip.angle, chip.spin, 0, 0)
            )
        leaders = game.winners or game.leaders
        for eater in game.eaters:
            self._add_eater(sprites, eater, lag, eater in leaders)
        if not game.fanfare_ticks:
            sprites["fuse"].append(
                (0, 0.95, 0.08, game.aspect, *WHITE, 1, 1 - game.burnt, 12 * game.aspect, 0, 0)
            )
            seconds = (1 - game.burnt) * game.values["feast.round"]
            if seconds < COUNTDOWN_SECONDS:
                fade = min(3 * math.sin(math.pi * (seconds % 1)), 1)
                sprites["number"].append((0, 0.74, 0.18, 0.18, *WHITE, fade, math.ceil(seconds), 0, 0, 0))
        self._sprites.draw(sprites)

    def _add_eater(
        self, sprites: dict[str, list[Sprite]], eater: Eater, lag: float, is_crowned: bool
    ) -> None:
        game, now = self.game, self.game.tick - lag
        place = eater.place - lag * eater.velocity
        x, y, tint = place.real, place.imag, (*eater.colour, eater.presence)
        soaked = max(1 - (now - eater.soaked_at) / SOAKED_TICKS, 0)
        gulp = math.exp(min(eater.ate_at - now, 0) / 10)
        hunger = 1 - min([0.45, *(abs(chip.place - place) for chip in game.chips)]) / 0.45
        chew = 0.5 + 0.5 * math.cos(math.tau * 2 * (now % TICKS_PER_SECOND) / TICKS_PER_SECOND)
        gape = max(0.3 + 0.2 * chew + 0.7 * hunger, math.exp(min(eater.sprayed_at - now, 0) / 30)) * (
            1 - gulp
        )
        size, angle = 2 * eater.radius * (1 + 0.15 * gulp), cmath.phase(eater.facing)
        sprites["eater"].append((x, y, size, size, *tint, angle, gape, soaked, is_crowned))
        height = eater.radius * (0.8 + 0.3 * gulp)
        below = y - 1.1 * eater.radius - 0.6 * height
        label_y = below if below > -0.93 else y + 1.8 * eater.radius + 0.6 * height
        sprites["number"].append((x, label_y, 0.7 * height, 1.4 * height, *tint, eater.score, 0, 0, 0))
        if eater in game.winners:
            swell = min(3 * math.sin(math.pi * game.fanfare_ticks / FANFARE_TICKS), 1) * eater.presence
            sprites["rays"].append((x, y, 1.8, 1.8, *eater.colour, swell / len(game.winners), 0, 0, 0, 0))
