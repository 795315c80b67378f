"""A window round the frame loop: its events, its parts, and when each frame is due."""

import logging
import math
import sys
import time
from collections import deque
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from dimo.control.commands.playing import keep_rate, resize, set_bits
from dimo.control.controller import Controller
from dimo.control.loop import Loop
from dimo.control.pacing.rate_keeper import RateKeeper, Timing
from dimo.gpu import Framebuffer
from dimo.parts.events import Button, Event
from dimo.parts.part import Part
from dimo.show import Show
from dimo.ui.metronome import Metronome, steady
from dimo.ui.overlay import Overlay
from dimo.ui.screens import Screens
from dimo.ui.window import Window

if TYPE_CHECKING:
    from dimo.control.midi import Midi

DARK_SECONDS = 0.2  # between black frames
SWITCH_SECONDS = 0.0002  # how long a thread waits for the interpreter while another has it

log = logging.getLogger(__name__)


class App(ExitStack):
    """Takes charge of the window and the Show, and closes them with its parts. It is its loop's output."""

    def __init__(self, window: Window, show: Show, keeper: RateKeeper) -> None:
        super().__init__()
        sys.setswitchinterval(SWITCH_SECONDS)
        self.window, self.show, self.keeper = window, show, keeper
        self.control = control = Controller(show, keeper, self.say)
        self.loop, self.inputs, self.attempt = Loop(control, self), control.inputs, control.attempt
        self.overlay = Overlay(show.gpu.scope(), window)
        self.screens = Screens(window, show.gpu, self._say_all)
        self.midi: Midi | None = None
        self.flip = (False, False)
        self.is_locked = False
        self.is_dark = False  # the screen is black and the GPU rests
        self.is_running = True
        self.signals: list[int] = []  # these end the run between two frames, so that tuning is kept
        self.notice = ("", -math.inf)  # the last thing said, and when
        self.now = self.last_event_at = time.perf_counter()
        self.frame_seconds = 0.0  # from the last frame to this
        self.work_seconds = 0.0  # what the last frame took to draw, without the wait for the display
        self.waiting_events: deque[Event] = deque()
        self.held_buttons: set[str] = set()  # a part may not be asked when one is let go
        self._parts: list[Part] = []
        self._frames_to_hold = 0
        self._metronome = Metronome()
        for close in (window.close, show.close, self.screens.close, self.overlay.close, control.close):
            self.callback(close)

    @property
    def parts(self) -> list[Part]:
        return [member for part in self._parts for member in part.members]

    @property
    def unlocked_parts(self) -> list[Part]:
        return [part for part in self.parts if part.works_while_locked or not self.is_locked]

    def add(self, part: Part) -> Any:
        self._parts.append(part)
        self.callback(part.close)
        return part

    def say(self, text: str) -> None:
        """Shows a line to the user for a few seconds."""
        log.info("%s", text)
        self.notice = (text, self.now)

    def hold_events(self, frames: int) -> None:
        """Further events wait until this many frames have been drawn."""
        self._frames_to_hold = frames

    def run(self, seconds: float | None = None) -> None:
        self.now = time.perf_counter()
        end = self.now + (math.inf if seconds is None else seconds)
        while self.is_running and not self.signals and not self.window.is_closing and self.now < end:
            self.frame()

    def frame(self) -> None:
        screens, control = self.screens, self.control
        period = 1 / (refresh_rate := screens.refresh_rate)
        # A software renderer runs as fast as it can. A card that cannot hold the rate holds a fraction of it.
        periods = 1 if self.show.gpu.is_software else max(round(1 / (period * self.keeper.rung.rate)), 1)
        # Without vsync, as when hidden or on Wayland, nothing else would hold the loop back.
        if spare := self._metronome.wait(time.perf_counter(), periods, period):
            time.sleep(spare)
        before, self.now = self.now, time.perf_counter()
        self.frame_seconds = self.now - before
        self._update_parts()
        self.attempt(screens.update, self.is_locked)
        size = screens.size
        if 0 in size or self.is_dark:
            self._rest()
            return
        timing = Timing(self.frame_seconds, self.work_seconds, size, refresh_rate)
        self.attempt(control.send, "governor", keep_rate, timing)
        if size != self.show.size:
            self.attempt(control.send, "window", resize, size)  # if it fails, the old canvas is stretched
        if screens.bits != self.show.bits:
            self.attempt(control.send, "window", set_bits, screens.bits)
        self.loop.frame(self.now, steady(self.keeper.governor.time_to_show(self.frame_seconds), period))
        self.window.finish()  # no frame waits in a queue, so batons feel immediate
        self.work_seconds = time.perf_counter() - self.now
        if periods > 1:  # an early frame must not catch an earlier refresh
            time.sleep(max((periods - 0.7) * period - self.work_seconds, 0))
        screens.swap()

    def present(self, show: Show) -> None:
        screen = self.screens.draw(show, self.flip)
        if 0 not in self.window.size:  # the operator's may be minimised while projectors show
            self.draw_parts(screen)

    def draw_parts(self, screen: Framebuffer) -> None:
        drawers = [part.overlay for part in self.unlocked_parts if part.has_overlay]
        self.overlay.draw(drawers, screen, self.frame_seconds)

    def _update_parts(self) -> None:
        self.waiting_events += self.window.events()
        self._frames_to_hold = max(self._frames_to_hold - 1, 0)
        while self.waiting_events and not self._frames_to_hold:
            self.attempt(self._dispatch, self.waiting_events.popleft())
        for part in self.parts:
            self.attempt(part.update)

    def _dispatch(self, event: Event) -> None:
        self.last_event_at = self.now
        if isinstance(event, Button):
            (self.held_buttons.add if event.is_down else self.held_buttons.discard)(event.name)
        self.overlay.on_event(event)
        for part in reversed(self.unlocked_parts):
            if part.is_listening and part.on_event(event):
                break

    def _rest(self) -> None:
        self.loop.apply_commands(self.now)
        if 0 not in self.screens.size:
            self.window.framebuffer().clear(0, 0, 0, 1)
            self.screens.swap()
            time.sleep(DARK_SECONDS)

    def _say_all(self, faults: list[str]) -> None:
        for fault in faults:
            log.warning("%s", fault)
        self.notice = ("\n".join(faults), self.now if faults else -math.inf)
