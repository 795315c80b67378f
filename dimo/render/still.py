"""Saves a picture as a PNG file."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from dimo.presets import Preset
from dimo.storage import write_atomically


def save_still(path: Path, pixels: np.ndarray, preset: Preset) -> None:
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "PNG", compress_level=1)
    write_atomically(path, encoded.getvalue())
