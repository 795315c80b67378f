"""Puts the finished picture on a framebuffer, or into an array."""

import numpy as np

from dimo.gpu import Framebuffer, Gpu, Texture, Triangles
from dimo.render.picture import DTYPES


class Screen:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._triangle = Triangles(gpu, "render/screen.vert", "render/screen.frag")

    def draw(self, picture: Texture, target: Framebuffer, flip: tuple[bool, bool]) -> None:
        """Fills the target's viewport, and leaves the context's framebuffer and flags as they were."""
        with self._gpu.drawing_on(target):
            self.cover(picture, flip)

    def cover(self, picture: Texture, flip: tuple[bool, bool]) -> None:
        """Fills the framebuffer in use, with the flags as they are."""
        self._triangle.feed(picture=picture, flip=flip)
        self._triangle.draw(3)

    def read(self, picture: Texture, size: tuple[int, int], channels: int, bits: int = 8) -> np.ndarray:
        pixels, dtype = np.empty((size[1], size[0], channels), f"uint{bits}"), DTYPES[bits]
        if size == picture.size and channels == 4 and picture.dtype == dtype:
            picture.read_into(pixels)
            return pixels
        gpu = self._gpu.scope()
        is_scaled = size != picture.size
        target = gpu.framebuffer(gpu.texture(size, dtype=dtype) if is_scaled else picture)
        if is_scaled:
            self.draw(picture, target, (False, True))
        target.read_into(pixels, components=channels, dtype=dtype)
        self._gpu.free(gpu)
        return pixels
