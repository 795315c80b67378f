"""Shows the picture in the window, or spreads it over projectors and keeps the window for the operator.

Without a monitor to spare, and in a locked exhibit, the window itself serves the first projector.
"""

import math
import time
from collections.abc import Callable

from dimo.gpu import Framebuffer, Gpu, Texture
from dimo.render.warp import Pattern, Warp
from dimo.show import Show
from dimo.ui.desktop import Monitor, WindowError
from dimo.ui.monitors import USUAL_SIZE, find_monitor, match_monitors, second_monitor, spare_monitor
from dimo.ui.projector_window import ProjectorWindow
from dimo.ui.window import Window
from dimo.venue import Point, Venue
from dimo.venue.layout import flaws
from dimo.venue.wall import Size, Wall, flipped, mapped

CHECK_SECONDS = 0.5
Flip = tuple[bool, bool]
UNFLIPPED = (False, False)


class Screens:
    def __init__(self, window: Window, gpu: Gpu, report: Callable[[list[str]], None]) -> None:
        """`report` is told all that is wrong, whenever that changes."""
        self._window, self._gpu, self.report = window, gpu, report
        self.venue = Venue()
        self.monitor: str | None = None  # for fullscreen without projectors, and otherwise the operator's
        self.pattern: Pattern | None = None
        self.is_blank = False  # the further windows are black
        self.wall: Wall | None = None  # while the venue's projectors are in use
        self._is_spread = self._is_locked = False
        self._lit: dict[int, Monitor] = {}
        self._windows: dict[int, ProjectorWindow] = {}
        self._own: int | None = None  # the projector that the window itself serves
        self._sizes: dict[int, Size] = {}  # kept while one is away, so that the picture keeps its shape
        self._frames: dict[int, tuple[Texture, Flip]] = {}
        self._warp: Warp | None = None
        self._faults: list[str] = []
        self._arranged: object = None
        self._checked_at = -math.inf

    @property
    def fullscreen(self) -> bool:
        return self._is_spread or self._window.fullscreen

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        self._arrange(wanted)
        if not self._is_spread:
            self._window.fullscreen = wanted

    def keep_fullscreen(self) -> None:
        """For a locked exhibit: takes monitors again that have changed, and windows that were put away."""
        self._is_locked = True
        self._arrange(True)
        self._window.keep_fullscreen()
        for each in self._windows.values():
            each.wnd.keep_showing()

    def bring_forward(self) -> None:
        if not any(each.wnd.is_focused for each in self._windows.values()):  # or a touch there would end
            self._window.wnd.bring_forward()

    def update(self, is_locked: bool) -> None:
        """Once a frame."""
        self._is_locked = is_locked
        if self.venue.projectors or self.monitor or self._is_spread:
            is_due = time.monotonic() - self._checked_at > CHECK_SECONDS
            if is_due or self._wishes != self._arranged or self._has_lost_a_monitor:
                self._arrange(self.fullscreen)
        if self._is_spread:
            self._measure()

    @property
    def size(self) -> Size:
        """Of the picture; 0 by 0 while there is nothing to draw on."""
        return (
            self.wall.size
            if self.wall
            else self._sizes.get(0, USUAL_SIZE)
            if self._is_spread
            else self._window.size
        )

    @property
    def bits(self) -> int:
        return 16 if self.wall else 8

    @property
    def refresh_rate(self) -> float:
        return min(each.rate for each in self._lit.values()) if self._lit else self._window.refresh_rate

    @property
    def is_window_public(self) -> bool:
        return not self._lit or self._own is not None

    def pointer_in_frame(self) -> tuple[int, Point] | None:
        """The projector that the pointer is on, and its place in that one's frame as it is sent."""
        for number in self._lit:
            window = self._windows[number].wnd if number in self._windows else self._window
            if pointer := window.pointer:
                return number, (pointer[0] / window.size[0], pointer[1] / window.size[1])
        return None

    def pointer_in_picture(self, flip: Flip) -> Point | None:
        if found := self.pointer_in_frame():
            number, place = found
            x, y = mapped(self.wall.to_picture(number), place) if self.wall else flipped(place, flip)
        elif pointer := self._window.pointer:
            left, top, width, height = self._preview if self._is_spread else (0, 0, *self._window.size)
            place = (pointer[0] - left) / width, (pointer[1] - top) / height
            x, y = place if self._is_spread else flipped(place, flip)
        else:
            return None
        return (float(x), float(y)) if 0 <= x <= 1 and 0 <= y <= 1 else None

    def draw(self, show: Show, flip: Flip) -> Framebuffer:
        """Makes the frames, and covers the window, whose framebuffer it returns."""
        picture, screen = show.picture(), self._window.framebuffer()
        for number in self._lit:
            warped = self._warp and self._warp.frame(number, picture, show.dimmer.level, self.pattern)
            self._frames[number] = (warped, UNFLIPPED) if warped else (picture, flip)
        screen.use()  # the context is ours, so there is no state to put back
        if not self._is_spread:
            show.screen.cover(picture, flip)
        elif self._own is not None:
            show.screen.cover(*self._frames[self._own])
        else:
            whole = screen.viewport
            screen.clear(0, 0, 0, 1)
            screen.viewport = self._preview
            show.screen.cover(picture, UNFLIPPED)
            screen.viewport = whole
        return screen

    def swap(self) -> None:
        """Only the slowest projector waits for its display, and the rest follow at once."""
        frames, self._frames = {} if self.is_blank else self._frames, {}
        numbers = sorted(self._lit, key=lambda number: self._lit[number].rate)
        for number in numbers if self.is_window_public and numbers else [*numbers, None]:
            waits = not numbers or number == numbers[0]
            if number is not None and number in self._windows:
                self._windows[number].present(*frames.get(number, (None, UNFLIPPED)), waits=waits)
            else:
                self._window.waits_for_display = waits
                self._window.swap()
                self._window.finish()  # some drivers would wait for the display in the next frame's work

    def close(self) -> None:
        while self._windows:
            self._windows.popitem()[1].close()

    @property
    def _preview(self) -> tuple[int, int, int, int]:
        """The whole picture in the middle of the operator's window."""
        room = self._window.size
        scale = min(room[0] / self.size[0], room[1] / self.size[1])
        width, height = (max(round(scale * side), 1) for side in self.size)
        return (room[0] - width) // 2, (room[1] - height) // 2, width, height

    @property
    def _wishes(self) -> object:
        return self.venue, self.monitor, self._is_locked

    @property
    def _has_lost_a_monitor(self) -> bool:
        return not all(each.wnd.fills_a_monitor for each in self._windows.values())

    def _arrange(self, is_fullscreen: bool) -> None:
        window, projectors, was_spread = self._window, self.venue.projectors, self._is_spread
        self._arranged, self._checked_at = self._wishes, time.monotonic()
        lit: dict[int, Monitor] = {}
        faults = []
        if is_fullscreen and projectors:
            lit, absences = match_monitors(projectors, self.monitor, self._lit)
            faults = [f"{flaw.text} {flaw.instead}" for flaw in flaws(projectors)] + absences
        elif is_fullscreen and not self._is_locked and (public := second_monitor(self.monitor)):
            lit = {0: public}
        elif is_fullscreen and not self._is_locked and was_spread and not find_monitor(self.monitor):
            faults = [f"Monitor {self.monitor} is not connected. It will be taken when it is."]
        self._is_spread = is_fullscreen and bool(projectors or lit or faults)
        spare = spare_monitor(list(lit.values()), self.monitor) if lit and not self._is_locked else None
        own = None if spare else min(lit, default=None)
        faults += self._open_windows(lit, own)
        has_changed, self._lit, self._own = (lit, own) != (self._lit, self._own), lit, own
        window.monitor = lit[own] if own is not None else spare or self.monitor
        if spare and has_changed:
            window.move_to(spare)
        elif was_spread and not is_fullscreen:
            window.fullscreen = False
        elif (own is not None and has_changed) or (was_spread and not self._is_spread):
            window.keep_fullscreen()
        self._measure()
        if faults != self._faults:
            self._faults = faults
            self.report(faults)

    def _open_windows(self, lit: dict[int, Monitor], own: int | None) -> list[str]:
        """One for each of the others. A projector that can have none is taken out of `lit`."""
        kept, faults = {}, []
        for each in self._windows.values():
            numbers = [number for number in lit if lit[number] == each.monitor and number != own]
            if numbers and each.wnd.fills_a_monitor:
                kept[numbers[0]] = each
            else:
                each.close()
        self._windows = kept
        for number in sorted(lit.keys() - {own, *kept}):
            try:
                kept[number] = ProjectorWindow(self._window, lit[number])
            except WindowError as error:
                faults.append(f"Projector {number} stays dark. {error}")
                del lit[number]
        return faults

    def _measure(self) -> None:
        for number, monitor in self._lit.items():
            window = self._windows[number].wnd if number in self._windows else self._window
            self._sizes[number] = window.size if all(window.size) else self._sizes.get(number, monitor.size)
        for each in self._windows.values():
            each.wnd.has_cursor = not self._is_locked and (self.is_window_public or bool(self.pattern))
        wall = None
        if self._is_spread and self.venue.projectors:
            usual = next(iter(self._sizes.values()), USUAL_SIZE)
            frames = [self._sizes.get(number, usual) for number in range(len(self.venue.projectors))]
            wall = Wall(self.venue, frames, sorted(self._lit))
        if wall != self.wall:
            if self._warp:
                self._gpu.free(self._warp.gpu)
            self.wall, self._warp = wall, None  # if the card has no room, each projector shows the whole
            self._warp = Warp(self._gpu, wall) if wall else None
