"""Draws the bodies as a telescope would see them: a haze of starlight, dust in front, and a few single stars.

Dust, knots and single stars ride on a fixed sample of the bodies, the beacons, and look alike at any count.
"""

import math
import struct
from itertools import chain

import numpy as np

from dimo.gpu import Texture
from dimo.render.view import View
from dimo.scenes import Frame, Stage
from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.census import Census, Core, Sampler
from dimo.scenes.gravity.nursery import Nursery
from dimo.scenes.gravity.screen_map import ScreenMap

SKY_STARS = 1500
RUN, EVERY, FEW = 4, 4, 16  # as in draw/haze.comp, in knots.comp, and in stars.comp
# The most that a body gives as a point, as a density: where they are lone, and where they share pixels.
LONE_POINT, CROWDED_POINT = 0.6, 0.13
CROWD_BODIES = 500_000  # enough to show where the arms are
ARM_WIDTH, ARM_GAP = 0.055, 0.45
ORBIT_SPECKS = 16384
PLENTY = 1_000_000  # bodies, which need no smoothing
SPIN_TICKS = 20
ENOUGH_STARS = 300  # for their light to look even


def beacon_count(count: int) -> int:
    """A power of two, so that the beacons outlast most changes of count."""
    return count if count < 2048 else min(1 << count.bit_length() - 1, 16384)


def _sight(view: View, cores: list[Core], ahead: float, screen_light: float) -> bytes:
    """As in draw/seen.glsl."""
    vectors = *view.axes, view.centre, *cores[0], *cores[1], (ahead, screen_light, 1 / view.half_height)
    return struct.pack("27f", *chain.from_iterable(vectors))


def _defining(seen: dict, **defines: int) -> dict:
    return seen | {"defines": (*seen.get("defines", ()), *defines.items())}


class Telescope:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._bodies: Bodies | None = None
        self._fitted_to: tuple = ()
        self._smoothness = 0.0
        self._spins: np.ndarray | None = None
        self._crowds, self._dust = ScreenMap(stage.gpu, 3), ScreenMap(stage.gpu, 1)
        self._nursery = Nursery(stage)

    def draw(
        self,
        frame: Frame,
        bodies: Bodies,
        census: Census,
        view: View,
        cores: list[Core],
        ahead: float,
        brightness: float,
    ) -> None:
        stage, values, canvas = self.stage, self.stage.values, self.stage.canvas
        if (bodies, canvas.size, canvas.aspect) != self._fitted_to:
            self._fit(bodies)
        self._smoothness = values["gravity.smoothness"] * min(max(math.log(PLENTY / bodies.count, 4), 0), 1)
        # A galaxy is as bright from afar as from near by. A wide view is exposed longer, for its tails.
        area = 4 * canvas.aspect * view.half_height**2
        body_density = 90 * (view.half_height / 5) ** 0.7 / area / bodies.count  # spread over the screen
        pixels = math.prod(canvas.size)
        point = values["gravity.grain"] * max(LONE_POINT / (1 + 3 * bodies.count / pixels), CROWDED_POINT)
        point *= 1 - self._smoothness / 2
        point_share = min(point / (body_density * pixels), 1.0)  # the rest of a body's light glows
        screen_light = min(1 / (body_density * point_share), 1e12)
        canvas.begin_splats(screen_light)
        sight = _sight(view, cores, ahead, brightness * screen_light)
        seen: dict = {"sight": sight, **self._beacons.uniforms}  # the values of draw/seen.glsl
        if values["air.stir"] and (values["gravity.sway"] or values["gravity.ignition"]):
            seen["defines"] = (("FEELS_AIR", 1),)
        if bodies.count >= FEW:
            self._nursery.advance(frame, bodies, census, self._dust, seen)
            self._follow_spins(census, frame)
            self._draw_galaxies(bodies, view, seen, brightness, body_density, point_share)
        else:
            self._beacons.take()
        if bodies.count == 2 and values["gravity.haze"]:
            bodies.run("draw/orbit.comp", 2 * ORBIT_SPECKS, specks=ORBIT_SPECKS, **seen)
        lanes = 1 if stage.gpu.is_software else 32
        stars = self._beacons.count + SKY_STARS
        bodies.run("draw/stars.comp", stars * lanes, **_defining(seen, LANES=lanes))
        if self._nursery.is_on and bodies.count >= FEW:
            self._nursery.draw_stars(lanes, screen_light)

    def _follow_spins(self, census: Census, frame: Frame) -> None:
        """Gently, since the census comes in steps."""
        if not self._smoothness:
            self._spins = None
        elif self._spins is None or not frame.elapsed:
            self._spins = census.spins
        else:
            self._spins = census.spins + (self._spins - census.spins) * math.exp(-frame.elapsed / SPIN_TICKS)

    def _fit(self, bodies: Bodies) -> None:
        """Works out all that changes only with the bodies or the canvas."""
        canvas, count, is_software = self.stage.canvas, bodies.count, bodies.gpu.is_software
        if bodies is not self._bodies:
            self._bodies, self._beacons = bodies, Sampler(bodies, beacon_count(count))
        self._stride = -(-count // CROWD_BODIES)
        self._detail = ARM_WIDTH * (CROWD_BODIES * self._stride / count) ** 0.2  # fewer stars show less
        self._crowds.fit(min(90 if count < 100_000 else 216, canvas.size[1]), canvas.aspect)
        finest = 180 if is_software and count < CROWD_BODIES else 720
        self._dust.fit(min(max(canvas.size[1] * 2 // 3, 1), finest), canvas.aspect)
        self._dust_specks = min(max(self._dust.size[1] ** 2 // 2000, 8), 256)
        self._knot_specks = min(max(count // 8192, 4), 128)
        self._is_sparse = int(count < math.prod(canvas.size))
        self._fitted_to = bodies, canvas.size, canvas.aspect

    def _draw_galaxies(
        self,
        bodies: Bodies,
        view: View,
        seen: dict,
        brightness: float,
        body_density: float,
        point_share: float,
    ) -> None:
        stage, values = self.stage, self.stage.values
        haze = brightness * values["gravity.haze"]
        crowds, riders = self._find_crowds(bodies, view, seen), self._beacons.count // EVERY
        if values["gravity.dust"]:
            self._lay_dust(bodies, crowds, seen)
        maps: dict = {"crowds": crowds, "dust": self._dust.settle()[0]}
        runs = -(-bodies.count // RUN)
        bodies.run(
            "draw/haze.comp", runs, point_light=haze, **maps, **_defining(seen, SPARSE=self._is_sparse)
        )
        if point_share < 1 or self._nursery.is_on:
            stage.canvas.begin_paint()
            density, full_density = (
                haze * share * body_density * self._stride * math.prod(self._crowds.size)
                for share in (1 - point_share, 1)
            )
            stage.gpu.run(
                "scenes/gravity/draw/glow.comp",
                stage.canvas.size,
                (("HAS_GAS", int(self._nursery.is_on)),),
                density=density,
                full_density=full_density,
                **maps,
            )
        if values["gravity.nebulae"]:
            specks, all_light = self._knot_specks, brightness * bodies.count / point_share
            bodies.run("draw/knots.comp", riders * specks, specks=specks, all_light=all_light, **maps, **seen)

    def _lay_dust(self, bodies: Bodies, crowds: Texture, seen: dict) -> None:
        fewer = 2 if self._smoothness and bodies.gpu.is_software else 1  # long wisps need more specks
        specks, every = self._dust_specks * fewer, EVERY * fewer
        each = 16 if bodies.gpu.is_software else 1  # which is slow to read a beacon
        bodies.run(
            "draw/dust.comp",
            self._beacons.count // every * -(-specks // each),
            specks=specks,
            every=every,
            smoothness=self._smoothness,
            crowds=crowds,
            **self._dust.columns,
            **_defining(seen, SPECKS_EACH=each),
        )

    def _find_crowds(self, bodies: Bodies, view: View, seen: dict) -> Texture:
        crowds = self._crowds
        bodies.run("draw/crowd.comp", stride=self._stride, **crowds.columns, **seen)
        result, narrow, spare = crowds.settle()
        cells = crowds.size[1] / 2 / view.half_height  # in a unit of length
        wide_width = min(max(ARM_GAP * cells, 3.0), crowds.size[1] / 10 + 3)
        narrow_width = min(max(self._detail * cells, 0.7), wide_width / 3)
        crowds.run("spread", source=result, result=spare, blur=(1, 0, narrow_width, 1))
        crowds.run("spread", source=spare, result=narrow, blur=(0, 1, narrow_width, 1))
        blur = (wide_width, round(1.4 * narrow_width))
        crowds.run("spread", source=narrow, result=spare, blur=(1, 0, *blur))
        area = 4 * math.pi * narrow_width**2
        comb: dict = {"defines": (("GALAXIES", 0),)}
        if self._smoothness:
            galaxies = 1 + (self.stage.values["gravity.model"] == "collision")
            comb = {"defines": (("GALAXIES", galaxies),), "sight": seen["sight"], "spins": self._spins}
            comb["enough"] = ENOUGH_STARS * self._smoothness
        crowds.run(
            "compare",
            narrow=narrow,
            source=spare,
            blur=(0, 1, *blur),
            narrow_cells=area,
            result=result,
            **comb,
        )
        return result
