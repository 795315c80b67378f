"""Saves a picture as a PNG file that opens as a preset."""

from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from dimo.errors import DimoError
from dimo.presets import Preset
from dimo.presets.carrying import packed_files
from dimo.presets.png_notes import png_with_notes
from dimo.presets.writing import plain_text
from dimo.show import Show
from dimo.system.storage import write_atomically


def png_maker(preset: Preset) -> Callable[[np.ndarray], bytes]:
    values, files = packed_files(preset)
    return partial(png_with_notes, name=preset.name, text=plain_text(preset, values), files=files)


def save_still(path: Path, pixels: np.ndarray, preset: Preset) -> None:
    write_atomically(path, png_maker(preset)(pixels), precious=True)


def save_picture(show: Show, path: str | PathLike, bits: int = 8) -> None:
    """Writes the Show's picture as a PNG of 8 or 16 bits a channel, which carries its preset."""
    if not (
        isinstance(show, Show) and isinstance(path, str | PathLike) and Path(path).suffix.lower() == ".png"
    ):
        raise DimoError('Give a Show and a name that ends in .png, as in save_picture(show, "poster.png").')
    save_still(Path(path), show.image(bits=bits), show.preset)
