"""Puts the finished picture on a framebuffer, or into an array."""

import moderngl
import numpy as np

from dimo.gpu import Gpu


class Screen:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._program = gpu.program("render/screen.vert", "render/screen.frag")
        self._triangle = gpu.own(gpu.ctx.vertex_array(self._program.gl, []))

    def draw(self, picture: moderngl.Texture, target: moderngl.Framebuffer, flip: tuple[bool, bool]) -> None:
        """Fills the target's viewport, and leaves the context's framebuffer and flags as they were."""
        scope = self._gpu.ctx.scope(target, enable_only=moderngl.NOTHING)
        with scope:
            self.cover(picture, flip)
        scope.release()

    def cover(self, picture: moderngl.Texture, flip: tuple[bool, bool]) -> None:
        """Fills the framebuffer in use, with the flags as they are."""
        self._program.feed({"picture": picture, "flip": flip}, {})
        self._triangle.render(vertices=3)

    def read(self, picture: moderngl.Texture, size: tuple[int, int], channels: int) -> np.ndarray:
        pixels = np.empty((size[1], size[0], channels), np.uint8)
        if size == picture.size and channels == 4:
            picture.read_into(pixels)
            return pixels
        gpu = self._gpu.scope()
        is_scaled = size != picture.size
        target = gpu.own(gpu.ctx.framebuffer([gpu.texture(size, dtype="f1") if is_scaled else picture]))
        if is_scaled:
            self.draw(picture, target, (False, True))
        target.read_into(pixels, components=channels)
        self._gpu.free(gpu)
        return pixels
