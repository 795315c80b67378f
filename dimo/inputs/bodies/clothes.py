"""What a walker wears, which tells them from others where their movement cannot."""

from typing import NamedTuple

import numpy as np

from dimo.inputs.bodies.masks import COLOURS, GREY, colour_numbers, tones_of
from dimo.inputs.bodies.parts import Bulk

ROOMY = 6.0  # a colour of the room's counts against a walker this many times as much as another walker's
SEARCH = 8  # how far beyond their outline they are looked for
STRAY = 1.2  # of their size: a colour that is further from its usual place is someone else's


class View(NamedTuple):
    colours: np.ndarray  # each pixel's number
    people: np.ndarray  # where somebody was a picture ago
    room: np.ndarray  # each colour's share of the rest

    @classmethod
    def of(cls, small: np.ndarray, silhouette: np.ndarray) -> "View":
        tones = tones_of(small)
        tones[..., 0] += GREY - tones[::4, ::4, 0].mean()  # the same at any exposure
        colours, people = colour_numbers(tones), silhouette > 0.5
        rest = colours[::2, ::2][~people[::2, ::2]]
        return cls(colours, people, np.bincount(rest, minlength=COLOURS) / (rest.size + 1))


class Clothes:
    def __init__(self) -> None:
        self._areas = np.zeros(COLOURS)  # of each colour
        self._moments = np.zeros(COLOURS, complex)  # and that times its place on the body

    @property
    def shares(self) -> np.ndarray:
        return self._areas / (self._areas.sum() + 1)

    def learn(self, bulk: Bulk, view: View, rate: float) -> None:
        window = bulk.window(0)
        colours, offsets = _pixels(view.people[window], window, view, bulk.place)
        rate = rate if self._areas.any() else 1
        areas, x, y = (np.bincount(colours, each, COLOURS) for each in (None, offsets.real, offsets.imag))
        self._areas += (areas - self._areas) * rate
        self._moments += (x + 1j * y - self._moments) * rate

    def find(self, bulk: Bulk, view: View, rivals: list["Clothes"]) -> tuple[complex, float]:
        """How far they are from where they are expected, and from 0 to 1 how sure that is."""
        shares = self.shares
        own = (shares / (shares + ROOMY * view.room + sum(each.shares for each in rivals) + 0.003)) ** 4
        window = bulk.window(SEARCH)
        colours, offsets = _pixels(own[view.colours[window]] > 0.1, window, view, bulk.place)
        votes = offsets - self._moments[colours] / self._areas[colours]
        is_near = abs(votes.real) < STRAY * bulk.size.real + SEARCH / 2
        weights = own[colours] * is_near
        seen, usual = weights.sum(), own @ self._areas
        if min(seen, usual) < 10:
            return 0j, 0.0
        # Too little is somebody half hidden, and too much is a stranger dressed alike.
        return complex(weights @ votes / seen), float(min(seen / usual, usual / seen) ** 2)


def _pixels(
    mask: np.ndarray, window: tuple[slice, slice], view: View, middle: complex
) -> tuple[np.ndarray, np.ndarray]:
    """The colours of a window's pixels that are in the mask, and their places from the middle."""
    y, x = np.nonzero(mask)
    return view.colours[window][y, x], x + 1j * y + (complex(window[1].start, window[0].start) - middle)
