"""Flat shapes, drawn over one another on the canvas's paint layer."""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

import moderngl

from dimo.render.digits import digit_strip
from dimo.scenes import Stage

# Place, half its height, half its width; colour, opacity; and four values that are its shape's own.
Sprite = tuple[float, ...]
SHAPES = ("rays", "fuse", "chip", "eater", "number")  # from back to front; each is a fragment shader
MOST_SPRITES = 128
_PACK = struct.Struct("12f").pack


class Sprites:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        gpu = stage.gpu
        self._digits = digit_strip(gpu)
        self._target: Any = None
        self._shapes = {}
        for shape in SHAPES:
            program = gpu.program("scenes/feast/sprite.vert", f"scenes/feast/{shape}.frag")
            buffer = gpu.buffer(bytes(48 * MOST_SPRITES))
            layout = [(buffer, "12f/i", "sprite")]
            self._shapes[shape] = program, buffer, gpu.own(gpu.ctx.vertex_array(program.gl, layout))

    def draw(self, sprites: Mapping[str, Sequence[Sprite]]) -> None:
        gpu = self._stage.gpu
        self._stage.canvas.begin_paint()
        layer = gpu.shared["paint_layer"]
        if not self._target or self._target.color_attachments[0] is not layer:
            if self._target:
                gpu.free(self._target)
            self._target = gpu.own(gpu.ctx.framebuffer([layer]))
        scope = gpu.ctx.scope(self._target, enable_only=moderngl.BLEND)
        with scope:
            self._target.clear()
            gpu.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            for shape, (program, buffer, quads) in self._shapes.items():
                if some := sprites[shape][:MOST_SPRITES]:
                    buffer.orphan()  # so as not to wait for the frame that is still reading it
                    buffer.write(b"".join([_PACK(*sprite) for sprite in some]))
                    program.feed({"digits": self._digits} if shape == "number" else {}, gpu.shared)
                    quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(some))
            gpu.ctx.blend_func = moderngl.DEFAULT_BLENDING
        scope.release()
