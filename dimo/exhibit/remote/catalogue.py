"""The presets that staff can choose from, and their thumbnails."""

import hashlib
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dimo.presets import find_preset
from dimo.presets.order import ordered_presets
from dimo.system.storage import home, shipped

PAINTER = (sys.executable, "-P", "-m", "dimo.exhibit.remote.thumbnail")
SCAN_SECONDS = 2.0
PAINTING_SECONDS = 3600.0  # a busy machine has little time to spare


class Choice(NamedTuple):
    preset: str  # as a playlist names it
    is_in_playlist: bool
    path: Path
    thumbnail: Path
    is_painted: bool
    key: str  # stands for the thumbnail in its address


class Catalogue:
    """Reads the folders on a thread, after a change of playlist and while a phone is looking."""

    def __init__(self) -> None:
        self.choices: dict[str, Choice] = {}  # by the name that the page shows
        self.edition = ""  # changes with them
        self.is_watched = False
        self._playlist: list[str] | None = None
        self._tried: set[Path] = set()
        self._painter: subprocess.Popen | None = None
        self._painting_since = 0.0
        self._is_closed, self._woken = False, threading.Event()
        self._thread = threading.Thread(target=self._keep, name="dimo-catalogue", daemon=True)
        self._thread.start()

    def follow(self, playlist: list[str]) -> None:
        self._playlist = playlist
        self._woken.set()

    def close(self) -> None:
        self._is_closed = True
        self._woken.set()
        self._thread.join(1)

    def _keep(self) -> None:
        while not self._is_closed:
            is_woken = self._woken.wait(SCAN_SECONDS)
            self._woken.clear()
            if not self._is_closed and (is_woken or self.is_watched or self._painter):
                with suppress(OSError):  # a file went meanwhile
                    self._update()
        if self._painter:
            self._painter.kill()
            self._painter.wait()

    def _update(self) -> None:
        if self._painter and time.monotonic() - self._painting_since > PAINTING_SECONDS:
            self._painter.kill()
        if self._painter and self._painter.poll() is not None:
            self._painter = None
        self.choices = _choices(self._playlist or [])
        self.edition = _digest(self.choices)
        if self._playlist and not self._painter:  # only once the show is up
            self._paint_next()

    def _paint_next(self) -> None:
        thumbnails = {choice.thumbnail for choice in self.choices.values()}
        for outdated in {*_folder().glob("*.jpg")} - thumbnails:
            outdated.unlink()
        for choice in self.choices.values():
            if not choice.is_painted and choice.thumbnail not in self._tried:
                self._tried.add(choice.thumbnail)
                self._painter, self._painting_since = (
                    start_painter(choice.path, choice.thumbnail),
                    time.monotonic(),
                )
                return


def _folder() -> Path:
    return home() / "thumbnails"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _choices(playlist: list[str]) -> dict[str, Choice]:
    choices: dict[str, Choice] = {}
    listed, in_playlist = ordered_presets(), set(playlist)
    for preset in dict.fromkeys([*playlist, *listed]):
        path = (
            Path(preset) if Path(preset).is_absolute() else listed.get(preset.lower()) or find_preset(preset)
        )
        if not path or not os.path.isfile(path) or path.stem in choices:  # noqa: PTH113
            continue
        thumbnail = shipped("docs/gallery") / f"{path.stem}.jpg"
        if path.parent != shipped("presets") or not thumbnail.exists():
            thumbnail = _folder() / f"{_digest((path, path.stat().st_mtime_ns))}.jpg"
        facts = path, thumbnail, thumbnail.exists(), _digest(thumbnail)
        choices[path.stem] = Choice(preset, preset in in_playlist, *facts)
    return choices


def start_painter(preset: Path, thumbnail: Path) -> subprocess.Popen:
    """A process of its own, which sees no visitor, gets only spare time, and may crash."""
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    if sys.platform == "win32":
        quiet["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    painter = subprocess.Popen([*PAINTER, preset, thumbnail], **quiet)
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(painter.pid, os.SCHED_IDLE, os.sched_param(0))
    return painter
