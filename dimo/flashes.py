"""The flash check: WCAG 2.3.1's general and red flash thresholds, on a sequence of rendered frames.

A film fails where more than a quarter of a 10 degree field flashes more than three times in a second. The
field is the standard's estimate for a desk screen, 341 by 256 pixels of 1024 by 768. A wall seen from close
by fills more of the eye than that, and no check makes a picture safe for everyone.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import cv2
import numpy as np

MOST_AREA = 0.25
MOST_TRANSITIONS = 6  # in a second: three flashes, each a rise and a fall
FIELD = (100, 75)  # in cells of 0.1 degree, within which a pattern is exempt and so is averaged
SCREEN = (300, 225)

_DISPLAY = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_DISPLAY <= 0.04045, _DISPLAY / 12.92, ((_DISPLAY + 0.055) / 1.055) ** 2.4)
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]], np.float32)
_FLARE = 0.001  # what a screen gives for black, which would otherwise have no chromaticity


@dataclass(frozen=True)
class Verdict:
    """The worst moment of a film."""

    area: float = 0.0  # the share of a 10 degree field that flashed too often
    kind: str = "general"  # or "red"
    second: float = 0.0

    @property
    def passes(self) -> bool:
        return self.area <= MOST_AREA

    def __str__(self) -> str:
        return (
            f"{'passes' if self.passes else 'fails'}: {self.kind} flashes cover {self.area:.0%} "
            f"of a 10 degree field at {self.second:.1f} s, and {MOST_AREA:.0%} is allowed"
        )


def check_flashes(frames: Iterable[np.ndarray], fps: float = 60) -> Verdict:
    """`frames` are sRGB bytes of one size, as `Show.image()` gives them. They are read one at a time."""
    watchers = [
        _Watcher("general", _luminance, _is_general_transition),
        _Watcher("red", _red_excess, _is_red_step),
        _Watcher("red", _red_hue, _is_red_shift),
    ]
    worst = Verdict()
    for number, frame in enumerate(frames):
        light = _cells(frame)
        for watcher in watchers:
            area = _worst_field(watcher.see(light, number) > number - fps)
            if area > worst.area:
                worst = Verdict(area, watcher.kind, number / fps)
    return worst


class _Watcher:
    """Follows each cell between its peaks and valleys. The first plane of a state says which is which."""

    def __init__(
        self,
        kind: str,
        state_of: Callable[[np.ndarray], np.ndarray],
        is_transition: Callable[[np.ndarray, np.ndarray], np.ndarray],
    ) -> None:
        self.kind, self._state_of, self._is_transition = kind, state_of, is_transition

    def see(self, light: np.ndarray, number: int) -> np.ndarray:
        """For each cell, the frame since which it has made one transition more than is allowed."""
        state = self._state_of(light)
        if number == 0:
            self._valley, self._peak = state.copy(), state.copy()
            self._direction = np.zeros(state.shape[1:], np.int8)
            self._times = np.full((MOST_TRANSITIONS + 1, *state.shape[1:]), -np.inf, np.float32)
        is_lower, is_higher = state[0] <= self._valley[0], state[0] >= self._peak[0]
        rises = (self._direction <= 0) & ~is_lower & self._is_transition(self._valley, state)
        falls = (self._direction >= 0) & ~is_higher & ~rises & self._is_transition(state, self._peak)
        np.copyto(self._valley, state, where=is_lower | falls)
        np.copyto(self._peak, state, where=is_higher | rises)
        self._direction[rises], self._direction[falls] = 1, -1
        rows, columns = np.nonzero(rises | falls)
        self._times[:-1, rows, columns] = self._times[1:, rows, columns]
        self._times[-1, rows, columns] = number
        return self._times[0]


def _cells(frame: np.ndarray) -> np.ndarray:
    """Linear red, green and blue planes, no finer than a cell."""
    light = cv2.LUT(frame, _LINEAR)[..., :3]
    height, width = light.shape[:2]
    if (scale := max(SCREEN[0] / width, SCREEN[1] / height)) < 1:
        light = cv2.resize(light, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(light.transpose(2, 0, 1))


def _worst_field(is_flashing: np.ndarray) -> float:
    if not is_flashing.any():
        return 0.0
    height, width = is_flashing.shape
    scale = min(width / SCREEN[0], height / SCREEN[1])
    across, down = (max(round(side * scale), 1) for side in FIELD)
    sums = cv2.integral(is_flashing.astype(np.uint8))
    in_fields = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
    return float(in_fields.max()) / (across * down)


def _luminance(light: np.ndarray) -> np.ndarray:
    return np.einsum("ij,jyx->iyx", _TO_XYZ[1:2], light)


def _is_general_transition(darker: np.ndarray, lighter: np.ndarray) -> np.ndarray:
    return (lighter[0] - darker[0] >= 0.1) & (darker[0] < 0.8)


def _red_share(light: np.ndarray) -> np.ndarray:
    return light[0] / (light.sum(axis=0) + 1e-9)


# The standard has defined a red transition in two ways, each blind to something. Both are applied.


def _red_excess(light: np.ndarray) -> np.ndarray:
    return np.stack([320 * np.maximum(light[0] - light[1] - light[2], 0), _red_share(light)])


def _is_red_step(duller: np.ndarray, redder: np.ndarray) -> np.ndarray:
    """WCAG 2.0: red against a darker red counts."""
    return (redder[0] - duller[0] > 20) & (np.maximum(duller[1], redder[1]) >= 0.8)


def _red_hue(light: np.ndarray) -> np.ndarray:
    light = light + _FLARE
    x, y, z = np.einsum("ij,jyx->iyx", _TO_XYZ, light)
    total = x + 15 * y + 3 * z
    return np.stack([_red_share(light), 4 * x / total, 9 * y / total])


def _is_red_shift(duller: np.ndarray, redder: np.ndarray) -> np.ndarray:
    """WCAG 2.2: a step of more than 0.2 in the CIE 1976 UCS diagram, however dim."""
    return (redder[0] >= 0.8) & ((redder[1] - duller[1]) ** 2 + (redder[2] - duller[2]) ** 2 > 0.2**2)
