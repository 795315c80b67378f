"""One run: its birth, its velocity Verlet steps, and changes to its count."""

import math
import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dimo.players import packing
from dimo.scenes import Frame, Stage
from dimo.scenes.gravity.census import Census, Totals
from dimo.scenes.gravity.system import System
from dimo.scenes.gravity.telescope import beacon_count

ZERO = (0.0, 0.0, 0.0)
NO_VISITORS = packing.packed(())


@dataclass
class Outside:
    """What pulls on the bodies besides each other, as move.comp takes it."""

    visitor_count: int = 0
    visitors: bytes = NO_VISITORS
    visitor_size: float = 1.0
    tether: tuple[float, ...] = ZERO


ALONE = Outside()


class Simulation:
    def __init__(self, stage: Stage, run: int = 0, spent: System | None = None) -> None:
        """Run 0 is just as the settings say. In later ones the discs lie otherwise.

        It takes over a `spent` run's memory and count, since the card may have no room for two.
        """
        self.stage, values = stage, stage.values
        leaders = 2 if values["gravity.model"] == "kepler" else values["gravity.leaders"]
        self._kept = max(leaders, values["gravity.hole"] > 0)
        self.system = spent or System(stage.gpu, stage.count, leaders)
        self.steps, self.time = 0, 0.0
        self.ahead = 0.0  # how much later the bodies' state is than the moment to draw
        self.is_assigned = False
        self._give_birth(run)
        self.system.forget()

    @property
    def census(self) -> Census:
        return self.system.census(self.time)

    def read(self, name: str) -> np.ndarray:
        if name in ("accelerations", "potentials"):
            self.settle()
        return self.system.bodies.read(name)

    def write(self, name: str, values: ArrayLike) -> None:
        bodies = self.system.bodies
        bodies.write(name, values)
        if name == "masses" and not self.stage.values["gravity.leaders"]:
            bodies.leaders = 0  # the dust round a pair may have been given mass
        self.system.forget()
        self.is_assigned = True

    def settle(self) -> None:
        self.system.settle(self.stage.values, self.time)

    def totals(self) -> Totals:
        self.settle()
        return self.system.totals(self.steps, self.time)

    def advance(self, frame: Frame, outside: Outside) -> None:
        values = self.stage.values
        dt, steps = values["gravity.dt"], frame.ticks * values["gravity.steps"]
        # Otherwise a slow frame would owe more steps, and so be slower still.
        taken = math.ceil(steps / max(int(values["gravity.longest_dt"] / dt + 1e-6), 1))
        self.settle()
        for _ in range(taken):
            self.step(dt * steps / taken, outside)
        self.ahead = frame.lag * dt * values["gravity.steps"]

    def step(self, dt: float, outside: Outside = ALONE) -> None:
        system = self.system
        self.settle()
        system.bodies.run("move.comp", kick=dt / 2, drift=dt, **vars(outside))
        self.steps, self.time = self.steps + 1, self.time + dt
        system.solve(self.stage.values, self.time, dt)
        system.bodies.run("move.comp", kick=dt / 2, drift=0.0, **vars(outside))
        system.note_move(self.time)

    def can_become(self, count: int) -> bool:
        """Whether there are bodies enough, now and then, to share out."""
        old = self.system.bodies.count
        return min(count, old) > 2 * self._kept and count <= 1000 * old

    def resample(self, count: int) -> None:
        """The same galaxies at the same moment, in another number of bodies."""
        old = self.system.bodies
        self.system = System(self.stage.gpu, count, old.leaders)
        new = self.system.bodies.buffers
        old.run(
            "resample.comp",
            NewPlaces=new["Places"],
            NewMotions=new["Motions"],
            new_count=count,
            blocks=beacon_count(min(count, old.count)),
            kept=int(self._kept),
        )
        self.stage.gpu.free(old.gpu)

    def _give_birth(self, run: int) -> None:
        values, luck = self.stage.values, random.Random(f"{self.stage.seed} {run}")
        sway = 0.6 if run else 0.0
        model = {
            "gravity_softening": self.system.softening(values),
            "run_seed": luck.getrandbits(32),
            "tilts": tuple(
                values[f"gravity.{n}_tilt"] + luck.uniform(-sway, sway) for n in ("first", "second")
            ),
            "twists": tuple(luck.uniform(0, math.tau) if run else 0.0 for _ in range(2)),
        }
        self.system.bodies.run("birth.comp", mean_position=ZERO, mean_velocity=ZERO, **model)
        totals = self.system.totals()
        drift = tuple(totals.momentum / totals.mass)
        self.system.bodies.run("birth.comp", mean_position=tuple(totals.centre), mean_velocity=drift, **model)
