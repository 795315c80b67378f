"""What the instruments plot. Each reading is ordered in one frame and collected in a later one."""

import numpy as np

from dimo.scenes.gravity.census import SHELLS
from dimo.scenes.gravity.replay import Replay
from dimo.scenes.gravity.runs.diagnostics import COLUMNS, row_of
from dimo.scenes.gravity.simulation import Simulation
from dimo.scenes.gravity.system import System, Values

TURN_FRAMES = 4  # from ordering a reading to collecting it, and from that to the next order
MOST_ROWS = 1000  # then every other one goes, and rows are kept half as often
ERROR = COLUMNS.index("relative_energy_error")
WHOLE = 2**31  # what all the mass counts as in a profile


class Logbook:
    def __init__(self, subject: Simulation | Replay) -> None:
        self.subject = subject
        self.table = np.empty((0, len(COLUMNS)))
        self.profile: tuple[np.ndarray, np.ndarray] | None = None  # radii, and the mass inside each
        self._frames, self._readings, self._stride = 0, 0, 1
        self._system: System | None = None
        self._law: tuple = ()
        self._is_ordered = False
        self._first_energy: float | None = None
        self._carried_error = self._mass = 0.0
        self._radii: np.ndarray | None = None

    def update(self, values: Values, *, wants_profile: bool) -> None:
        """Once a frame."""
        self._frames += 1
        if self._frames % TURN_FRAMES != 1:
            return
        subject, system = self.subject, self.subject.system
        law = (system.softening(values), values["gravity.halo"], system.solver(values))
        if system is not self._system or law != self._law:
            # Another count or law has another energy, which is no error.
            self._first_energy, self._radii, self._is_ordered, self._law = None, None, False, law
            self._carried_error = self.table[-1, ERROR] if len(self.table) else 0.0
            self._system = system
        self._is_ordered = not self._is_ordered
        if self._is_ordered:
            if isinstance(subject, Simulation):
                subject.settle()
            system.accountant.take(getattr(subject, "steps", 0), subject.time)
            if wants_profile and self._mass:
                self._order_profile(system)
        else:
            self._collect(system)

    def _order_profile(self, system: System) -> None:
        census, bodies = self.subject.census, system.bodies
        self._radii = 10 ** np.round(np.log10(census.spread)) * np.geomspace(0.003, 30, SHELLS)
        bodies.gpu.zero(system.accountant.shells)
        bodies.run(
            "profile.comp",
            system.accountant.threads,
            Shells=system.accountant.shells,
            centre=tuple(census.cores[0].position),
            radii=(self._radii[0], self._radii[-1]),
            per_mass=WHOLE / self._mass,
        )

    def _collect(self, system: System) -> None:
        totals = system.accountant.read()
        self._mass = totals.mass
        if self._radii is not None:
            shells = np.frombuffer(system.accountant.shells.read(), np.uint32)
            inside = shells.cumsum() * (totals.mass / WHOLE)
            self.profile, self._radii = (self._radii[:-1], inside[:-1]), None
        if isinstance(self.subject, Replay) or (len(self.table) and totals.time == self.table[-1, 1]):
            return
        if self._first_energy is None:
            self._first_energy = totals.energy
        row = np.array(row_of(totals, self._first_energy))
        row[ERROR] += self._carried_error
        # The last row is always the latest reading, and stays only if its turn has come.
        kept = self.table if (self._readings - 1) % self._stride == 0 else self.table[:-1]
        self.table, self._readings = np.vstack([kept, row]), self._readings + 1
        if len(self.table) > MOST_ROWS:
            self.table, self._stride = self.table[::2], 2 * self._stride
