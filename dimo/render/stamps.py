"""Prints small pictures, such as words and a logo, on the finished one, pixel for pixel."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dimo.gpu import Gpu, Texture
from dimo.render.picture import format_of

PAPER = (0.965, 0.945, 0.905)  # as in paper.glsl


@dataclass(frozen=True, eq=False)
class Stamp:
    """Its arrays are display colours and alpha, premultiplied, as bytes with the top row first."""

    pixels: np.ndarray
    overhang: int = 0  # how many of them on each side take no room, being there for tails and accents
    veil: np.ndarray | None = None  # stretched, under every stamp
    reach: int = 0  # of the veil, on each side

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1] - 2 * self.overhang, self.pixels.shape[0] - 2 * self.overhang


Placed = tuple[Stamp, tuple[int, int], float]  # with its top left corner and its opacity


class Stamps:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._textures: dict[Stamp, list[Texture | None]] = {}
        self.placed: list[Placed] = []

    def show(self, placed: list[Placed], kept: Iterable[Stamp]) -> None:
        """Only the `kept` stay on the GPU. They include those that are placed."""
        for stamp in self._textures.keys() - set(kept):
            self._gpu.free(*filter(None, self._textures.pop(stamp)))
        self.placed = placed

    def draw(self, picture: Texture, brightness: float) -> None:
        for layer in (0, 1):
            for stamp, (left, top), opacity in self.placed:
                if stamp not in self._textures:
                    self._textures[stamp] = [self._upload(stamp.veil), self._upload(stamp.pixels)]
                if texture := self._textures[stamp][layer]:
                    rim = (stamp.reach, stamp.overhang)[layer]
                    size = stamp.size[0] + 2 * rim, stamp.size[1] + 2 * rim
                    self._gpu.run(
                        "render/stamp.comp",
                        size,
                        format_of(picture),
                        picture=picture,
                        stamp=texture,
                        corner=(left - rim, top - rim),
                        size=size,
                        opacity=opacity,
                        level=brightness ** (1 / 2.2),
                    )

    def _upload(self, pixels: np.ndarray | None) -> Texture | None:
        return None if pixels is None else self._gpu.texture(pixels.shape[1::-1], 4, "f1", pixels.tobytes())
