"""Runs a Show into a file, with a progress bar."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from rich.console import Console
from rich.progress import track

from dimo.errors import DimoError
from dimo.show import Show
from dimo.tuning.still import save_still


def check_destination(path: Path) -> None:
    """Refuses before the run what would otherwise fail after it."""
    if path.suffix.lower() not in (".png", ".mp4") or path.is_dir():
        raise DimoError(f"Cannot write {path}: --out takes a file name that ends in .png or .mp4.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise DimoError(
            f"Cannot write {path}: {path.parent} is not a folder that you can write in. Choose another."
        )


def with_progress(steps: int, description: str) -> Iterable[int]:
    console = Console(stderr=True)
    return track(range(steps), description, console=console, disable=not console.is_terminal)


def record(show: Show, path: Path, frames: int, fps: float, draw: Callable[[int], None]) -> None:
    """`draw(frame)` advances the show. An .mp4 takes every frame, and a .png the last."""
    if path.suffix.lower() == ".png":
        for frame in with_progress(frames, "Rendering"):
            draw(frame)
        save_still(path, show.image(), show.preset)
        return
    from dimo.render.video import Film

    with Film(path, show.size, fps) as film:
        for frame in with_progress(frames, "Rendering"):
            draw(frame)
            film.add(show.image(channels=4))
