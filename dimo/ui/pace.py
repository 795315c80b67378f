"""Puts the governor in charge of a window's count, canvas and rate."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

import psutil

from dimo import scenes
from dimo.capacity import Capacity
from dimo.counts import usual_count
from dimo.governor import EAGER, WARY, Governor
from dimo.gpu import Gpu
from dimo.ladder import Limits, Rung, highest_within, ladder
from dimo.presets import Preset
from dimo.ui.part import Part

if TYPE_CHECKING:
    from dimo.ui.app import App

FAIR_SHARE = 1 / 8  # of a mid-range card's count: what an integrated one manages
MEMORY_SHARE = 0.25  # of what is free, since a change of count holds the old particles and the new
FIRST_SOFTWARE_SIDE = 360  # pixels
SETTLED_SECONDS = 3.0
SAVE_SECONDS = 300.0

log = logging.getLogger(__name__)


class Pace:
    """What a look may be given on this machine. `asked` is --count."""

    def __init__(self, gpu: Gpu, asked: str = "auto") -> None:
        self.gpu = gpu
        self.asked: object = None if asked == "auto" else asked
        self.asked_at_first = self.asked
        self.capacity = Capacity(gpu.ctx.info["GL_RENDERER"])
        self.memory = MEMORY_SHARE * psutil.virtual_memory().available

    def governor(
        self, look: Preset, size: tuple[int, int], refresh_rate: float, present: Rung | None = None
    ) -> Governor:
        """One that starts at `present`, or else where this look last settled, or else modestly."""
        limits = Limits(*self._counts(look), size, refresh_rate, self.gpu.is_software)
        rungs = ladder(limits)
        known = present or self.capacity.recall(look.scene, look.name, min(size))
        known = known or self.capacity.typical(look.scene, min(size), limits.least)
        start = known or Rung(
            limits.fair, min(FIRST_SOFTWARE_SIDE / min(size), 1) if limits.is_software else 1, refresh_rate
        )
        return Governor(
            rungs,
            highest_within(rungs, start),
            patience=WARY if known else EAGER,
            is_software=limits.is_software,
        )

    def _counts(self, look: Preset) -> tuple[int, int, int]:
        counts = scenes.find(look.scene).counts
        if not counts or self.asked is not None:
            return (usual_count(self.gpu, look, self.asked),) * 3
        room = int(self.memory / max(counts.bytes_each, 1))
        most = max(min(look.count or counts.most, room), counts.least)
        fair = counts.software if self.gpu.is_software else max(counts.gpu * FAIR_SHARE, counts.software)
        poor = max(fair / 16, counts.software / 8)
        # A preset of a few hundred is made of just so many, and would be no quicker with fewer.
        least, fair = (min(max(round(count), counts.least), most) for count in (poor, fair))
        return least, fair, most


class Pacer(Part):
    """`app.governor`. A count that someone else assigns to the Show stands until `resume`."""

    def __init__(self, app: "App", pace: Pace) -> None:
        super().__init__(app)
        self._pace = pace
        self._saved_at = app.now
        self._drawn_count = app.show.count
        self._start(app.show.preset)
        self._count = app.show.count  # as this part last left it
        app.show.choose_count = self._choose_count
        self._apply()

    @property
    def is_automatic(self) -> bool:
        return self._pace.asked is None and self.app.show.count == self._count

    @property
    def rate(self) -> float:
        """The frames a second that it aims at."""
        return self._governor.rung.rate

    def resume(self) -> None:
        """Takes charge of the count again, even one given with --count."""
        self._pace.asked = self._pace.asked_at_first = None
        self._start(self.app.show.stage.preset)
        self._apply()

    def time_to_show(self) -> float:
        return self._governor.time_to_show(self.app.frame_seconds)

    def retreat(self) -> bool:
        """After a frame that failed: goes back to the count that last drew, if it has been raised since."""
        show = self.app.show
        if show.count <= self._drawn_count or not (counts := scenes.find(show.stage.preset.scene).counts):
            return False
        self._pace.memory = self._drawn_count * counts.bytes_each
        self.resume()
        return True

    def update(self) -> None:
        app, look = self.app, self.app.show.stage.preset
        if 0 in app.window.size or app.is_paused or app.is_dark:
            return
        self._drawn_count = self._count
        if app.show.count != self._count:
            self._pace.asked = app.show.count
            self._start(look, self._governor.rung)
        elif (look.scene, look.name) != self._look:
            self._start(look, self._on_arrival(look))
        elif (app.window.size, app.window.refresh_rate) != self._screen:
            rung = self._governor.rung.rescaled(self._side, min(app.window.size))
            self._start(look, replace(rung, rate=app.window.refresh_rate))
        else:
            self._governor.see(app.frame_seconds, app.work_seconds)
        self._apply()
        if self._governor.steady_seconds > SETTLED_SECONDS and self._pace.asked is None:
            self._pace.capacity.note(*self._look, self._side, self._governor.rung)
        if app.now - self._saved_at > SAVE_SECONDS:
            self._saved_at = app.now
            self._pace.capacity.save()

    def close(self) -> None:
        self._pace.capacity.save()

    @property
    def _side(self) -> int:
        return min(self._screen[0])

    def _on_arrival(self, look: Preset) -> Rung:
        """A morph keeps the present rung, unless the new look is known to need a lower one."""
        present, known = (
            self._governor.rung,
            self._pace.capacity.recall(look.scene, look.name, self._side),
        )
        return known if known and known.effort < present.effort else present

    def _choose_count(self, look: Preset) -> int:
        if (look.scene, look.name, look.count) != (*self._look, self._most):
            if look.scene != self._look[0]:
                self._pace.asked = self._pace.asked_at_first  # one scene's count means nothing to another
            self._start(look)
        self._drawn_count = self._count = self._governor.rung.count
        return self._count

    def _start(self, look: Preset, present: Rung | None = None) -> None:
        window = self.app.window
        self._look, self._most = (look.scene, look.name), look.count
        self._screen = (self.app.show.size if 0 in window.size else window.size, window.refresh_rate)
        self._governor = self._pace.governor(look, *self._screen, present)

    def _apply(self) -> None:
        show, rung = self.app.show, self._governor.rung
        if (rung.count, rung.scale) != (show.count, show.scale):
            log.debug("Drawing %s particles at %.0f%% for %.0f fps", rung.count, 100 * rung.scale, rung.rate)
        if rung.scale != show.scale:
            show.resize(show.size, rung.scale)
        show.stage.count = self._count = rung.count  # the ladder has kept it within the scene's limits
