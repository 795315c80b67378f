"""Says how a window should draw, by giving each preset and screen a governor of its own."""

import math
from dataclasses import replace
from typing import NamedTuple

import psutil

from dimo.control.pacing.capacity import Capacity
from dimo.control.pacing.governor import EAGER, WARY, Governor
from dimo.control.pacing.ladder import Limits, Rung, highest_within, ladder
from dimo.gpu import Gpu
from dimo.presets import Preset
from dimo.show.counts import usual_count

FAIR_SHARE = 1 / 8  # of a mid-range card's count: what an integrated one manages
MEMORY_SHARE = 0.25  # of what is free, since a change of count holds the old particles and the new
FIRST_SOFTWARE_SIDE = 360  # pixels
SETTLED_SECONDS = 3.0
SAVE_SECONDS = 300.0


class Timing(NamedTuple):
    """Of the last frame, and the screen that it was for."""

    frame_seconds: float
    work_seconds: float  # without the wait for the display
    size: tuple[int, int]
    refresh_rate: float


class RateKeeper:
    """`asked` is --count."""

    def __init__(
        self, gpu: Gpu, asked: str, preset: Preset, size: tuple[int, int], refresh_rate: float
    ) -> None:
        self._gpu, self._size, self._refresh_rate = gpu, size, refresh_rate
        self._asked: object = None if asked == "auto" else asked
        self._asked_at_first = self._asked
        self._capacity = Capacity(gpu.name)
        self._memory = MEMORY_SHARE * psutil.virtual_memory().available
        self._unsaved_seconds, self._most_a_pixel = 0.0, math.inf
        self._start(preset)
        self._drawn_count = self._wanted_count = self.rung.count

    @property
    def is_automatic(self) -> bool:
        return self._asked is None

    @property
    def rung(self) -> Rung:
        return self.governor.rung

    def hold(self, count: int) -> None:
        """This count stands until `resume`, or another scene."""
        self._asked = count
        self._start(self._preset, self.rung)

    def resume(self) -> None:
        """Takes charge of the count again, even one given with --count."""
        self._asked = self._asked_at_first = None
        self._start(self._preset)

    def limit(self, most_a_pixel: float) -> None:
        """From now on an automatic count stays within this many particles for each pixel."""
        self._most_a_pixel = most_a_pixel
        self._start(self._preset, self.rung)

    def retreat(self, count: int) -> bool:
        """After a frame that failed: goes back to the count that last drew, if it has been raised since."""
        if count <= self._drawn_count or not self._preset.counts:
            return False
        self._memory = self._drawn_count * self._preset.counts.bytes_each
        self.resume()
        return True

    def count_for(self, preset: Preset) -> int:
        """As its scene starts."""
        before = self._preset
        if preset.scene != before.scene:
            self._asked = self._asked_at_first  # one scene's count means nothing to another
        if (preset.scene, preset.name, preset.count) != (before.scene, before.name, before.count):
            self._start(preset)
        self._drawn_count = self._wanted_count = self.rung.count
        return self.rung.count

    def see(self, preset: Preset, timing: Timing) -> None:
        capacity, side, steady_before = self._capacity, min(self._size), self.governor.steady_seconds
        self._drawn_count = self._wanted_count
        if preset.name != self._preset.name:
            # A morph keeps the present rung, unless the new preset is known to need a lower one.
            known = capacity.recall(preset.scene, preset.name, side)
            self._start(preset, known if known and known.effort < self.rung.effort else self.rung)
        elif (timing.size, timing.refresh_rate) != (self._size, self._refresh_rate):
            self._size, self._refresh_rate = timing.size, timing.refresh_rate
            self._start(preset, replace(self.rung.rescaled(side, min(self._size)), rate=self._refresh_rate))
        else:
            self.governor.see(timing.frame_seconds, timing.work_seconds)
        self._wanted_count = self.rung.count
        if self.is_automatic and self.governor.steady_seconds > max(SETTLED_SECONDS, steady_before):
            capacity.note(preset.scene, preset.name, side, self.rung)
        self._unsaved_seconds += timing.frame_seconds
        if self._unsaved_seconds > SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        self._unsaved_seconds = 0.0
        self._capacity.save()

    def _start(self, preset: Preset, present: Rung | None = None) -> None:
        """Starts a governor at `present`, or else where this preset last settled, or else modestly."""
        self._preset, side, is_software = preset, min(self._size), self._gpu.is_software
        limits = Limits(*self._counts(preset), self._size, self._refresh_rate, is_software)
        rungs = ladder(limits)
        known = present or self._capacity.recall(preset.scene, preset.name, side)
        known = known or self._capacity.typical(preset.scene, side, limits.least)
        modest = Rung(
            limits.fair, min(FIRST_SOFTWARE_SIDE / side, 1) if is_software else 1, self._refresh_rate
        )
        start = highest_within(rungs, known or modest)
        self.governor = Governor(rungs, start, patience=WARY if known else EAGER, is_software=is_software)

    def _counts(self, preset: Preset) -> tuple[int, int, int]:
        counts = preset.counts
        if not counts or self._asked is not None:
            return (usual_count(self._gpu, preset, self._asked),) * 3
        room = int(min(self._memory / max(counts.bytes_each, 1), self._most_a_pixel * math.prod(self._size)))
        most = max(min(preset.count or counts.most, room), counts.least)
        fair = counts.software if self._gpu.is_software else max(counts.gpu * FAIR_SHARE, counts.software)
        poor = max(fair / 16, counts.software / 8)
        # A preset of a few hundred is made of just so many, and would be no quicker with fewer.
        least, fair = (min(max(round(count), counts.least), most) for count in (poor, fair))
        return least, fair, most
