"""A tick of the field scene: particles answer the fields, move, and lay the fields down again."""

import math

import numpy as np
from numpy.typing import ArrayLike

from dimo.gpu import Array
from dimo.scenes import Frame, Stage, scene_array
from dimo.scenes.field.crowd import Crowd
from dimo.scenes.field.gossip import Gossip
from dimo.scenes.field.mesh import Mesh, Plane
from dimo.scenes.field.picture import Picture
from dimo.scenes.field.settings import airy

STATES = np.array(["roaming", "listening", "speaking", "leaving"])
FEW = 16_384  # up to this many are each shared between 4 x 4 cells, and more between 2 x 2
FLOOR_CELL = 0.2  # spacings; a voice carries one and a half of these along each axis


class Field:
    """Positions are in units of which the screen is 840 high, from its middle; velocities in units a tick."""

    # Columns, as in particle.glsl.
    positions, _drifts = scene_array(slice(0, 2)), scene_array(slice(2, 4))
    _facings, _strides, _states, _rumours = (scene_array(slice(n, n + 1)) for n in range(4, 8))

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.plane = Plane.of(stage, stage.count)
        self._crowd = Crowd(stage, self.plane)
        self._mesh = Mesh(stage.gpu.scope(), self.plane)
        self._picture = Picture(stage)
        self._voices = stage.gpu.buffer(4)
        self._gossip = Gossip(stage)
        self._age = math.inf  # of the fields: how many ticks the particles have moved since

    @property
    def measures(self) -> dict[str, float]:
        return {"spacing": self.plane.spacing}

    @property
    def velocities(self) -> np.ndarray:
        facing = self._facings
        return self._drifts + self._strides * np.hstack([np.cos(facing), np.sin(facing)])

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self._drifts, self._strides = values, 0.0

    @property
    def headings(self) -> np.ndarray:
        """In radians, anticlockwise from the right."""
        return self._facings[:, 0]

    @headings.setter
    def headings(self, values: ArrayLike) -> None:
        self._facings = np.reshape(values, (-1, 1))

    @property
    def states(self) -> np.ndarray:
        return STATES[self._states[:, 0].view(np.uint32)]

    @property
    def rumours(self) -> np.ndarray:
        """The colour of the rumour that each particle knows; black for none."""
        return (self._rumours.view(np.uint32) >> np.array([12, 6, 0]) & 63) / 63

    def field_at(self, positions: ArrayLike) -> np.ndarray:
        """For each position, the field as a particle feels it: vector sum (x, y), sum of sizes, potential."""
        self.stage.gpu.activate()
        self._lay_fields()
        places = np.reshape(positions, (-1, 2))
        probes = Array(self.stage.gpu, len(places))
        probes.write(places, slice(0, 2))
        for chunk in probes.chunks:
            self.stage.gpu.run(
                "scenes/field/probe.comp",
                chunk.count,
                Probes=chunk.buffer,
                world=self.plane.world,
                **self._mesh.fields,
            )
        found = probes.read()
        probes.free()
        return found

    def advance(self, frame: Frame) -> None:
        stage = self.stage
        self._gossip.listen(self._crowd, frame)
        self._crowd.follow_count(self.plane, frame.elapsed)
        plane = Plane.of(stage, self._crowd.weight)
        if plane != self.plane:
            self.plane, self._age = plane, math.inf
        follows = bool(stage.values["field.repulsion"])
        defines = ("FOLLOWS", int(follows)), ("SOCIAL", plane.layers - 1), *airy(stage), *stage.gpu.fixed()
        for tick in range(frame.tick, frame.tick + frame.ticks):
            felt = 0 if tick % 2 else 2  # which halves the transforms that a slow frame has to catch up on
            if (felt or self._age == math.inf) and (follows or plane.layers > 1):
                self._lay_fields()
            for count, chunk in self._crowd.chunks(plane.bodies, is_quick=True):
                stage.gpu.run(
                    "scenes/field/step.comp",
                    count,
                    defines,
                    now=tick % 2**32,
                    felt=felt,
                    softening=plane.softening,
                    **self._floor(),
                    **self._mesh.fields,
                    **chunk,
                )
            self._age += 1
        if not plane.bodies:
            self._crowd.gather(plane)
        self._lay_fields(oldest=int(stage.gpu.is_software))
        self._picture.draw(self._crowd, plane, self._mesh.fields)

    def _lay_fields(self, oldest: int = 0) -> None:
        if self._age <= oldest:
            return
        gpu, plane, crowd = self.stage.gpu, self.plane, self._crowd
        if self._mesh.shape != (*plane.cells, plane.layers):
            with gpu.all_or_nothing() as scope:
                old, self._mesh = self._mesh, Mesh(scope, plane)
            gpu.free(old.gpu)
        if plane.layers > 1:
            self._hush()
        depositors = plane.bodies or crowd.array.count
        span = 4 if depositors <= FEW else 2
        whole = min(2**32 // depositors - 1, 2**16)  # so that all of them fit in one cell
        for count, chunk in crowd.chunks(plane.bodies):
            gpu.run(
                "scenes/field/deposit.comp",
                count,
                (("SOCIAL", plane.layers - 1), ("SPAN", span)),
                Deposits=self._mesh.deposits,
                mesh=plane.cells,
                whole=whole,
                **self._floor(),
                **chunk,
            )
        share = 1.0 if plane.bodies else min(plane.places / crowd.weight, 1.0)
        self._mesh.solve(plane, share / whole, span, self.stage.values["field.charge"])
        self._age = 0

    def _hush(self) -> None:
        gpu, size = self.stage.gpu, 4 * math.prod(self.plane.grid(FLOOR_CELL))
        if size != self._voices.size:
            gpu.free(self._voices)
            self._voices = gpu.buffer(size, zeroed=False)
        gpu.zero(self._voices)

    def _floor(self) -> dict:
        """The values of plane.glsl and voices.glsl."""
        plane = self.plane
        return {
            "world": plane.world,
            "spacing": plane.spacing,
            "Voices": self._voices,
            "floor_grid": plane.grid(FLOOR_CELL),
        }

    def _read(self, columns: slice) -> np.ndarray:
        self._crowd.follow_count(self.plane, 0.0)
        return self._crowd.array.read(columns)[: self.stage.count]

    def _write(self, values: ArrayLike, columns: slice) -> None:
        self._crowd.follow_count(self.plane, math.inf)
        self._crowd.array.write(values, columns)
        self._age = math.inf
