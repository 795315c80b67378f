"""What the CPU knows of the bodies: a sample of them, and sums over them all. Neither stalls a frame."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pyglm import glm

from dimo.scenes.gravity.bodies import Bodies

SHELLS = 64  # as in profile.comp
# As in sample.glsl.
MEMBER = np.dtype(
    [
        *[("position", "3f4"), ("mass", "f4"), ("velocity", "3f4"), ("id", "u4")],
        *[("acceleration", "3f4"), ("potential", "f4"), ("galaxy", "f4"), ("is_disc", "f4"), ("rank", "2f4")],
    ]
)


class Core(NamedTuple):
    """A galaxy's middle."""

    position: glm.dvec3
    velocity: glm.dvec3


@dataclass(frozen=True)
class Census:
    """Medians, which no escaper can drag away."""

    members: np.ndarray
    time: float

    @cached_property
    def positions(self) -> np.ndarray:
        return np.nan_to_num(self.members["position"].astype(float), posinf=0, neginf=0)

    @cached_property
    def cores(self) -> list[Core]:
        """Of each of two galaxies, by the bodies that were born there."""
        members = self.members
        is_inner = members["rank"][:, 0] < np.where(members["is_disc"], 0.1, 0.6)
        cores = []
        for galaxy in (0, 1):
            (inner,) = np.nonzero(is_inner & (members["galaxy"] == galaxy))
            if len(inner) >= 8:
                cores.append([_median(self.positions[inner]), members["velocity"][inner].mean(axis=0)])
            else:
                cores.append(cores[0] if cores else [self.centre, self.velocity])
        return [Core(*map(glm.dvec3, core)) for core in np.nan_to_num(cores).tolist()]

    @cached_property
    def spins(self) -> np.ndarray:
        """The axis of each galaxy's disc, times the speed at which its stars go round."""
        spins = []
        for galaxy, core in enumerate(self.cores):
            is_own = (self.members["galaxy"] == galaxy) & (self.members["is_disc"] > 0)
            offsets = self.positions[is_own] - np.array(core.position)
            turning = np.cross(offsets, self.members["velocity"][is_own] - np.array(core.velocity))
            turning /= np.linalg.norm(offsets, axis=1, keepdims=True) + 1e-12
            spins.append(np.nan_to_num(turning.sum(axis=0) / max(len(turning), 1), posinf=0, neginf=0))
        return np.array([spins[0], spins[int(spins[1].any())]], np.float32)

    @cached_property
    def centre(self) -> np.ndarray:
        return _median(self.positions)

    @cached_property
    def velocity(self) -> np.ndarray:
        return self.members["velocity"].mean(axis=0)

    @cached_property
    def spread(self) -> float:
        """The distance from the centre that holds three quarters of the bodies."""
        squares = np.square(self.positions - self.centre).sum(axis=1)
        return float(np.sqrt(np.sort(squares)[3 * len(squares) // 4])) + 1e-12

    @cached_property
    def speed(self) -> float:
        return float(np.linalg.norm(self.members["velocity"] - self.velocity, axis=1).mean()) + 1e-12

    @property
    def spin(self) -> float:
        """The usual rate at which bodies go round the z axis. For a bound pair, its mean over an orbit."""
        offsets, velocities = self.positions - self.centre, self.members["velocity"] - self.velocity
        turning = np.cross(offsets, velocities)[:, 2] / (np.square(offsets[:, :2]).sum(axis=1) + 1e-20)
        mass = float(self.members["mass"].sum())
        if len(offsets) == 2 and (distance := np.linalg.norm(offsets[0] - offsets[1])):
            binding = 2 * mass / distance - np.square(velocities[0] - velocities[1]).sum()
            if binding > 0:
                return float(np.sign(turning[0]) * binding**1.5 / mass)
        return float(np.nan_to_num(np.median(turning)))


def _median(rows: np.ndarray) -> np.ndarray:
    """Several times as quick as numpy's own."""
    ordered = np.sort(rows.T)
    return (ordered[:, len(rows) // 2] + ordered[:, (len(rows) - 1) // 2]) / 2


class Sampler:
    def __init__(self, bodies: Bodies, most: int) -> None:
        self._bodies, self.count = bodies, min(most, bodies.count)
        self._buffer = bodies.gpu.buffer(MEMBER.itemsize * self.count)
        self.uniforms = {"Sample": self._buffer, "sample_count": self.count}
        self._time = 0.0

    def take(self, time: float = 0.0) -> None:
        self._bodies.run("sample.comp", **self.uniforms)
        self._time = time

    def read(self) -> Census:
        """What was last taken. A frame later, this does not wait."""
        return Census(np.frombuffer(self._buffer.read(), MEMBER), self._time)


@dataclass(frozen=True)
class Totals:
    step: int
    time: float
    mass: float
    centre: np.ndarray  # of mass
    momentum: np.ndarray
    angular_momentum: np.ndarray  # about the origin
    kinetic_energy: float
    potential_energy: float
    virial_ratio: float

    @property
    def energy(self) -> float:
        return self.kinetic_energy + self.potential_energy


class Accountant:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies = bodies
        self.threads = 64 * min(-(-bodies.count // 2048), 2048)
        self._parts = bodies.gpu.buffer(self.threads)  # a mat4 for each work group
        self.shells = bodies.gpu.buffer(4 * SHELLS)  # for the mass at each distance
        self._moment = (0, 0.0)

    def take(self, step: int = 0, time: float = 0.0) -> None:
        self._bodies.run("totals.comp", self.threads, Parts=self._parts)
        self._moment = (step, time)

    def read(self) -> Totals:
        """What was last taken. A frame later, this does not wait."""
        sums = np.frombuffer(self._parts.read(), np.float32).reshape(-1, 4, 4).sum(axis=0, dtype=float)
        mass, kinetic, potential, virial = sums[:, 3].tolist()
        centre, ratio = sums[0, :3] / (mass or 1), 2 * kinetic / abs(virial) if virial else 0.0
        return Totals(*self._moment, mass, centre, sums[1, :3], sums[2, :3], kinetic, potential, ratio)
