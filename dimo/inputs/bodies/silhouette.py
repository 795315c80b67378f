"""Who stands in the room: what differs from the room as it is remembered, in whatever light."""

import cv2
import numpy as np

from dimo.inputs.bodies.masks import (
    DIFFERENCE,
    ROUND,
    SPECK,
    edges,
    filled,
    length,
    opened,
    outlines_of,
    tones_of,
)
from dimo.inputs.bodies.movement import SQUARE, Movement, median
from dimo.inputs.bodies.movers import Mover
from dimo.inputs.bodies.sitters import Sitters

FORGET_SECONDS = 45.0  # what has not stirred at all for this long is furniture
LEARN_SECONDS = 4.0  # how quickly the memory of the room follows slow changes
GUESS_SECONDS = 8.0  # for this long, the first picture is searched for people who were already there
SELDOM_SECONDS = 0.15  # between the slower steps
SWAY_SECONDS = 1.5  # by then, all of them that is going to sway has
RENEW_SECONDS = 3.0  # until someone plays, the first picture is never older than this
LIVELY = 6.0
SHADOW = 0.12  # this much of a darkening may be only a shadow
BLACK = 4.1  # in tones: darker things look alike to a camera
UPRIGHT = np.ones((5, 1), np.uint8)  # joins a head to its shoulders, and not one leg to the other
CELL = 6  # light is measured in cells of this size


class Silhouettes:
    """Masks are of 0 and 1, in the small picture's pixels."""

    def __init__(self, small: np.ndarray) -> None:
        rows, columns = small.shape[:2]
        self._room = tones_of(small)
        self._light = np.zeros(
            (rows // CELL, columns // CELL, 3), np.float32
        )  # since the room was remembered
        self.shape = np.zeros((rows, columns), np.uint8)
        self._sitters = Sitters(self._room)
        self._hidden = self.shape.copy()  # where the memory shows one of them, and not the room
        self._idle = np.full((rows, columns), FORGET_SECONDS, np.float32)  # seconds since each pixel moved
        self._untidy: tuple[np.ndarray, list[Mover]] | None = None
        self._time = 0.0
        self._age = 0.0  # since someone began to play in a room that seemed empty

    def see(
        self, small: np.ndarray, movement: Movement, players: list[Mover], elapsed: float, sensitivity: float
    ) -> np.ndarray:
        """From 0 to 1."""
        is_due = (self._time + elapsed) // SELDOM_SECONDS > self._time // SELDOM_SECONDS
        self._time += elapsed
        tones = tones_of(small)
        light = self._measure_light(tones)
        tones -= light
        change = cv2.GaussianBlur(tones - self._room, (3, 3), 0)
        change[..., 0] -= np.clip(change[..., 0] / 2, -SHADOW, 0)
        distance = length(change)
        least = max(DIFFERENCE / sensitivity, 3 * _noise(distance, self.shape))
        # An outline lies part of the way up the step, or a stark body would be fatter than it is.
        beside = 0.4 * np.minimum(cv2.dilate(distance, SQUARE), 0.8)
        differs = (distance > np.maximum(least + 0.2 * length(light), beside)).astype(np.uint8)
        self._idle += elapsed
        lively = opened(movement.speed > LIVELY, SQUARE)
        self._idle *= 1 - (lively if players else lively & self.shape)  # only a player starts a silhouette
        if self._age < GUESS_SECONDS:
            self._note_visits(differs, lively, players)
        self._age += elapsed * bool(self._age or players)
        if self._hidden.any():
            gone = self._hidden & (distance > least / 2) & self._sitters.is_unlike(tones)
            self._remember(tones, gone)
            differs = (differs | self._hidden) & (1 - gone)
        plain = ((distance < least / 2) & (tones[..., 0] > BLACK)).astype(np.uint8)
        joined = cv2.morphologyEx(differs, cv2.MORPH_CLOSE, UPRIGHT)
        self.shape = self._living(joined, plain, tones)
        self._untidy = (tones, players) if is_due else None
        return cv2.GaussianBlur(cv2.medianBlur(self.shape, 3).astype(np.float32), (3, 3), 0)

    def tidy(self) -> None:
        """The slower steps, which only later pictures need. Call it between one `see` and the next."""
        if not self._untidy:
            return
        (tones, players), self._untidy = self._untidy, None
        self._mend(tones)
        empty = 1 - cv2.dilate(self.shape, ROUND)
        cv2.accumulateWeighted(tones, self._room, SELDOM_SECONDS / LEARN_SECONDS, empty)
        if self._age < GUESS_SECONDS:
            self._guess(tones, players)
        elif not players and not self.shape.any():  # whoever sat still too long is part of the room by now
            self._age, self._sitters, self._hidden = 0.0, Sitters(tones), np.zeros_like(self.shape)

    def _note_visits(self, differs: np.ndarray, lively: np.ndarray, players: list[Mover]) -> None:
        visited = self._sitters.visited
        visited |= opened(differs, ROUND)
        if self._age > SWAY_SECONDS:  # a dark sleeve over a dark chair moves, but hardly differs
            visited |= cv2.dilate(lively, ROUND, iterations=2) > 0
        for walker in (player.bulk for player in players if player.has_walked):
            visited[walker.window(8)] = 1

    def _measure_light(self, tones: np.ndarray) -> np.ndarray:
        """Light changes smoothly from place to place, and is carried across those who stand in it."""
        change = (tones - self._room)[::3, ::3].copy()
        free = np.where(self.shape[::3, ::3], np.float32(0.1), np.float32(1))
        for tolerance in (0.3, 0.1):
            surprise = change - cv2.resize(self._light, change.shape[1::-1])
            overall = median(surprise[::3, ::3].reshape(-1, 3))
            weights = cv2.merge([free / (1 + (length(surprise - overall) / tolerance) ** 4)] * 3)
            total, share = (
                cv2.GaussianBlur(
                    cv2.resize(each, self._light.shape[1::-1], interpolation=cv2.INTER_AREA), (0, 0), 1
                )
                for each in (change * weights, weights)
            )
            self._light = (total + 0.05 * (cv2.blur(self._light, (5, 5)) + overall)) / (share + 0.05)
        return cv2.resize(self._light, tones.shape[1::-1])

    def _guess(self, tones: np.ndarray, players: list[Mover]) -> None:
        self._sitters.watch(tones)
        if self._age:
            self._hidden = self._sitters.find(self._room, [player.place for player in players])
        elif self._time % RENEW_SECONDS < SELDOM_SECONDS:
            self._sitters = Sitters(tones)

    def _living(self, shape: np.ndarray, plain: np.ndarray, tones: np.ndarray) -> np.ndarray:
        """The patches that may be someone. The others become part of the room.

        A hole, as under an arm, is kept only if it is `plain` to see the room through it.
        """
        living = np.zeros_like(shape)
        outlines, family = cv2.findContours(shape, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        large = [index for index, outline in enumerate(outlines) if cv2.contourArea(outline) > SPECK]
        for index in (index for index in large if family[0, index, 3] < 0):
            holes = [
                outlines[hole]
                for hole in large
                if family[0, hole, 3] == index and cv2.mean(plain, filled([outlines[hole]], shape))[0] > 0.5
            ]
            patch = filled([outlines[index], *holes], shape)
            if cv2.minMaxLoc(self._idle, patch)[0] < FORGET_SECONDS and not self._is_gap(patch, patch, tones):
                living |= patch
            else:
                self._remember(tones, patch & (1 - self._hidden if self._age < GUESS_SECONDS else 1))
        return living

    def _mend(self, tones: np.ndarray) -> None:
        """Finds the gaps that touch a person, such as the place that they have just left."""
        resting = opened(self.shape & (self._idle > 0.5), ROUND)
        for outline in outlines_of(resting):
            if self._is_gap(patch := filled([outline], resting), self.shape, tones):
                self._remember(tones, patch)

    def _is_gap(self, patch: np.ndarray, whole: np.ndarray, tones: np.ndarray) -> bool:
        """Where something has been taken away, the outline is in the memory. A pool of light has none."""
        x, y, w, h = cv2.boundingRect(patch)
        window = np.s_[max(y - 2, 0) : y + h + 2, max(x - 2, 0) : x + w + 2]
        rim = edges(patch[window]) & edges(whole[window])
        if cv2.countNonZero(rim) < 1.5 * (w + h) or cv2.mean(self._hidden[window], patch[window])[0] > 0.3:
            return False
        seen, remembered = tones[window], self._room[window]
        now, then, between = (
            sum(cv2.mean(edges(each), rim)) for each in (seen, remembered, seen - remembered)
        )
        return now < 0.7 * then or between < 1.3 * DIFFERENCE

    def _remember(self, tones: np.ndarray, where: np.ndarray) -> None:
        cv2.copyTo(tones, where, self._room)
        self._hidden &= 1 - where


def _noise(distance: np.ndarray, shape: np.ndarray) -> float:
    empty = distance[::4, ::4][shape[::4, ::4] == 0]
    return float(median(empty)) if empty.size else 1.0
