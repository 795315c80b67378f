"""The scene: a run, live or stored, seen through a telescope. A spent run fades into a new one."""

import math

import numpy as np
from numpy.typing import ArrayLike

from dimo.render.fade import Fade
from dimo.render.view import View
from dimo.scenes import TICKS_PER_SECOND, Frame, Stage, scene_array
from dimo.scenes.gravity.bodies import most_bodies
from dimo.scenes.gravity.framing import Framing
from dimo.scenes.gravity.replay import Replay
from dimo.scenes.gravity.runs.otj import Trajectory
from dimo.scenes.gravity.simulation import Simulation
from dimo.scenes.gravity.system import System
from dimo.scenes.gravity.telescope import Telescope
from dimo.scenes.gravity.visitors import Visitors

FADE_TICKS = 2 * TICKS_PER_SECOND
SCATTERED = 2.2  # times the width that a run began with
HASTE_WITH_PEOPLE = 0.3  # the view hardly moves under someone's hand


class Gravity:
    """Its arrays have a row for each body, always in the same order. G is 1."""

    positions = scene_array("positions")
    velocities = scene_array("velocities")
    masses = scene_array("masses")
    accelerations = scene_array("accelerations", is_assignable=False)  # from the other bodies alone
    potentials = scene_array("potentials", is_assignable=False)

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.framing = Framing()
        self.view: View | None = None  # as last drawn
        self.replay: Replay | None = None
        self._telescope = Telescope(stage)
        self.fade = Fade(ticks=FADE_TICKS)
        self._begin(0)

    @property
    def subject(self) -> Simulation | Replay:
        return self.replay or self.simulation

    @property
    def measures(self) -> dict[str, float]:
        return {"time": self.subject.time}

    def load_stored(self, run: Trajectory, most: int | None = None) -> None:
        """From now on shows this run, or up to `most` of its bodies, in place of the live one."""
        self.replay = Replay(self.stage, run, most)

    def continue_from(self, run: Trajectory) -> None:
        """The live run takes the state of this one's last frame."""
        rows = run.frame(-1)
        self.masses, self.positions, self.velocities = run.masses, rows[:3].T, rows[3:].T
        self.simulation.steps, self.simulation.time = run.step(-1), run.time(-1)

    def show_stored(self, time: float, *, is_cut: bool) -> None:
        assert self.replay
        self.replay.go_to(time, is_cut=is_cut)
        if is_cut and self.stage.values["view.follow"]:
            self.framing.reframe()

    def advance(self, frame: Frame) -> None:
        stage = self.stage
        self.fade.advance(frame.elapsed)
        if not self.replay:
            self._renew(frame)
            self._at_count()
        subject, census = self.subject, self.subject.census
        haste = HASTE_WITH_PEOPLE if any(not player.ghost for player in frame.players) else 1.0
        aspect, time = stage.canvas.aspect, subject.time - subject.ahead
        self.view = view = self.framing.view(census, time, stage.values, aspect, frame.elapsed, haste)
        cores = self.framing.cores
        if isinstance(subject, Replay):
            subject.advance(frame)
        else:
            subject.advance(frame, self._visitors.outside(frame.players, view, cores, census, stage.values))
        self._telescope.draw(
            frame, subject.system.bodies, census, view, cores, subject.ahead, self.fade.level**2
        )

    def _begin(self, run: int, spent: System | None = None) -> None:
        self._run, self._ticks = run, 0
        self.simulation = Simulation(self.stage, run, spent)
        self._first_spread = self.simulation.census.spread
        self._visitors = Visitors()
        self.framing.reframe()

    def _read(self, name: str) -> np.ndarray:
        return self._at_count().read(name)

    def _write(self, values: ArrayLike, name: str) -> None:
        self._at_count().write(name, values)
        self.framing.reframe()

    def _at_count(self) -> Simulation:
        """The live run, brought to the Stage's count."""
        count = self.stage.count = min(self.stage.count, most_bodies(self.stage.gpu))
        if count != self.simulation.system.bodies.count:
            if self.simulation.can_become(count):
                self.simulation.resample(count)
            else:
                old = self.simulation.system.bodies
                self._begin(self._run)
                self.stage.gpu.free(old.gpu)
        return self.simulation

    def _renew(self, frame: Frame) -> None:
        values, simulation, fade = self.stage.values, self.simulation, self.fade
        self._ticks += frame.ticks
        is_old = 0 < values["gravity.lifetime"] * TICKS_PER_SECOND < self._ticks
        census = simulation.census
        is_scattered = self._visitors.have_pulled and census.spread > SCATTERED * max(self._first_spread, 1)
        is_broken = not math.isfinite(census.speed)
        self._visitors.note(frame)
        is_worn = self._visitors.have_left_after(values["gravity.wear"])
        is_spent = is_old or is_worn or (values["gravity.renew"] and (is_scattered or is_broken))
        fade.is_leaving |= is_spent and not simulation.is_assigned
        if fade.is_leaving and fade.level == 0:
            fade.is_leaving = False
            self._begin(self._run + 1, simulation.system)
            self.stage.announce("run_renewed")


class StoredFilm:
    """Moves a film through these times of a stored run, one a frame."""

    def __init__(self, scene: Gravity, times: list[float]) -> None:
        self._scene, self._times = scene, enumerate(times)

    def update(self, now: float) -> None:
        frame, time = next(self._times)
        self._scene.show_stored(time, is_cut=frame == 0)
