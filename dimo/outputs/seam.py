"""Makes a film's end run into its start: its last frames dissolve into those that came before its first."""

import math
import shutil
import tempfile
from pathlib import Path

from dimo.errors import DimoError, trying_to
from dimo.gpu import Gpu, Texture
from dimo.render.picture import DTYPES, format_of


class Seam:
    """Give it `frames` frames to `keep`, and then the film's last `frames` to `join`.

    They wait in a nameless file in `folder`, since at 4K they take gigabytes.
    """

    def __init__(self, gpu: Gpu, size: tuple[int, int], bits: int, frames: int, folder: Path) -> None:
        self._gpu, self._frames, self._joined, self._folder = gpu, frames, 0, folder
        self._picture, self._lead_in = (gpu.texture(size, dtype=DTYPES[bits]) for _ in range(2))
        self._pixels = bytearray(math.prod(size) * 4 * bits // 8)
        needed, free = frames * len(self._pixels), shutil.disk_usage(folder).free
        if needed > free:
            raise DimoError(
                f"--loop needs {needed / 1e9:.1f} GB in {folder} while it works, "
                f"and {free / 1e9:.1f} GB is free. Make room there, or lower --size."
            )
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115

    def keep(self, picture: Texture) -> None:
        picture.read_into(self._pixels)
        with trying_to("write in", self._folder, "Check its space."):
            self._file.write(self._pixels)

    def join(self, picture: Texture) -> Texture:
        self._file.seek(self._joined * len(self._pixels))
        self._file.readinto(self._pixels)
        self._lead_in.write(self._pixels)
        self._joined += 1
        self._gpu.run(
            "render/seam.comp",
            picture.size,
            format_of(picture),
            ending=picture,
            lead_in=self._lead_in,
            picture=self._picture,
            progress=self._joined / self._frames,
        )
        return self._picture

    def close(self) -> None:
        self._file.close()
