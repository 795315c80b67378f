"""Figures that stand in for bodies. A visitor's walks after the player. Ghosts' and a crowd's dance in a row.

Points are complex numbers, x + yj. The lengths named here are shares of a figure's height.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dimo.players import Player
from dimo.players.frame import TICKS_PER_SECOND, Frame

MOST_FIGURES = 4
MOST_LIMBS = 16 * MOST_FIGURES  # as in figures.glsl
FLOOR = -0.93  # in a Player's units
ARM, LEG, SPINE, STRIDE, THICKEST = 0.37, 0.47, 0.31, 0.3, 0.11
ELBOW_ROOM = 0.7  # between dancers
CROWD = 3  # so many figures would walk through one another
BRISKEST = 0.008  # a tick; one that ran after a swipe would be a smear, and hide it
FOLLOW_TICKS, FADE_TICKS = 25, 30


class Limb(NamedTuple):
    start: complex
    end: complex
    radii: tuple[float, float]
    velocity: complex = 0j  # a tick


@dataclass
class Figure:
    rhythm: float
    x: float  # where it stands
    goal: float = 0.0  # and where it would like to
    hand: complex = 0j  # what it reaches for
    side: float = 0.0  # with the hand on the right at 1, the other at -1, and neither at 0
    is_in_row: bool = False
    presence: float = 0.0
    pace: float = 0.0  # units a tick
    limbs: list[Limb] = field(default_factory=list)

    def move(self, elapsed: float, height: float, seconds: float) -> None:
        before, share = self.x, -math.expm1(-elapsed / FOLLOW_TICKS)
        stride = BRISKEST * height * elapsed
        self.x += _within((self.goal - self.x) * share, -stride, stride)
        beside = (self.hand.real - self.x) / height
        if self.is_in_row:  # it reaches for its light only while that is near
            side = _within(4 * beside, -1, 1) * _within(3 - 3 * abs(beside), 0, 1)
        else:
            side = math.copysign(1, beside + 0.15 * self.side)
        self.side += (side - self.side) * (1 - (1 - share) ** 4)
        if elapsed:
            self.pace += ((self.x - before) / elapsed - self.pace) * -math.expm1(-elapsed / 10)
        floor, thinning = complex(0, FLOOR), (1 - self.presence) * 2 * THICKEST
        beat = seconds * (1.2 + 0.25 * math.sin(self.rhythm)) + self.rhythm
        posed = _pose(self.x / height, (self.hand - floor) / height, self.side, self.pace / height, beat)
        limbs = []
        for index, (start, end, radii, _) in enumerate(posed):
            start, end = floor + start * height, floor + end * height
            last = self.limbs[index] if self.limbs and elapsed else None
            velocity = (start + end - last.start - last.end) / (2 * elapsed) if last else 0j
            thick, thin = ((radius - thinning) * height for radius in radii)
            limbs.append(Limb(start, end, (thick, thin), velocity / max(abs(velocity) / 0.1, 1)))
        self.limbs = limbs


class Figures:
    def __init__(self) -> None:
        self._figures: dict[int | None, Figure] = {}

    def pose(self, players: Sequence[Player], frame: Frame, height: float, aspect: float) -> list[Limb]:
        """The limbs of a figure for each of the first few players."""
        if height < 0.01:
            self._figures.clear()
            return []
        visitors = [player for player in players if not player.ghost]
        room = int(_within(2 * aspect // (ELBOW_ROOM * height), 1, MOST_FIGURES))
        leaders = visitors
        if 0 < len(visitors) < CROWD:
            for player in visitors:
                figure = self._figures.get(player.id)
                side = math.copysign(1, figure.side if figure else player.x)
                self._lead(player, player.x - 0.3 * height * side, is_in_row=False)
        else:
            leaders = (visitors or list(players))[:room]
            if visitors:  # each takes the nearest place in the row
                leaders.sort(key=lambda player: self._figures.get(player.id, player).x)
            for place, player in enumerate(leaders):
                station = aspect * ((2 * place + 1) / len(leaders) - 1)
                self._lead(player, 0.88 * station + 0.16 * player.x, is_in_row=True)
        presences = {player.id: _within(player.presence, 0, 1) for player in leaders}
        step, seconds = frame.elapsed / FADE_TICKS, (frame.tick + frame.ticks - frame.lag) / TICKS_PER_SECOND
        for number, figure in list(self._figures.items()):
            figure.presence += _within(presences.get(number, 0) - figure.presence, -step, step)
            figure.move(frame.elapsed, height, seconds)
            if not figure.presence and number not in presences:
                del self._figures[number]
        return [limb for figure in self._figures.values() for limb in figure.limbs]

    def _lead(self, player: Player, goal: float, *, is_in_row: bool) -> None:
        if player.id not in self._figures and len(self._figures) < MOST_FIGURES:
            self._figures[player.id] = Figure(2.4 * ((player.id or 0) % 100), goal)
        if figure := self._figures.get(player.id):
            figure.goal, figure.hand, figure.is_in_row = goal, complex(player.x, player.y), is_in_row


def _pose(x: float, hand: complex, side: float, pace: float, beat: float) -> list[Limb]:
    """A figure of height 1 on a floor at 0. It sways, and bends toward a low hand."""
    stoop = _within((0.55 - hand.imag) / 0.45, 0, 1) * abs(side)
    hips = complex(x + 0.04 * math.sin(beat), 0.5 - 0.07 * stoop**2 + 0.008 * math.cos(2 * beat))
    lean = 0.15 * math.sin(beat + 0.5) - _within(hand.real - x, -0.4, 0.4) * 1.2 * stoop
    up = cmath.rect(1, math.pi / 2 + lean - _within(12 * pace, -0.2, 0.2))
    right, neck = up * -1j, hips + SPINE * up
    nod = up * cmath.rect(1, 0.18 * math.sin(beat - 0.6) - 0.3 * lean)
    limbs = [
        Limb(neck + 0.095 * nod, neck + 0.125 * nod, (0.04, 0.051)),
        Limb(neck, neck + 0.07 * nod, (0.024, 0.019)),
        Limb(hips + 0.14 * up, neck - 0.075 * up, (0.052, 0.076)),
        Limb(hips + 0.02 * up, hips + 0.14 * up, (0.068, 0.05)),
    ]
    for way in (-1, 1):
        shoulder = neck - 0.025 * up + 0.085 * way * right
        swing = 0.1 + 0.85 * math.sin(0.47 * beat + 0.9 * way) - 0.3 * way * math.sin(beat - 0.9)
        free = ARM * (0.93 + 0.07 * math.cos(1.3 * beat + way)) * way * right * cmath.rect(1, way * swing)
        held = (hand - shoulder) / max(abs(hand - shoulder) / (1.2 * ARM), 1)
        elbow, wrist = _jointed(shoulder, free + (held - free) * max(way * side, 0), ARM, -0.8 * way)
        # A foot rests for half of each stride, so that it does not slide.
        strides, share = divmod(x / STRIDE + 0.25 * way, 1)
        swung = _within(2 * share - 0.5, 0, 1)
        foot_x = (strides + swung * swung * (3 - 2 * swung) - 0.25 * way) * STRIDE + 0.1 * way
        lift = 0.05 * math.sin(math.pi * swung) * min(abs(pace) / 0.002, 1)
        hip = hips + 0.038 * way * right
        knee, ankle = _jointed(hip, complex(foot_x, 0.02 + lift) - hip, LEG, 0.25 * way)
        limbs += [
            Limb(neck - 0.015 * up, shoulder, (0.023, 0.029)),
            Limb(shoulder, elbow, (0.029, 0.021)),
            Limb(elbow, wrist, (0.022, 0.015)),
            Limb(hip, knee, (0.046, 0.028)),
            Limb(knee, ankle, (0.031, 0.016)),
            Limb(ankle, ankle + complex(0.045 * way, -0.025), (0.017, 0.012)),
        ]
    return limbs


def _jointed(root: complex, way: complex, length: float, bend: float) -> tuple[complex, complex]:
    """The middle joint and the end of a limb of two bones, which reaches as far along `way` as it can."""
    span, angle = cmath.polar(way)
    span = length * math.tanh((span / length) ** 6) ** (1 / 6)  # so that it never snaps straight
    middle = complex(span / 2, bend * math.sqrt(max(length**2 - span**2, 0)) / 2)
    return root + middle * cmath.rect(1, angle), root + cmath.rect(span, angle)


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
