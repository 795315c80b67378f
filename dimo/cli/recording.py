"""Runs a Show into a file, with a progress bar."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import track

from dimo.errors import DimoError, trying_to
from dimo.system.ending import ending_postponed
from dimo.system.storage import workshop

if TYPE_CHECKING:  # `dimo track` needs no graphics
    from dimo.control.loop import Loop
    from dimo.outputs.sound.looping import Track
    from dimo.outputs.take import Take
    from dimo.presets import Preset


def check_destination(path: Path, reads: Iterable[str | Path | None], suffixes: tuple[str, ...]) -> None:
    """Refuses before the run what would otherwise fail after it, or replace a file that it `reads`."""
    if path.suffix.lower() not in suffixes:
        raise DimoError(f"Cannot write {path}: --out takes a file name that ends in {' or '.join(suffixes)}.")
    with trying_to("write", path, "Choose another name."):
        if path.is_dir():
            raise DimoError(f"Cannot write {path}: it is a folder. Choose another name.")
        if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise DimoError(
                f"Cannot write {path}: {path.parent} is not a folder that you can write in. Choose another."
            )
        with workshop(path.parent) as folder:  # only trying tells which names a disk takes
            (folder / path.name).touch()
    check_unread(path, reads)


def check_unread(path: Path, reads: Iterable[str | Path | None]) -> None:
    for source in filter(None, reads):
        with suppress(OSError, ValueError):  # either may not exist, and a source may be a camera's name
            if path.samefile(str(source).removeprefix("file://")):
                raise DimoError(
                    f"--out would overwrite {source}, which this run reads. Give it another name."
                )


def files_read(*presets: "Preset") -> list[Path]:
    """A PNG that serves only as the preset is not among them: the next one carries the look on."""
    own = [preset.path for preset in presets if preset.path and preset.path.suffix.lower() != ".png"]
    return [*own, *(path for preset in presets for path in preset.paths.values())]


def with_progress(steps: int, description: str) -> Iterable[int]:
    console = Console(stderr=True)
    return track(range(steps), description, console=console, disable=not console.is_terminal)


def check_take_destination(path: Path, reads: Iterable[str | Path | None]) -> None:
    """The folder of numbered frames need not exist yet."""
    from dimo.outputs.numbered import is_numbered
    from dimo.outputs.take import BITS

    if is_numbered(path):
        path = next(folder for folder in path.parents if os.path.lexists(folder)) / path.name
    check_destination(path, reads, tuple(BITS))


def record(loop: "Loop", take: "Take", music: "Track | None" = None) -> None:
    """A still is the last frame. Time 0 is the first frame, and the warm-up comes before it."""
    show, ghosts = loop.control.show, loop.control.inputs.ghosts
    ghosts.head_start, ghosts.period = take.early_frames / take.fps, take.is_loop * take.frames / take.fps
    if take.bits != show.bits:
        show.bits = take.bits
    if take.is_still:
        from dimo.outputs.still import save_picture

        _run(loop, take, ())
        save_picture(show, take.path, take.bits)
        return
    from dimo.outputs.recorder import Recorder

    with ending_postponed() as signals, Recorder(show, take, music) as recorder:
        loop.outputs.append(recorder)
        _run(loop, take, signals)
        recorder.finish()


def _run(loop: "Loop", take: "Take", signals: Sequence[int]) -> None:
    early = take.early_frames
    for first, frames, description in ((-early, early, "Warming up"), (0, take.frames, "Rendering")):
        for frame in with_progress(frames, description) if frames else ():
            loop.frame((first + frame) / take.fps, 1 / take.fps)
            if signals:
                return
