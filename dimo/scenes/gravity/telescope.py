"""Draws the bodies as a telescope would see them: a haze of starlight, dust in front, and a few single stars.

Dust, knots and single stars ride on a fixed sample of the bodies, the beacons, and look alike at any count.
"""

import numpy as np

from dimo.render.view import View
from dimo.scenes import Stage
from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.census import Sampler

BEACONS = 16384
SKY_STARS = 1500
FEWEST_PARTICLES = 20_000  # fewer bodies are drawn brighter, or the canvas would take them for noise
RUN = 4  # as in draw/haze.comp


class Telescope:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._bodies: Bodies | None = None
        self._dust_gpu = stage.gpu.scope()
        self._dust_size = (0, 0)

    def draw(self, bodies: Bodies, view: View, cores: np.ndarray, ahead: float, brightness: float) -> None:
        stage, values = self._stage, self._stage.values
        if bodies is not self._bodies:
            self._bodies, self._beacons = bodies, Sampler(bodies, BEACONS)
        self._beacons.take()
        # A galaxy is as bright from afar as from near by. A wide view is exposed longer, for its tails.
        area = 4 * stage.canvas.aspect * view.half_height**2
        particles = max(bodies.count, FEWEST_PARTICLES)
        full_screen = particles * area / (60 * (view.half_height / 5) ** 0.5)
        stage.canvas.begin_splats(full_screen)
        stage.gpu.shared.update(
            view.uniforms,
            core_positions=cores[:, 0].astype(np.float32),
            core_velocities=cores[:, 1].astype(np.float32),
            ahead=ahead,
            body_light=brightness * particles / bodies.count,
            screen_light=brightness * max(full_screen, 1),
            **self._beacons.uniforms,
        )
        self._raise_dust(bodies)
        if values["gravity.haze"]:
            bodies.run("draw/haze.comp", -(-bodies.count // RUN))
        if values["gravity.nebulae"]:
            specks = min(max(bodies.count // 4096, 12), 256)
            bodies.run("draw/knots.comp", self._beacons.count // 8 * specks, specks=specks)
        lanes = 1 if stage.gpu.is_software else 32
        bodies.run("draw/stars.comp", (self._beacons.count + SKY_STARS) * lanes, defines=(("LANES", lanes),))

    def _raise_dust(self, bodies: Bodies) -> None:
        """The more stars there are to light it from behind, the finer the dust is drawn."""
        stage, (width, height) = self._stage, self._stage.canvas.size
        rows = max(min(height * 2 // 3, round(bodies.count**0.5 / 90) * 60), 30)
        size = (min(max(rows * width // height, 1), width), rows)
        if size != self._dust_size:
            stage.gpu.free(self._dust_gpu)
            self._dust_gpu, self._dust_size = stage.gpu.scope(), size
            self._columns = self._dust_gpu.buffer(8 * size[0] * size[1])
            self._dust = self._dust_gpu.texture(size, 2)
        stage.gpu.shared.update(dust=self._dust, dust_size=size, Columns=self._columns)
        specks = min(max(rows**2 // 2000, 8), 256)
        if stage.values["gravity.dust"]:
            bodies.run("draw/dust.comp", self._beacons.count * specks, specks=specks)
        stage.gpu.run("scenes/gravity/draw/settle_dust.comp", size, settled=self._dust)
