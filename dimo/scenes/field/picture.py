"""Draws the field as paint, and the particles as splats on top of it."""

import math
from typing import Any

from dimo.gpu.source import Defines
from dimo.render.sparks import spark_light
from dimo.scenes import Stage
from dimo.scenes.field.crowd import Crowd
from dimo.scenes.field.mesh import HEIGHT, Plane
from dimo.scenes.field.settings import airy

VIEWS = tuple(f"field.show_{view}" for view in ("size", "sum", "direction", "contours"))
TINT_CELL = 0.8  # spacings, or more under a wide field
ENOUGH_FOR_VEILS = 8000
DYED = 6  # this many points to a place are enough to tint the field
PIXEL_LIGHT = 12.0  # in a body's pixel, as in bodies.comp; enough for smooth shading
MOTE_LIGHT = 0.1  # the most that a body's motes give, as a share of its own light
LARGEST_BODY = 200  # pixels, up to 4K


class Picture:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._tint_gpu = stage.gpu.scope()
        self._grid = (0, 0)

    def draw(self, crowd: Crowd, plane: Plane, fields: dict[str, Any]) -> None:
        stage = self.stage
        # With every view of the field off, the particles show whatever their setting.
        shown = max(stage.values["field.show_particles"], 1 - 20 * sum(stage.values[name] for name in VIEWS))
        lengths = {"world": plane.world, "spacing": plane.spacing}
        self._dye(crowd, plane, lengths | fields)
        if shown and plane.bodies:
            self._draw_bodies(crowd, plane, min(plane.bodies, crowd.array.count), lengths)
        elif shown:
            light = spark_light(crowd.weight, ENOUGH_FOR_VEILS)
            stage.canvas.begin_splats(light * crowd.weight)
            for count, chunk in crowd.chunks(is_quick=True):
                stage.gpu.run(
                    "scenes/field/points.comp",
                    count,
                    self._fixed(),
                    point_light=light,
                    **lengths,
                    **fields,
                    **chunk,
                )
        stage.canvas.begin_paint()
        stage.gpu.run(
            "scenes/field/paint.comp",
            stage.canvas.size,
            (("SOCIAL", plane.layers - 1), *airy(stage)),
            tint=self._tint,
            radii=plane.radii,
            softening=plane.softening,
            cover=1 - shown,
            **lengths,
            **fields,
        )

    def _dye(self, crowd: Crowd, plane: Plane, values: dict[str, Any]) -> None:
        # The preset's own radius, since a drive or a morph would make a new grid with every frame.
        radius = min(self.stage.preset.values["field.radius"], min(plane.world) / 2 / plane.spacing)
        gpu, grid = self._tint_gpu, plane.grid(max(TINT_CELL, radius / 3))
        if grid != self._grid:
            gpu.release()
            self._grid = grid
            self._tints = gpu.buffer(16 * math.prod(grid), zeroed=False)
            self._tint = gpu.texture(grid, repeat=True)
        gpu.zero(self._tints)
        for count, chunk in crowd.chunks(plane.bodies or math.ceil(DYED * plane.places)):
            gpu.run(
                "scenes/field/dye.comp",
                count,
                self._fixed(),
                Tints=self._tints,
                tint_grid=grid,
                **values,
                **chunk,
            )
        gpu.run(
            "scenes/field/tint.comp",
            grid,
            airy(self.stage),
            Tints=self._tints,
            tint=self._tint,
            world=plane.world,
        )

    def _draw_bodies(self, crowd: Crowd, plane: Plane, bodies: int, lengths: dict[str, Any]) -> None:
        stage, gpu = self.stage, self.stage.gpu
        pixels = stage.values["field.body_size"] * plane.spacing * stage.canvas.size[1] / HEIGHT
        pixels = min(max(pixels, 1.0), LARGEST_BODY * max(stage.canvas.size[1] / 2160, 1))
        light = PIXEL_LIGHT * pixels**2 * min(bodies, crowd.weight)
        stage.canvas.begin_splats(light)
        # A card wants many threads on neighbouring pixels, and llvmpipe few loops.
        side_bits = 2 if pixels < 8 else 3 if pixels < 32 else 4
        patch_bits = (0, 4) if gpu.is_software else (side_bits, side_bits)
        for count, chunk in crowd.chunks(bodies):
            gpu.run(
                "scenes/field/bodies.comp",
                count << sum(patch_bits),
                self._fixed(),
                body_pixels=pixels,
                patch_bits=patch_bits,
                **lengths,
                **chunk,
            )
        if motes := crowd.array.count - bodies:
            each = MOTE_LIGHT * light / (motes + 100 * bodies)
            values: dict[str, Any] = {
                "Bodies": crowd.array.chunks[0].buffer,
                "body_count": bodies,
                "mote_light": each,
            }
            for count, chunk in crowd.chunks():
                gpu.run("scenes/field/motes.comp", count, **values, **lengths, **chunk)

    def _fixed(self) -> Defines:
        return *self.stage.gpu.fixed("field_colour_by", "field_body"), *airy(self.stage)
