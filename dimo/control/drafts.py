"""Unsaved tuning, kept on disk as it happens so that it outlives a quit or a crash."""

import json
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dimo.errors import DimoError
from dimo.presets import Preset, load_preset
from dimo.presets.carrying import own_files
from dimo.presets.saving import file_stem
from dimo.presets.writing import plain_text
from dimo.system.storage import fresh_path, home, read_text, write_atomically

KEPT = 200
PAUSE_SECONDS = 0.5  # the least between two writes
ORIGIN = "# Unsaved tuning of "

Draft = tuple[Preset, int | None]  # with its count, if that was set by hand


def folder() -> Path:
    return home() / "unsaved"


def listed_drafts() -> list[Path]:
    """Newest first."""
    try:
        return sorted(folder().glob("*.toml"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def has_unmentioned_draft() -> bool:
    """True once for each time that tuning has been left unsaved."""
    mark = folder() / "mentioned"
    with suppress(OSError):
        since = mark.stat().st_mtime_ns if mark.exists() else 0
        if any(path.stat().st_mtime_ns > since for path in listed_drafts()[:1]):
            with suppress(OSError):
                mark.touch()
            return True
    return False


def read_draft(path: Path) -> Draft:
    """The preset, joined again to the one that it was tuned from, and its count if that was set by hand."""
    draft = load_preset(path)
    with suppress(DimoError, ValueError, TypeError):
        origin = load_preset(Path(json.loads(read_text(path).partition("\n")[0].removeprefix(ORIGIN))))
        if origin.scene == draft.scene:
            fields = ("name", "path", "text", "given", "given_drives", "count")
            kin = {field: getattr(origin, field) for field in fields}
            return replace(draft, **kin), draft.count if draft.count != origin.count else None
    name = re.sub(r"-\d{8}-[\d-]+$", "", draft.name)
    return replace(draft, name=name, path=None, text="", given={}, given_drives=()), None


class Drafts:
    """The disk is left to another thread, so that no frame waits for it."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._worker = ThreadPoolExecutor(1, "dimo-drafts")
        self._waiting: dict[Path, Draft | None] = {}  # None: to be removed
        self._hurry = threading.Event()
        self._last_stem, self._repeats = "", 0
        self._has_complained = False
        self._recovered: set[Path] = set()
        self.are_kept = False  # only a window that can bring them back keeps any

    def new_path(self, preset: Preset) -> Path:
        stem = f"{file_stem(preset.name)}-{time.strftime('%Y%m%d-%H%M%S')}"
        self._last_stem, self._repeats = stem, self._repeats + 1 if stem == self._last_stem else 0
        return fresh_path(folder(), f"{stem}-{self._repeats}" if self._repeats else stem, ".toml")

    def keep(self, path: Path, preset: Preset, count: int | None) -> None:
        if self.are_kept:
            self._post(path, (preset, count))

    def discard(self, path: Path) -> None:
        self._post(path, None)

    def next_to_recover(self, besides: Path | None) -> Path:
        """The newest, and an older one each time after that."""
        self.flush()
        if not (others := [path for path in listed_drafts() if path != besides]):
            raise DimoError("There is no other unsaved tuning.")
        if self._recovered.issuperset(others):
            self._recovered.clear()
        self._recovered.add(path := next(path for path in others if path not in self._recovered))
        return path

    def flush(self) -> None:
        self._hurry.set()
        self._worker.submit(self._hurry.clear).result()

    def close(self) -> None:
        self._hurry.set()
        self._worker.shutdown()

    def _post(self, path: Path, draft: Draft | None) -> None:
        self._waiting[path] = draft
        self._worker.submit(self._store, path).add_done_callback(Future.result)  # which logs any other fault

    def _store(self, path: Path) -> None:
        if path not in self._waiting:  # an earlier turn took the newest version
            return
        try:
            if draft := self._waiting.pop(path):
                _write(path, *draft)
            else:
                path.unlink(missing_ok=True)
        except (DimoError, OSError) as error:
            if not self._has_complained:
                self._say(f"Unsaved tuning cannot be kept. {error}")
            self._has_complained = True
        self._hurry.wait(PAUSE_SECONDS)


def _write(path: Path, preset: Preset, count: int | None) -> None:
    is_new = not path.exists()
    instead = {name: str(file) for name, file in own_files(preset).items()}
    text = plain_text(preset, {**instead, "count": count or preset.count})
    write_atomically(path, f"{ORIGIN}{json.dumps(str(preset.path))}\n{text}")
    for old in listed_drafts()[KEPT:] if is_new else ():
        old.unlink(missing_ok=True)
