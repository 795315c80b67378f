"""A CSV file of figures by date, which dimo adds to and which a spreadsheet may have saved again."""

import csv
import io
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dimo.errors import DimoError, trying_to
from dimo.system import cells
from dimo.system.cells import CellError
from dimo.system.storage import write_atomically

MOST_BYTES = 8 << 20
BOM = "\ufeff"
REMEDY = "Save it again as CSV UTF-8, or move it away."
_PLAIN = re.compile(r"[0-9]{1,9}+(?:\0[0-9]{1,9}+)*+")

Key = tuple[Any, ...]  # the date as YYYY-MM-DD, and then the hour or the name if there is one
Rows = Mapping[Key, Mapping[str, float]]


@dataclass(frozen=True)
class Layout:
    keys: tuple[str, ...]  # "date", and perhaps one more
    figures: tuple[str, ...]
    name: str = ""  # the column that holds text
    peak: str = ""  # the one that keeps its highest value, where the others add up
    fraction: str = ""  # the one with decimals

    @property
    def columns(self) -> tuple[str, ...]:
        return self.keys + self.figures

    def combined(self, column: str, before: float, more: float) -> float:
        return max(before, more) if column == self.peak else before + more


class Sheet:
    """A file that is not there is an empty one. Notes, totals and other columns are kept, and not read."""

    def __init__(self, path: Path, layout: Layout, month: str = "") -> None:
        self._path, self._layout, self._month = path, layout, month
        if os.path.lexists(path):
            text, self._encoding = _decoded(path)
        else:  # without the mark, Excel garbles names
            text, self._encoding = BOM * bool(layout.name), "utf-8"
        self._mark, text = BOM * text.startswith(BOM), text.lstrip(BOM)
        text = text if text.strip() else ",".join(layout.columns)
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._separator = _separator(text)
        try:
            self._rows = list(
                csv.reader(io.StringIO(text, newline=""), delimiter=self._separator, strict=True)
            )
        except csv.Error as error:
            raise DimoError(f"{path} is not CSV ({error}). Look for a stray quotation mark.") from None
        self._width, self._places, self._records = self._sorted_out()

    def read(self) -> dict[str, Sequence[Any]]:
        """Each column's values. A key may have several rows."""
        for index, row in self._records.items():  # as a decimal comma without its quotation marks makes
            if len(row) > self._width and self._separator == "," and row[self._width].isdecimal():
                raise DimoError(f"{self._path}, row {index + 1} has more cells than the heading. Correct it.")
        across = list(zip(*self._records.values(), strict=False))
        values = {}
        for column, place in self._places.items():
            texts = across[place] if across else ()
            try:
                values[column] = self._parsed(column, texts)
            except CellError as error:
                index = list(self._records)[texts.index(error.text)]
                raise DimoError(f"{self._path}, row {index + 1}, {column}: {error}") from None
        return values

    def add(self, rows: Rows) -> None:
        """Saves the file in the style that it has. A row that cannot be read stays, and gets one after it."""
        layout, places, found = self._layout, self._places, self._rows_by_key()
        point = self._decimal_mark()
        for key, more in rows.items():
            index = found.get(key, len(self._rows))
            try:
                row = self._records[index]
                before = {column: self._parsed(column, [row[places[column]]])[0] for column in layout.figures}
            except (KeyError, CellError):
                index, row, before = len(self._rows), [""] * (max(places.values()) + 1), {}
                for column, part in zip(layout.keys, key, strict=True):
                    row[places[column]] = cells.name_cell(part) if column == layout.name else str(part)
            for column in layout.figures:
                value = layout.combined(column, before.get(column, 0), more.get(column, 0))
                row[places[column]] = f"{value:.{2 * (column == layout.fraction)}f}".replace(".", point)
            self._rows[index : index + 1] = [row]
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self._separator, lineterminator=self._line_end).writerows(self._rows)
        write_atomically(self._path, (self._mark + text.getvalue()).encode(self._encoding, "surrogateescape"))

    def _sorted_out(self) -> tuple[int, dict[str, int], dict[int, list[str]]]:
        """The heading's width, each column's place, and the rows of figures. Sorting may move the heading."""
        columns = self._layout.columns
        rows = [row if len(row) > 1 and row[1] else _unpacked(row) for row in self._rows]
        titles = ([re.sub(r"\W+", "_", cell.strip().lower()) for cell in row] for row in rows)
        heading = next((row for row in titles if "date" in row and len({*row} & {*columns}) > 1), None)
        if missing := [column for column in columns if heading and column not in heading]:
            raise DimoError(f"{self._path} has no column called {missing[0]}. Put it back.")
        places = {column: (heading or columns).index(column) for column in columns}
        width, at = max(places.values()) + 1, places["date"]
        rows = [row if len(row) >= width else row + [""] * (width - len(row)) for row in rows]
        dated = {text for text in {row[at] for row in rows} if cells.readings(text)}
        if not heading and not dated:
            raise DimoError(f"{self._path} lacks the heading {','.join(columns)}. {REMEDY}")
        records = {n: row for n, row in enumerate(rows) if row[at] in dated or not _is_note(row, places)}
        return len(heading or columns), places, records

    def _parsed(self, column: str, texts: Sequence[str]) -> Sequence[Any]:
        meanings: Mapping[str, Any]
        if column == "date":
            meanings = cells.dates(texts, self._month)
        elif column in self._layout.figures and _PLAIN.fullmatch("\0".join(distinct := set(texts))):
            meanings = dict(zip(distinct, map(int, distinct), strict=True))  # most of ten years' cells
        else:
            meanings = {text: self._value(column, text) for text in dict.fromkeys(texts)}
        return list(map(meanings.__getitem__, texts))

    def _value(self, column: str, text: str) -> object:
        if column == self._layout.name:
            return cells.name(text)
        value = cells.number(text, self._separator == ",")
        if column == self._layout.fraction:
            return value
        if value % 1 or (column == "hour" and value > 23):
            raise CellError(
                text, f"is not a whole {'hour from 0 to 23' if column == 'hour' else 'number'}. Correct it."
            )
        return int(value)

    def _rows_by_key(self) -> dict[Key, int]:
        at = self._places["date"]
        days, found = {}, {}
        with suppress(CellError):
            days = cells.dates((row[at] for row in self._records.values()), self._month)
        for index, row in self._records.items():
            with suppress(CellError):
                rest = (self._value(column, row[self._places[column]]) for column in self._layout.keys[1:])
                found[days.get(row[at], row[at]), *rest] = index
        return found

    def _decimal_mark(self) -> str:
        place = self._places.get(self._layout.fraction, 0)
        marks = (re.search(r"([.,])\d\d?$", row[place]) for row in self._records.values())
        return next((mark[1] for mark in marks if mark), "," if self._separator == ";" else ".")


def _decoded(path: Path) -> tuple[str, str]:
    """The text and its encoding. Bytes of an older encoding pass through unchanged."""
    with trying_to("read", path, "Check its permissions."):
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise DimoError(f"{path} is not a file of at most {MOST_BYTES >> 20} MB. Move it away.")
        data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise DimoError(f"{path} is a spreadsheet's own kind of file. {REMEDY}")
    encoding = "utf-8"
    if data[:2] == b"\xff\xfe" or data[1:2] == b"\0":
        encoding = "utf-16-le"
    elif data[:2] == b"\xfe\xff" or data[:1] == b"\0":
        encoding = "utf-16-be"
    with suppress(UnicodeError):
        if "\0" not in (
            text := data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
        ):
            return text, encoding
    raise DimoError(f"{path} is damaged, or is not text. {REMEDY}")


def _separator(text: str) -> str:
    """That of the heading, or else of the first row of figures."""
    starts = (r"(?i)(^|[,;\t])[\" ]*date[\" ]*([,;\t]|$)", r"^\W?\d")
    lines = text.splitlines()
    line = next((line for start in starts for line in lines if re.search(start, line)), "")
    line = re.sub(r'"[^"]*"', "", line)
    return next((mark for mark in "\t;" if mark in line), ",")


def _unpacked(row: list[str]) -> list[str]:
    """A spreadsheet that expects semicolons leaves a line with commas whole, in its first cell."""
    is_packed = row and row[0].count(",") > 1 and not any(row[1:])
    return row[0].split(",") if is_packed else row


def _is_note(row: list[str], places: dict[str, int]) -> bool:
    """Whether a row without a date is a heading, a total, a remark or blank, and not a damaged record."""
    label, *others = (row[place].strip() for place in places.values())
    if any(map(str.isalpha, label)) and not re.search(r"[\d#]", label):
        return True
    return not re.match(r"\d+[-/.]\d+[-/.]\d+[,;\t|]", label) and not any(
        text[:1].isdigit() for text in others
    )
