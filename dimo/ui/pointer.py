"""Lets the mouse play."""

from typing import ClassVar

from dimo.inputs.mouse import Mouse
from dimo.ui.app import App
from dimo.ui.events import Button, Event, Wheel
from dimo.ui.part import Part


class Pointer(Part):
    GESTURES: ClassVar = {
        "Move": "The pointer is a player",
        "Click": "Pin a player there, or remove one",
        "Right button": "Repel",
        "Wheel": "Stronger or weaker",
    }

    def __init__(self, app: App, *, waits_for_motion: bool = False) -> None:
        """`waits_for_motion` keeps a pointer that merely lies there from joining a camera's players."""
        super().__init__(app)
        self.mouse = Mouse()
        self._waits = waits_for_motion
        self._resting: tuple[float, float] | None = None
        app.company.sources.append(self.mouse)

    def update(self) -> None:
        pointer, (width, height) = self.app.window.pointer, self.app.window.size
        self._resting = self._resting or pointer
        self._waits = self._waits and pointer in (None, self._resting)
        if pointer is None or self._waits or self.app.overlay.has_pointer:
            self.mouse.place = None
            return
        x, y = (2 * pointer[0] - width) / height, 1 - 2 * pointer[1] / height
        self.mouse.place = (-x if self.app.flip[0] else x, -y if self.app.flip[1] else y)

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
