"""Lets the scene that is running bring keys and instruments of its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dimo.control.commands.playing import redraw
from dimo.control.commands.tuning import change
from dimo.parts.part import Part
from dimo.presets import Preset
from dimo.presets.discovery import find_scene
from dimo.ui.app import App


class SceneParts(Part):
    """Stands for the scene's parts, and is their SceneWindow. `make` replaces the scene's own choice."""

    def __init__(self, app: App, make: Callable[[Any], Sequence[Part]] | None = None) -> None:
        self._app, self._make, self.say, self.held_buttons = app, make, app.say, app.held_buttons
        self._made: dict[str, Sequence[Part]] = {}
        self._drawn = app.show.preset

    @property
    def members(self) -> Sequence[Part]:
        show, name = self._app.show, self.preset.scene
        if self._app.is_locked or name != show.stage.preset.scene:
            return ()
        if name not in self._made:
            self._made[name] = (self._make or find_scene(name).parts)(self)
            for part in self._made[name]:
                self._app.callback(part.close)
        return (*self._made[name], self) if self._made[name] and show.scene else ()

    def update(self) -> None:
        """A pause does not hide a change of view, be it by these parts or by undoing theirs."""
        if self._drawn is not self.preset:
            self._drawn = self.preset
            self._app.control.send("keys", redraw)

    @property
    def scene(self) -> Any:
        return self._app.show.scene

    @property
    def preset(self) -> Preset:
        return self._app.show.preset

    @property
    def frame_seconds(self) -> float:
        return self._app.frame_seconds

    @property
    def pointer(self) -> tuple[float, float] | None:
        place = self._app.screens.pointer_in_picture((False, False))
        return place and (2 * place[0] * self._app.show.canvas.aspect, -2 * place[1])

    @property
    def is_pointer_free(self) -> bool:
        return not self._app.overlay.has_pointer

    def change(self, changes: Mapping[str, object]) -> None:
        self._app.control.send("keys", change, changes, gesture=tuple(changes))
