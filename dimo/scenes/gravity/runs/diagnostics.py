"""The table of what a run should conserve, with a line for each sample."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dimo.errors import DimoError, trying_to

if TYPE_CHECKING:
    from dimo.scenes.gravity.census import Totals

COLUMNS = (
    *("step", "time", "kinetic_energy", "potential_energy", "total_energy"),
    *("relative_energy_error", "virial_ratio"),
    *(f"{vector}_{axis}" for vector in ("momentum", "angular_momentum") for axis in "xyz"),
)
MOST_ROWS, LONGEST_LINE = 4000, 4096  # no plot shows more rows, so a longer table is only dipped into
WHOLE_BELOW = 1 << 20  # bytes


def row_of(totals: "Totals", first_energy: float) -> tuple[float, ...]:
    error = (totals.energy - first_energy) / (abs(first_energy) or 1)
    energies = (totals.kinetic_energy, totals.potential_energy, totals.energy, error, totals.virial_ratio)
    return totals.step, totals.time, *energies, *totals.momentum, *totals.angular_momentum


def line_of(row: tuple[float, ...]) -> bytes:
    return ",".join([str(row[0]), *(f"{value:.9g}" for value in row[1:])]).encode() + b"\n"


def read_table(path: Path) -> np.ndarray:
    """Its rows, with the columns in the order of COLUMNS. An unfinished last line is left out."""
    try:
        with trying_to("read", path):
            lines = csv.reader(_lines(path), skipinitialspace=True)
            names, *rows = (row for row in lines if any(map(str.strip, row)))
        places = [[name.strip().lower() for name in names].index(column) for column in COLUMNS]
        if rows and not _is_whole(rows[-1], places):
            rows.pop()
        table = np.array([[float(row[place]) for place in places] for row in rows]).reshape(-1, len(COLUMNS))
    except (ValueError, IndexError, csv.Error):
        raise DimoError(
            f"{path} is not a table of diagnostics. "
            f"It needs UTF-8 text, commas, and the columns {', '.join(COLUMNS)}."
        ) from None
    table = table[np.isfinite(table).all(axis=1)]
    return table[np.argsort(table[:, 1], kind="stable")]


def _is_whole(row: list[str], places: list[int]) -> bool:
    try:
        return all(math.isfinite(float(row[place])) for place in places)
    except (ValueError, IndexError):
        return False


def _lines(path: Path) -> Iterator[str]:
    size = path.stat().st_size
    if size < WHOLE_BELOW:
        yield from path.read_text(encoding="utf-8-sig").splitlines()
        return
    with path.open("rb") as file:
        yield file.readline(LONGEST_LINE).decode("utf-8-sig")
        for offset in range(0, size, size // MOST_ROWS):
            if offset > file.tell():
                file.seek(offset)
                file.readline(LONGEST_LINE)
            yield file.readline(LONGEST_LINE).decode()
