"""Saves a picture as a PNG file that opens as a preset."""

from pathlib import Path

import numpy as np

from dimo.png_notes import png_with_notes
from dimo.presets import Preset
from dimo.storage import write_atomically
from dimo.tuning.saving import own_files, read_bytes
from dimo.tuning.writing import plain_text


def save_still(path: Path, pixels: np.ndarray, preset: Preset) -> None:
    files = {name: (file.name, read_bytes(preset, name)) for name, file in own_files(preset).items()}
    text = plain_text(preset, {name: file for name, (file, _) in files.items()})
    write_atomically(path, png_with_notes(pixels, preset.name, text, files))
