"""Keeps visitors' hands off the keys, and the window on its screen."""

import math
from typing import ClassVar

from dimo.control.commands.playing import carry_on
from dimo.parts.part import Part, key
from dimo.ui.app import App
from dimo.ui.pointer import Touch

IDLE_SECONDS = 600.0  # left unlocked for this long, it locks itself
CHECK_SECONDS = 0.5
WORKING_SECONDS = 60.0  # whoever moves the mouse on another monitor keeps the keyboard for this long


class Lock(Part):
    GESTURES: ClassVar = {"Touch or drag": "Play, even while it is locked"}
    works_while_locked = True

    def __init__(self, app: App) -> None:
        self.app = app
        self._checked_at = app.now
        self._as_it_was = app.inputs.ghosts_alone, app.control.is_count_automatic
        app.add(Touch(app))
        self._pointer_outside, self._worked_at = app.window.pointer_outside, -math.inf
        self._lock()

    @key("ctrl+shift+l", help="Lock or unlock the exhibit")
    def toggle(self, _: str) -> None:
        if self.app.is_locked:
            self.app.is_locked = self.app.window.is_kiosk = False
            self.app.say("Unlocked: the playlist waits. Tab is the panel, F1 the help, and Esc locks again.")
        else:
            self._lock()

    @key("escape", help="Lock the exhibit")
    def escape(self, _: str) -> None:
        self._lock()

    @key("ctrl+shift+q", help="End the exhibit")
    def quit(self, _: str) -> None:
        self.app.is_running = False

    def update(self) -> None:
        app = self.app
        if not app.is_locked and app.now - app.last_event_at > IDLE_SECONDS:
            self._lock()
        if app.is_locked and app.now - self._checked_at > CHECK_SECONDS:
            self._checked_at = app.now
            app.screens.keep_fullscreen()
            self._keep_in_front()

    def _keep_in_front(self) -> None:
        before, self._pointer_outside = self._pointer_outside, self.app.window.pointer_outside
        if not self._pointer_outside or self.app.screens.pointer_in_frame():
            self._worked_at = -math.inf
        elif self._pointer_outside != before:
            self._worked_at = self.app.now
        if self.app.now - self._worked_at > WORKING_SECONDS:
            self.app.screens.bring_forward()

    def _lock(self) -> None:
        """Whatever was left paused or switched off must not stay so for a month."""
        if not self.app.is_locked:
            self.app.control.send("lock", carry_on, *self._as_it_was)
        self.app.is_locked = self.app.window.is_kiosk = True
