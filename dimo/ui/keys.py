"""The keys that every window has."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from dimo.control.commands import listed_commands
from dimo.outputs.still import save_still
from dimo.parts.part import Key, Part, key
from dimo.presets import Preset
from dimo.presets.saving import file_stem
from dimo.system.storage import fresh_path, home
from dimo.ui.app import App


class CommandKeys(Part):
    """Those that commands declare."""

    def __init__(self, app: App) -> None:
        self.app = app

    @classmethod
    def bindings(cls) -> list[Key]:  # type: ignore[override]
        keyed = (each for each in listed_commands().values() if each.keys)
        return [Key(each.keys, each.help, partial(_send, each.run), each.repeats) for each in keyed]


def _send(command: Callable[..., str | None], part: CommandKeys, _: str) -> None:
    if answer := part.app.control.send("keys", command):
        part.app.say(answer)


class WindowKeys(Part):
    def __init__(self, app: App) -> None:
        self.app = app
        # A large PNG takes many frames to encode.
        self._saver = app.enter_context(ThreadPoolExecutor(1, "dimo-screenshot"))

    @key("f12", "p", help="Save a screenshot, which carries its preset")
    def screenshot(self, _: str) -> None:
        show = self.app.show
        job = self._saver.submit(self.app.attempt, self._save, show.image().copy(), show.stage.preset)
        job.add_done_callback(Future.result)  # which logs a fault that is no DimoError

    @key("f11", help="Fullscreen")
    def fullscreen(self, _: str) -> None:
        self.app.screens.fullscreen = not self.app.screens.fullscreen

    @key("escape", "ctrl+q", help="Quit", label="Esc or Ctrl+Q")
    def quit(self, _: str) -> None:
        self.app.is_running = False

    def _save(self, pixels: np.ndarray, preset: Preset) -> None:
        stem = f"{file_stem(preset.name)}-{time.strftime('%Y%m%d-%H%M%S')}"
        save_still(path := fresh_path(home() / "screenshots", stem, ".png"), pixels, preset)
        self.app.say(f"Saved {path}")
