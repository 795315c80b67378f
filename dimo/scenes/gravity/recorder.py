"""Writes a simulation to disk as it goes, so that the files are good whenever it ends."""

from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path

import numpy as np

from dimo.errors import DimoError
from dimo.presets.carrying import bring_files
from dimo.presets.writing import plain_text
from dimo.scenes.gravity.gravity import Gravity
from dimo.scenes.gravity.limits import LARGEST
from dimo.scenes.gravity.runs import diagnostics, otj
from dimo.scenes.gravity.runs.companions import preset_path, table_path
from dimo.system.storage import write_atomically


class Recorder(ExitStack):
    def __init__(self, path: Path, scene: Gravity, has_velocities: bool) -> None:
        """Stores the first frame at once."""
        super().__init__()
        self._simulation = simulation = scene.simulation
        self._preset = preset = scene.stage.preset
        self._arrays = ("positions", "velocities") if has_velocities else ("positions",)
        self._first_energy = simulation.totals().energy
        with ExitStack() as opened:
            try:
                # Nothing is emptied until all three can be written: another program may have one locked.
                self._table = opened.enter_context(FileIO(table_path(path), "a"))
                self._frames = opened.enter_context(FileIO(path, "a"))
                write_atomically(preset_path(path), plain_text(preset, bring_files(preset, path.parent)))
                for file in (self._table, self._frames):
                    if file.tell():
                        file.truncate(file.seek(0))
            except OSError as error:
                raise _failure(error.filename or path, error) from None
            _append(self._table, ",".join(diagnostics.COLUMNS).encode() + b"\n")
            masses = simulation.read("masses")
            _append(self._frames, otj.header_bytes(preset.values["gravity.dt"], masses, has_velocities))
            self._error = self._store()
            self.push(opened.pop_all())

    def step(self, *, is_stored: bool) -> None:
        self._simulation.step(self._preset.values["gravity.dt"])
        if is_stored:
            self._error = self._store()

    @property
    def summary(self) -> str:
        simulation = self._simulation
        softening = simulation.system.softening(self._preset.values)
        return (
            f"{simulation.system.bodies.count:,} bodies to step {simulation.steps:,}, "
            f"softening {softening:g}, relative energy error {self._error:.1e}."
        )

    def _store(self) -> float:
        """Adds the present moment to both files. Returns its relative energy error."""
        simulation = self._simulation
        arrays = [simulation.read(name) for name in self._arrays]
        if not all(np.abs(array).max() <= LARGEST for array in arrays):
            raise DimoError(
                f"The run blew up by step {simulation.steps:,}; the steps stored before are good. "
                "Lower gravity.dt or raise gravity.softening."
            )
        row = diagnostics.row_of(simulation.totals(), self._first_energy)
        _append(self._frames, otj.frame_bytes(simulation.steps, simulation.time, *arrays))
        _append(self._table, diagnostics.line_of(row))
        return row[diagnostics.COLUMNS.index("relative_energy_error")]


def _append(file: FileIO, content: bytes) -> None:
    """All of it or none."""
    start, rest = file.tell(), memoryview(content)
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except OSError as error:
        with suppress(OSError):
            file.truncate(start)
        raise _failure(file.name, error) from None


def _failure(name: object, error: OSError) -> DimoError:
    return DimoError(f"Cannot write {name}: {error.strerror}. Check the folder and its space.")
