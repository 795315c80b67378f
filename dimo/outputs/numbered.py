"""Writes a film as numbered PNG files."""

import os
import re
from pathlib import Path
from typing import Self

import numpy as np

from dimo.errors import DimoError, trying_to
from dimo.gpu import Texture
from dimo.outputs.encoding import Encoders
from dimo.outputs.still import png_maker
from dimo.show import Show

NUMBER = re.compile(r"%(\d*)d")
MOST_DIGITS = 20
WAITING_PIXELS = 150_000_000


def is_numbered(path: Path) -> bool:
    return bool(NUMBER.search(path.name))


def frame_path(pattern: Path, number: int) -> Path:
    return pattern.with_name(NUMBER.sub(lambda found: str(number).zfill(int(found[1] or 0)), pattern.name))


def check_numbering(pattern: Path, frames: int) -> None:
    """Frames of two runs in one folder would play as one film, so any earlier one is refused."""
    before, digits, after, *more = NUMBER.split(pattern.name)
    if more or pattern.suffix.lower() != ".png" or len(digits) > 3 or int(digits or 0) > MOST_DIGITS:
        raise DimoError(f"Cannot number {pattern}. Write it as in --out frames/%04d.png.")
    if 1 < int(digits or 0) < (needed := len(str(frames))):
        raise DimoError(f"{frames} frames need more digits to stay in order. Write %0{needed}d in --out.")
    alike = re.compile(rf"{re.escape(before)}\d+{re.escape(after)}", re.IGNORECASE)
    with trying_to("read", pattern.parent):
        paths = pattern.parent.iterdir() if pattern.parent.is_dir() else ()
        if earlier := min((path for path in paths if alike.fullmatch(path.name)), default=None):
            raise DimoError(
                f"{earlier} is there already, and new frames would replace it or mix with it. "
                "Choose another folder or name, or move the earlier frames."
            )


class NumberedFrames:
    """Use it in a `with`. Frames count from 1, and each carries the preset."""

    def __init__(self, pattern: Path, show: Show, bits: int = 8) -> None:
        self._pattern, self._show, self._bits = pattern, show, bits
        self._png, self._frames = png_maker(show.preset), 0
        threads = max(min(os.cpu_count() or 1, WAITING_PIXELS // (show.size[0] * show.size[1])), 1)
        self._encoders = Encoders(threads, threads)
        with trying_to("make", pattern.parent):
            pattern.parent.mkdir(parents=True, exist_ok=True)

    def add(self, picture: Texture, sound: np.ndarray | None = None) -> None:
        self._frames += 1
        pixels = self._show.screen.read(picture, picture.size, 3, self._bits)
        self._encoders.add(self._write, frame_path(self._pattern, self._frames), pixels)

    def _write(self, path: Path, pixels: np.ndarray) -> None:
        content = self._png(pixels)
        with trying_to("write", path, "Check the folder and its space."):
            file = path.open("xb")  # another run may have begun since the check
            try:
                with file:
                    file.write(content)
            except OSError:
                path.unlink()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._encoders:
            self._encoders.wait()
