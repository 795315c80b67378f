"""Which colour a light is. A tint is a complex number: its angle is the hue, and its length runs to 255."""

import cmath
from collections.abc import Sequence
from functools import lru_cache
from math import degrees
from typing import NamedTuple

import cv2
import numpy as np

from dimo.venue import Baton

_THIRD_TURN = cmath.exp(2j * cmath.pi / 3)
BGR_TINTS = (_THIRD_TURN**2, _THIRD_TURN, 1 + 0j)
HUE_MARGIN = 14  # degrees beyond a colour's range over which a match fades; a faint one reaches twice as far
TAUGHT_RANGE = 12
WHITE_TINT = 45  # a light with a weaker tint than this may be taught as white


class _Range(NamedTuple):
    colour: str
    centre: float
    reach: float
    tint: float  # a light with a weaker tint than this may be a white one


# Daylight is bluish and bulbs and skin are reddish, so those need a strong tint. Nothing white looks green.
_BUILT_IN = (
    _Range("red", 358, 13, 100),
    _Range("green", 134, 33, 36),
    _Range("blue", 211, 10, 105),
    _Range("blue", 243, 19, 72),
)


def ramp(value: float, none: float, full: float) -> float:
    """0 at `none`, rising or falling to 1 at `full`."""
    share = (value - none) / (full - none)
    return 0.0 if share < 0 else 1.0 if share > 1 else share


def tint_of(bgr: Sequence[float]) -> complex:
    return bgr[0] * BGR_TINTS[0] + bgr[1] * BGR_TINTS[1] + bgr[2]


def hue_of(tint: complex) -> float:
    return degrees(cmath.phase(tint)) % 360


def hue_gap(a: float, b: float) -> float:
    return abs((a - b + 180) % 360 - 180)


class Palette:
    """Red, green and blue, and whatever was taught, which comes first."""

    def __init__(self, taught: Sequence[Baton]) -> None:
        self.white = next((baton.colour for baton in taught if baton.hue is None), None)
        own = [_Range(baton.colour, baton.hue, TAUGHT_RANGE, 40) for baton in taught if baton.hue is not None]
        self._by_degree = [_match(hue, own) for hue in range(360)]
        colours = [None, *sorted({colour for colour, _, _ in self._by_degree if colour})]
        self.numbers = range(1, len(colours))
        self._labels = np.array(
            [colours.index(self._by_degree[h * 360 // 256][0]) for h in range(256)], np.uint8
        )

    def label(self, picture: np.ndarray) -> np.ndarray:
        """For each pixel, one of `numbers` for its colour, or 0."""
        hue, saturation, _ = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV_FULL))
        return np.where(saturation < 12, np.uint8(0), cv2.LUT(hue, self._labels))

    def guess(self, tint: complex) -> float:
        """A generous `match` for a rough tint, given a nudge towards green, which is often faint."""
        if self.white and abs(tint) < WHITE_TINT:
            return 1.0
        return self.match(2 * (tint + 6 * _THIRD_TURN))[1]

    def match(self, tint: complex, lit: float = 0.0) -> tuple[str | None, float]:
        """The colour of a tint and how well it fits, to 1. In a `lit` room only a strong one fits."""
        hue = hue_of(tint)
        if 160 < hue < 198:  # a pale cyan is a burnt-out green: blue keeps a deep fringe
            hue -= 18 * ramp(abs(tint), 120, 70)
        colour, fit, needed = self._by_degree[int(hue) % 360]
        needed += lit * (62 - 0.35 * needed)
        fit *= ramp(abs(tint), 0.4 * needed, needed)
        if self.white and (whiteness := ramp(abs(tint), 1.5 * WHITE_TINT, 0.5 * WHITE_TINT)) > 2 * fit:
            return self.white, whiteness
        return (colour, fit) if fit else (None, 0.0)


def _match(hue: float, taught: list[_Range]) -> tuple[str | None, float, float]:
    def fit(each: _Range) -> float:
        beyond = hue_gap(hue, each.centre) - each.reach
        return max(ramp(beyond, HUE_MARGIN, 0), 0.3 * ramp(beyond, 2 * HUE_MARGIN, 1.4 * HUE_MARGIN))

    best = max(
        (*taught, *_BUILT_IN), key=lambda each: (fit(each), each in taught, -hue_gap(hue, each.centre))
    )
    return best.colour if fit(best) else None, fit(best), best.tint


@lru_cache(maxsize=4)
def palette_of(taught: tuple[Baton, ...]) -> Palette:
    return Palette(taught)
