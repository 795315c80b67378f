"""The files that the exhibit counts in: `visits.csv` by day, and `records/` by hour and by preset.

A month has files of its own, so a save stays small. Each is replaced whole, so a power cut tears none.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from dimo.errors import DimoError, trying_to
from dimo.system.sheet import Key, Layout, Sheet
from dimo.system.storage import home

SAVE_SECONDS = 60.0
# Each counts the visits that lasted at least so long, and so is true of a visit that is still going on.
STAYS = {seconds: f"stayed_{seconds}s" for seconds in (10, 30, 60, 120, 300, 600)}
FAULTS = ("crashes", "power_cuts", "camera_losses")

DAYS = Layout(("date",), ("visits", "minutes_played"), fraction="minutes_played")
HOURS = Layout(
    ("date", "hour"),
    ("visits", "most_players", "seconds_played", "seconds_up", "seconds_down", *FAULTS,
     "seconds_stayed", *STAYS.values()),
    peak="most_players",
)  # fmt: skip
PRESETS = Layout(("date", "preset"), ("visits", "seconds_played", "seconds_shown"), name="preset")
KINDS = {HOURS: "hours", PRESETS: "presets"}

log = logging.getLogger(__name__)


def visits_path() -> Path:
    return home() / "visits.csv"


def records_folder() -> Path:
    return home() / "records"


def read_months(layout: Layout) -> Iterator[dict[str, Sequence[Any]]]:
    """The columns of each file of HOURS or PRESETS."""
    with trying_to("read", records_folder(), "Check its permissions."):
        paths = sorted(records_folder().iterdir()) if records_folder().is_dir() else []
    for path in paths:
        if found := re.fullmatch(rf"(\d{{4}}-\d\d)-{KINDS[layout]}(-more)?\.csv", path.name):
            yield Sheet(path, layout, found[1]).read()


class Ledger:
    """Adds to the files. What cannot be saved waits for the next try."""

    def __init__(self) -> None:
        self.days, self.hours, self.presets = Book(DAYS), Book(HOURS), Book(PRESETS)

    def count(self, moment: datetime, **figures: float) -> None:
        self.hours.add((moment.date().isoformat(), moment.hour), figures)

    def save(self) -> None:
        for book in (self.hours, self.presets, self.days):  # the report makes up a day from its hours
            book.save()


class Book:
    """What one kind of file has yet to be told."""

    def __init__(self, layout: Layout) -> None:
        self.unsaved: dict[Key, dict[str, float]] = {}
        self._layout = layout
        self._rounded_off: dict[Key, dict[str, float]] = {}  # by the last save, for the next to make up
        self._fault = ""

    def add(self, key: Key, figures: dict[str, float]) -> None:
        if (row := self.unsaved.get(key)) is None:
            row = self.unsaved[key] = self._rounded_off.pop(key, {})
        for column, value in figures.items():
            row[column] = self._layout.combined(column, row.get(column, 0), value)

    def save(self) -> None:
        fault = ""
        for month in {key[0][:7] for key in self.unsaved}:
            try:
                self._save_month(month)
            except DimoError as error:
                fault = str(error)
        if fault and fault != self._fault:
            log.warning("%s", fault)
        self._fault = fault

    def _save_month(self, month: str) -> None:
        layout = self._layout
        exact = {key: row for key, row in self.unsaved.items() if key[0].startswith(month)}
        rows = {
            key: {column: round(value, 2 * (column == layout.fraction)) for column, value in row.items()}
            for key, row in exact.items()
        }
        if layout is DAYS:
            Sheet(visits_path(), DAYS).add(rows)
        else:
            stem = f"{month}-{KINDS[layout]}"
            try:
                Sheet(records_folder() / f"{stem}.csv", layout, month).add(rows)
            except DimoError:  # it is damaged, or a spreadsheet on Windows has it open
                Sheet(records_folder() / f"{stem}-more.csv", layout, month).add(rows)
        for key in exact:
            del self.unsaved[key]
        self._rounded_off = {key: {c: exact[key][c] - rows[key][c] for c in row} for key, row in rows.items()}
