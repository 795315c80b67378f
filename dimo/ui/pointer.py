"""Lets the mouse play, or a finger on a touch screen."""

import math
from typing import ClassVar

from dimo.inputs.mouse import Mouse
from dimo.parts.events import Button, Event, Wheel
from dimo.parts.part import Part
from dimo.ui.app import App

TAP_SECONDS = 0.3  # even the briefest touch plays for this long


def pointed_place(app: App) -> tuple[float, float] | None:
    """In a Player's units."""
    place, (width, height) = app.screens.pointer_in_picture(app.flip), app.screens.size
    if place is None or app.overlay.has_pointer:
        return None
    return (2 * place[0] - 1) * width / height, 1 - 2 * place[1]


class Pointer(Part):
    GESTURES: ClassVar = {
        "Move": "The pointer is a player",
        "Click": "Pin a player there, or remove one",
        "Right button": "Repel",
        "Wheel": "Stronger or weaker",
    }

    def __init__(self, app: App, *, waits_for_motion: bool = False) -> None:
        """`waits_for_motion` keeps a pointer that merely lies there from joining a camera's players."""
        self.app = app
        self.mouse = Mouse()
        self._waits = waits_for_motion
        self._resting: object = None
        app.inputs.sources.append(self.mouse)

    def update(self) -> None:
        pointer = self.app.screens.pointer_in_frame() or self.app.window.pointer
        self._resting = self._resting or pointer
        self._waits = self._waits and pointer in (None, self._resting)
        self.mouse.place = None if self._waits else pointed_place(self.app)

    def on_event(self, event: Event) -> bool:
        self.update()
        match event:
            case Button("right", is_down):
                self.mouse.is_repelling = is_down
            case Button("left", True):
                self.mouse.click()
            case Wheel(clicks) if self.mouse.place:
                self.mouse.turn_wheel(clicks)
                self.app.say(f"Strength {self.mouse.strength:.2g}")
            case _:
                return False
        return True


class Touch(Part):
    """A player while a button is down, which is how desktops report a finger. It leaves nothing behind."""

    works_while_locked = True

    def __init__(self, app: App) -> None:
        self.app = app
        self._mouse = Mouse()
        self._is_down, self._down_at = False, -math.inf
        app.inputs.sources.append(self._mouse)

    def update(self) -> None:
        is_playing = self._is_down or self.app.now - self._down_at < TAP_SECONDS
        self._mouse.place = pointed_place(self.app) if is_playing else None

    def on_event(self, event: Event) -> bool:
        if isinstance(event, Button):
            self._is_down = event.is_down
            if event.is_down:
                self._down_at = self.app.now
                self._mouse.start_afresh()
        return False
