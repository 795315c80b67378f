"""Flat shapes, drawn over one another on the canvas's paint layer."""

import struct
from typing import Any

import moderngl

from dimo.players import Rgb
from dimo.render.digits import digit_strip
from dimo.scenes import Stage

SHAPES = ("rays", "fuse", "chip", "eater", "number")  # from back to front; each is a fragment shader
_PACK = struct.Struct("12f").pack


class Sprites:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        gpu = stage.gpu
        self._digits = digit_strip(gpu)
        self._target: Any = None
        self._added: dict[str, list[bytes]] = {shape: [] for shape in SHAPES}
        self._shapes = {}
        for shape in SHAPES:
            program = gpu.program("scenes/feast/sprite.vert", f"scenes/feast/{shape}.frag")
            buffer = gpu.buffer(bytes(48))
            layout = [(buffer, "12f/i", "sprite")]
            self._shapes[shape] = program, buffer, gpu.own(gpu.ctx.vertex_array(program.gl, layout))

    def add(
        self,
        shape: str,
        place: complex,
        size: float,
        colour: Rgb,
        opacity: float,
        own: tuple[float, ...] = (),
        width: float = 1.0,
    ) -> None:
        """`size` is half its height, and `width` a multiple of that. `own` is for the shape's shader."""
        padding = (0,) * (4 - len(own))
        self._added[shape].append(
            _PACK(place.real, place.imag, size, size * width, *colour, opacity, *own, *padding)
        )

    def draw(self) -> None:
        """Replaces the paint layer with what has been added since the last time."""
        gpu = self._stage.gpu
        self._stage.canvas.begin_paint()
        layer = gpu.shared["paint_layer"]
        if not self._target or self._target.color_attachments[0] is not layer:
            if self._target:
                gpu.free(self._target)
            self._target = gpu.own(gpu.ctx.framebuffer([layer]))
        if gpu.is_software:
            self._target.clear()
        else:  # a card with little raster hardware takes a millisecond over that
            gpu.run("scenes/feast/clear.comp", layer.size)
        scope = gpu.ctx.scope(self._target, enable_only=moderngl.BLEND)
        with scope:
            gpu.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
            for shape, (program, buffer, quads) in self._shapes.items():
                if some := self._added[shape]:
                    buffer.orphan(48 * len(some))  # a fresh one, as not to wait for the last frame
                    buffer.write(b"".join(some))
                    program.feed({"digits": self._digits} if shape == "number" else {}, gpu.shared)
                    quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(some))
                    some.clear()
            gpu.ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA  # as moderngl starts
        scope.release()
