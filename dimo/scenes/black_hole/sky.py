"""Draws all but the disc: the stars, the hole, the planets and their trails."""

import math
from collections.abc import Sequence

import numpy as np

from dimo.scenes import Frame, Stage
from dimo.scenes.black_hole.planets import Planet
from dimo.scenes.black_hole.settings import SLOTS

TRAIL = 512  # as in trails.glsl
STARS = (128, 128)
TRAIL_LIGHT = 0.05  # as a share of the disc's, for each second of trail and unit of radius and speed


class Sky:
    def __init__(self, stage: Stage) -> None:
        self._stage, gpu = stage, stage.gpu
        opacities = np.random.default_rng(stage.seed % 2**32).random(STARS, np.float32)
        self._textures = {
            "opacities": gpu.texture(STARS, 1, "f4", opacities),
            "nebula": gpu.texture((512, 512), dtype="f1", repeat=True),
        }
        gpu.run("scenes/black_hole/nebula.comp", (512, 512), nebula=self._textures["nebula"])
        self._trails = gpu.buffer(8 * SLOTS * TRAIL)

    def draw(self, frame: Frame, planets: Sequence[Planet], slots_used: int) -> None:
        gpu, canvas = self._stage.gpu, self._stage.canvas
        if frame.ticks:
            gpu.run("scenes/black_hole/twinkle.comp", STARS, opacities=self._textures["opacities"])
            gpu.run("scenes/black_hole/record.comp", SLOTS, Trails=self._trails)
        canvas.begin_paint()
        gpu.run("scenes/black_hole/sky.comp", canvas.size, **self._textures)
        if not planets:
            return
        samples = 64 * math.ceil(canvas.size[1] / (12 if gpu.is_software else 2))
        gpu.run(
            "scenes/black_hole/trails.comp",
            (samples, slots_used),
            Trails=self._trails,
            samples=samples,
            trail_light=TRAIL_LIGHT * self._stage.count,
        )
        square = math.ceil(max(planet.radius for planet in planets) * canvas.size[1]) + 4
        gpu.run(
            "scenes/black_hole/globes.comp", (square, square, slots_used), square=square, **self._textures
        )
