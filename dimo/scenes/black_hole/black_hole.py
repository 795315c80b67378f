"""A frame of the black hole: players launch planets, planets move, and the disc follows."""

import math

import numpy as np
from numpy.typing import ArrayLike

from dimo.render.sparks import spark_light
from dimo.scenes import TICKS_PER_SECOND, Frame, Stage
from dimo.scenes.black_hole.disc import Disc
from dimo.scenes.black_hole.gestures import Gesture, Gestures
from dimo.scenes.black_hole.planets import Planets, circular_velocity
from dimo.scenes.black_hole.sky import Sky
from dimo.scenes.black_hole.view import View

ENOUGH_FOR_VEILS = 30_000
THROW = 0.06  # the speed of a flick, a tick, that throws a planet as fast as a circular orbit there
HARDEST_THROW = 1.2  # times that speed, so that it comes back


class BlackHole:
    """Positions are in the plane of the orbits, in a Player's units. An orbit of radius 1 has speed 1."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.planets = Planets(stage)
        self._gestures = Gestures()
        self._packed_planets = stage.gpu.buffer(self.planets.pack())
        self._share(View(stage.values))
        self._disc = Disc(stage)
        self._sky = Sky(stage)

    @property
    def positions(self) -> np.ndarray:
        return self._disc.at_count().read(slice(0, 2))

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self._disc.at_count().write(values, slice(0, 2))

    @property
    def velocities(self) -> np.ndarray:
        return self._disc.at_count().read(slice(2, 4))

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self._disc.at_count().write(values, slice(2, 4))

    @property
    def pace(self) -> float:
        """The time in a tick."""
        return math.tau / (self._stage.values["black_hole.year"] * TICKS_PER_SECOND)

    def advance(self, frame: Frame) -> None:
        stage, view = self._stage, View(self._stage.values)
        for gesture in self._gestures.read(frame.players, frame.elapsed):
            self._answer(gesture, view)
        for _ in range(frame.ticks):
            self.planets.step(self.pace)
        self._packed_planets.orphan()  # so that the write need not wait for the last frame
        self._packed_planets.write(self.planets.pack())
        slots_used = self._share(view)

        light = stage.gpu.shared["dust_light"] = spark_light(stage.count, ENOUGH_FOR_VEILS)
        stage.canvas.begin_splats(light * stage.count)
        spots = [view.to_plane(complex(player.x, player.y)) for player in frame.players]
        self._disc.advance(frame, spots, self.planets.all)
        self._sky.draw(frame, self.planets.all, slots_used)

    def _answer(self, gesture: Gesture, view: View) -> None:
        player, flick = gesture.player, gesture.flick
        place = complex(player.x, player.y)
        position = view.to_plane(place)
        if flick:
            way = view.to_plane(place + 1e-3 * flick / abs(flick)) - position
            speed = abs(circular_velocity(position)) * min(math.sqrt(abs(flick) / THROW), HARDEST_THROW)
            self.planets.launch(position, speed * way / (abs(way) + 1e-12), player.colour)
        else:
            self.planets.launch(position, colour=player.colour)

    def _share(self, view: View) -> int:
        """The values of view.glsl and planet.glsl."""
        slots_used = max((planet.slot + 1 for planet in self.planets.all), default=0)
        self._stage.gpu.shared.update(
            view.uniforms(), Planets=self._packed_planets, pace=self.pace, slots_used=slots_used
        )
        return slots_used
