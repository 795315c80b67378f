"""Senders that keep a window abreast of the presets on disk."""

import time
from contextlib import suppress
from pathlib import Path

from dimo.control.commands.saving import reload
from dimo.control.controller import Controller
from dimo.errors import DimoError
from dimo.presets import load_preset
from dimo.presets.order import ordered_presets, scene_of
from dimo.presets.reloading import files_of
from dimo.show import Show
from dimo.system.watching import Watcher

WATCH_SECONDS = 0.12
SLOW_SECONDS = 0.15  # for a compile


class Reloader:
    def __init__(self, control: Controller) -> None:
        self._control, self._watcher, self._watched_at = control, Watcher(), 0.0

    def update(self, now: float) -> None:
        control = self._control
        if now - self._watched_at >= WATCH_SECONDS:
            self._watched_at = now
            if self._watcher.has_news(files_of(control.show.preset, neighbours=bool(control.fault))):
                control.send("editor", reload)


class Precompiler:
    """Compiles the GLSL of the scene's other presets, one a frame, while a new scene is still appearing.

    It gives up where the driver has not cached them yet: a pause at a change beats many at the start.
    """

    def __init__(self, show: Show) -> None:
        self._show = show
        self._scenes: set[str] = set()  # whose turn has come
        self._waiting: list[Path] = []

    def update(self, now: float) -> None:
        if self._waiting:
            start = time.perf_counter()
            with suppress(DimoError):  # it is reported when someone asks for that preset
                self._show.prepare(load_preset(self._waiting.pop(0)))
            if time.perf_counter() - start > SLOW_SECONDS and not self._show.gpu.is_software:
                self._waiting = []
        elif (scene := self._show.stage.preset.scene) not in self._scenes and self._show.tick:
            self._scenes.add(scene)
            self._waiting = [path for path in ordered_presets().values() if scene_of(path) == scene]
