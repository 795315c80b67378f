"""Paints a preset's thumbnail, with only ghosts playing. Its arguments are the two files."""

import io
import sys
import time
from pathlib import Path

from PIL import Image

from dimo.inputs.inputs import Inputs
from dimo.presets import load_preset
from dimo.show import Show
from dimo.system.storage import write_atomically

SIZE = (384, 216)
SECONDS, FPS = 6, 15
REST_SECONDS = 0.02  # between frames, so that a graphics card is nearly always free for the wall


def paint(path: Path, out: Path) -> None:
    preset, inputs = load_preset(path), Inputs()
    counts = preset.counts
    count = counts and min(preset.count or counts.most, max(counts.software // 2, counts.least))
    with Show(preset, SIZE, count, flash_guard=False) as show:
        for frame in range(SECONDS * FPS):
            show.advance(1 / FPS, inputs.players(frame / FPS, show.canvas.aspect))
            time.sleep(0 if show.gpu.is_software else REST_SECONDS)
        Image.fromarray(show.image()).save(jpeg := io.BytesIO(), "JPEG", quality=85)
    write_atomically(out, jpeg.getvalue())


if __name__ == "__main__":
    paint(*map(Path, sys.argv[1:]))
