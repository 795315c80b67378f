"""Draws the field as paint, and the particles as splats on top of it."""

import math
from typing import Any

from dimo.scenes import Stage
from dimo.scenes.field.crowd import Crowd
from dimo.scenes.field.mesh import HEIGHT, Plane

LANES = 16  # as in bodies.comp
TINT_CELL = 0.8  # spacings, or more under a wide field
BODY_LIGHT = 400  # a bubble or petal gives about as much light as this many points
PIXEL_LIGHT = 12  # in each pixel of one, which is enough for smooth shading
LARGEST_BODY = 200  # pixels


class Picture:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._gpu = stage.gpu.scope()
        self._grid = (0, 0)

    def draw(self, crowd: Crowd, plane: Plane, fields: dict[str, Any]) -> None:
        stage, gpu, values = self._stage, self._stage.gpu, self._stage.values
        self._fit_tint(plane.grid(max(TINT_CELL, plane.radii[0] / 3)))
        common = {"world": plane.world, "spacing": plane.spacing}
        tints = {"Tints": self._tints, "tint_grid": self._grid}
        fixed = self._fixed_choices()

        # A few particles to a place are enough to tint the field, and to draw as bodies.
        gpu.zero(self._tints)
        for count, chunk in crowd.chunks(math.ceil(6 * plane.places)):
            gpu.run("scenes/field/dye.comp", count, fixed, **tints, **common, **fields, **chunk)
        gpu.run("scenes/field/tint.comp", self._grid, Tints=self._tints, tint=self._tint)

        if shown := values["field.show_particles"]:
            pixels = values["field.body_size"] * plane.spacing * stage.canvas.size[1] / HEIGHT
            pixels = min(max(pixels, 1.0), LARGEST_BODY)
            bodies = 0 if values["field.body"] == "point" else math.ceil(2 * plane.places)
            point_light = max(PIXEL_LIGHT * pixels**2 / BODY_LIGHT, 1.0) if bodies else 1.0
            stage.canvas.begin_splats(point_light * (crowd.weight + BODY_LIGHT * min(bodies, crowd.weight)))
            for count, chunk in crowd.chunks():
                gpu.run(
                    "scenes/field/points.comp",
                    count,
                    fixed,
                    point_light=point_light,
                    **common,
                    **fields,
                    **chunk,
                )
            sizes = {"body_pixels": pixels, "body_light": point_light * BODY_LIGHT / pixels**2}
            for count, chunk in crowd.chunks(bodies):
                gpu.run("scenes/field/bodies.comp", count * LANES, fixed, **sizes, **common, **chunk)

        stage.canvas.begin_paint()
        gpu.run(
            "scenes/field/paint.comp",
            stage.canvas.size,
            (("SMOOTH", int(not gpu.is_software)), ("SOCIAL", plane.layers - 1)),
            tint=self._tint,
            radii=plane.radii,
            softening=plane.softening,
            cover=1 - shown,
            **common,
            **fields,
        )

    def _fixed_choices(self) -> tuple[tuple[str, object], ...]:
        """A software renderer runs both sides of every branch, so what is not in use is compiled out."""
        stage = self._stage
        choices = [stage.preset.settings[name] for name in ("field.colour_by", "field.body")]
        return tuple(
            (c.uniform, c.for_shader(stage.values[c.name])) for c in choices if stage.gpu.is_software
        )

    def _fit_tint(self, grid: tuple[int, int]) -> None:
        if grid != self._grid:
            self._gpu.release()
            self._grid = grid
            self._tints = self._gpu.buffer(16 * math.prod(grid))
            self._tint = self._gpu.texture(grid, repeat=True)
