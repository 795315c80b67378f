"""A film's track, made to run from its end into its start."""

from typing import Protocol

import numpy as np


class Track(Protocol):
    def read(self, count: int) -> np.ndarray:
        """Once a frame, after the Show has advanced: the next (count, 2) samples, at the sound's RATE."""


class LoopedTrack:
    """Its last samples before `end` fade into the `lead_in`, which is what came before its first."""

    def __init__(self, track: Track, lead_in: np.ndarray, end: int) -> None:
        self._track, self._lead_in = track, lead_in
        self._place = len(lead_in) - end  # in the lead-in, so below 0 until the fade

    def read(self, count: int) -> np.ndarray:
        last = len(self._lead_in) - 1
        places, self._place = (self._place + np.arange(count)).clip(0, last), self._place + count
        angle = places[:, None] / last * np.pi / 2  # which keeps the loudness
        return np.cos(angle) * self._track.read(count) + np.sin(angle) * self._lead_in[places]
