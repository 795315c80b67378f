"""Finds people who were there from the start, so that the room behind them has never been seen.

Nobody keeps as still as a wall: within a second, every edge of a body has shifted by a part of a pixel.
"""

import cv2
import numpy as np

from dimo.inputs.bodies.masks import (
    COLOURS,
    DIFFERENCE,
    GREY,
    ROUND,
    SPECK,
    colour_numbers,
    edges,
    filled,
    length,
    opened,
    outlines_of,
)
from dimo.inputs.bodies.movement import SQUARE

EDGE = 0.12  # the least step in tones that is one
SWAY = 0.015  # an edge has shifted once it has changed by this share of its step,
SHAKE = 3.0  # and this many times as much as the room's own edges have
FRESH = 0.2  # the least share of a sitter that has only swayed when they are found
ARM = 10  # a player that is this near to a body is its own
JOIN = 15  # parts of a body that are this near belong together


class Sitters:
    def __init__(self, first: np.ndarray) -> None:
        """`first` has the tones of the room, with whoever is in it."""
        self._first, self._colours = first.copy(), colour_numbers(first)
        steps = length(edges(first))
        self._is_edge = (steps > EDGE).astype(np.float32)
        self._step = cv2.blur(edges(cv2.extractChannel(first, 0)), (3, 3)) + EDGE / 2
        self._lately, self._ever = np.zeros_like(self._step), np.zeros_like(self._step)  # how edges swayed
        self._grain = np.exp(GREY - cv2.blur(first[..., 0], (3, 3)))  # dark tones are the noisiest
        self._is_firm = steps > EDGE * np.maximum(self._grain, 1)  # so its keeping still means something
        self._looks = 0
        self._core = np.zeros(first.shape[:2], np.uint8)  # what is surely theirs
        self._odds = np.zeros(COLOURS, np.float32)  # that a colour is a sitter's
        self.visited = self._core.copy()  # where the first picture has been covered or uncovered

    def watch(self, tones: np.ndarray) -> None:
        change = cv2.extractChannel(tones - self._first, 0)
        change = cv2.blur(np.minimum(np.abs(change), np.abs(change - cv2.blur(change, (7, 7)))), (3, 3))
        noise = _quantile(change / self._grain, 0.5) * self._grain
        sway = np.clip((change - noise) / self._step, 0, 4 * SWAY) * self._is_edge
        sway = cv2.blur(sway, (5, 5)) / (cv2.blur(self._is_edge, (5, 5)) + 1e-3)
        self._looks += 1
        self._ever += (sway - self._ever) / self._looks
        self._lately += (sway - self._lately) * max(1 / self._looks, 0.4)

    def find(self, room: np.ndarray, players: list[complex]) -> np.ndarray:
        """Where the memory of the room shows someone who plays or has played, and not the room itself."""
        enclosed = self._enclosed()
        # Whoever comes later changes all that they enclose. Most of a sitter only sways.
        core = ((1 - self.visited) | self._core) & (cv2.erode(enclosed, ROUND) > 0)
        padded = np.pad(enclosed, JOIN)  # or what is near the picture's edge would be joined to it
        joined = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((JOIN, JOIN), np.uint8))
        region = np.zeros_like(enclosed)
        for outline in outlines_of(joined[JOIN:-JOIN, JOIN:-JOIN]):
            patch = filled([outline], region)
            gaps = (-cv2.pointPolygonTest(outline, (at.real, at.imag), True) for at in players)
            has_played = (patch & self._core).any() or min(gaps, default=ARM) < ARM
            if has_played and (patch & core).sum() > max(FRESH * patch.sum(), 3 * SPECK):
                region |= patch
        self._core = core & region
        if not region.any():
            return region
        away, core = cv2.distanceTransform(1 - region, cv2.DIST_L2, 3), self._core
        is_below = np.maximum.accumulate(core) > 0  # where legs may keep still
        person, far, near = (
            np.bincount(self._colours[where], minlength=COLOURS) / (where.sum() + 100)
            for where in (core > 0, (away > 10) & ~is_below, (away > 0) & (away < 10) & ~is_below)
        )
        self._odds = ((person + 1e-5) / (person + (far + near) / 2 + 2e-5)).astype(np.float32)
        # Beside a sitter, only a colour that the room lacks is theirs.
        rare = (person / (person + 10 * far + 1e-5)).astype(np.float32)
        odds = np.where(is_below | (away < 2), self._odds[self._colours], rare[self._colours])
        alike = cv2.blur(odds + np.float32(0.35) * core, (3, 3)) > 0.6 + 0.008 * away
        bared = (length(room - self._first) > DIFFERENCE / 2) & self.is_unlike(room)
        found = np.zeros_like(region)
        for outline in outlines_of(opened(alike, SQUARE)):
            if cv2.mean(region, patch := filled([outline], region))[0] > 0.3:
                found |= patch
        return found & ~bared

    def is_unlike(self, tones: np.ndarray) -> np.ndarray:
        """Whether each pixel has a colour of the room's rather than of a sitter's."""
        return cv2.blur(self._odds[colour_numbers(tones)], (3, 3)) < 0.5

    def _enclosed(self) -> np.ndarray:
        """Where the nearest edge to every side has swayed. The picture's foot may cut a body off."""
        sway = np.minimum(self._ever, 2 * self._lately)  # the room's edges come back after a hand has passed
        is_edge = self._is_edge > 0
        shake = _quantile(sway[is_edge], 0.25) if is_edge.any() else 0
        has_swayed = sway > max(SWAY, SHAKE * shake)
        is_edge &= has_swayed | (opened(self._is_firm & ~has_swayed, SQUARE[:2, :2]) > 0)
        is_edge[[0, -1]] = is_edge[:, [0, -1]] = has_swayed[-1] = True
        enclosed = np.ones_like(is_edge)
        for turns in range(4):
            edge, swayed, view = (np.rot90(each, turns) for each in (is_edge, has_swayed, enclosed))
            # The newest edge has the highest number, which is odd if it has swayed.
            numbers = (2 * np.arange(len(edge), dtype=np.int16)[:, None] + swayed) * edge
            view &= np.maximum.accumulate(numbers) & 1 > 0
        return opened(enclosed, ROUND)


def _quantile(values: np.ndarray, share: float) -> float:
    some = np.sort(values.ravel()[::7])
    return float(some[int(share * some.size)])
