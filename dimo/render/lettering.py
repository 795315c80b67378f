"""Sets words in any script: wrapped by Unicode's rules, and shaped and ordered by Pillow's Raqm."""

import math
import string
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from dimo.errors import DimoError
from dimo.render.stamps import Stamp
from dimo.render.veil import REACH, veil
from dimo.system.fonts import font_for

SMALLEST, LEGIBLE = 6, 12  # pixels: for words that would not fit otherwise, and for all others
LEADING = 1.4
COVER = 0.85  # how far the veil hides the picture
INKS = {False: (1.0, 1.0, 1.0), True: (0.07, 0.07, 0.11)}  # by whether they are on paper

Piece = tuple[str, float, float]  # with its width, without and with the space after it


class Typeface:
    """The `chosen` font, or else one for all the `lines`, so that a wall's words match where they can."""

    def __init__(self, chosen: str, lines: Iterable[str]) -> None:
        self._chosen, self._letters = (
            chosen,
            {*"".join(lines), *string.ascii_letters, *string.digits, *",.:!?'-"},
        )

    def font(self, paragraph: str, pixels: int) -> Any:
        if not self._chosen:
            with suppress(DimoError):
                return _font("".join(sorted(self._letters | {*paragraph, " "})), pixels)
        return _font(paragraph, pixels, self._chosen)

    def check(self, text: str) -> None:
        for paragraph in text.splitlines():
            self.font(paragraph, LEGIBLE)


_font = lru_cache(8)(font_for)


class Row(NamedTuple):
    text: str
    font: Any
    direction: str | None

    @property
    def width(self) -> float:
        return self.font.getlength(self.text.rstrip(), direction=self.direction)


def lettering(
    text: str, face: Typeface, pixels: float, room: tuple[float, float], side: str, is_on_paper: bool
) -> Stamp:
    """Letters on a soft veil of the ground. They shrink to fit the `room`, and keep to a `side`, if any."""
    em = max(round(pixels), LEGIBLE)
    while (height := len(rows := rows_of(text, face, em, room[0])) * LEADING * em) > room[
        1
    ] and em > SMALLEST:
        em = max(int(em * min(math.sqrt(room[1] / height), 0.9)), SMALLEST)
    step, overhang = round(LEADING * em), em // 2
    rows = rows[: int(room[1] / step) + 1]
    size = math.ceil(max(row.width for row in rows)), step * len(rows)
    letters, boxes = Image.new("L", (size[0] + 2 * overhang, size[1] + 2 * overhang)), []
    for number, row in enumerate(rows):
        left, top = round((size[0] - row.width) * {"left": 0, "right": 1}.get(side, 0.5)), number * step
        start = overhang + left, overhang + top + em
        ImageDraw.Draw(letters).text(start, row.text.rstrip(), 255, row.font, "ls", direction=row.direction)
        boxes += [(left, top, left + row.width, top + step)] if row.text else []
    ink = [letters.point([round(n * part) for n in range(256)]) for part in INKS[is_on_paper]]
    inked = np.asarray(Image.merge("RGBA", [*ink, letters]))
    return Stamp(inked, overhang, veil(size, boxes, em, COVER, is_on_paper), REACH * em)


def rows_of(text: str, face: Typeface, pixels: int, width: float) -> list[Row]:
    """Each of the text's own lines has a font and a direction of its own."""
    rows = []
    for paragraph in unicodedata.normalize("NFC", text).strip().splitlines():
        paragraph = paragraph.replace("\t", " ").strip()
        whole = Row(paragraph, face.font(paragraph, pixels), _direction(paragraph))
        if whole.width <= width:
            rows.append(whole)
            continue
        pieces = _pieces(whole, width)
        wrapped = _wrapped(pieces, width)
        # Rows of about one length read better than a full one and a last word.
        even = (_wrapped(pieces, min(n * whole.width / len(wrapped), width)) for n in (1.05, 1.15, 1.3))
        texts = next((texts for texts in even if len(texts) == len(wrapped)), wrapped)
        rows += [whole._replace(text=text) for text in texts]
    return rows


def _direction(paragraph: str) -> str | None:
    """That of its first letter, which every row must keep. None where all runs from the left."""
    strong = [kind for kind in map(unicodedata.bidirectional, paragraph) if kind in ("L", "R", "AL")]
    return None if {*strong} <= {"L"} else "ltr" if strong[0] == "L" else "rtl"


def _pieces(paragraph: Row, width: float) -> list[Piece]:
    """What lies between the places where a row may end. A word that is too long alone breaks anywhere."""

    @cache
    def length(text: str) -> float:
        return paragraph.font.getlength(text, direction=paragraph.direction)

    texts = [
        text
        for unit in _units(paragraph.text)
        for text in ([unit] if length(unit.rstrip()) <= width else _units(unit, are_letters=True))
    ]
    return [(text, length(text.rstrip()), length(text)) for text in texts]


@lru_cache(32)
def _units(text: str, *, are_letters: bool = False) -> list[str]:
    from uniseg.graphemecluster import grapheme_clusters  # slow to import, and most lines fit
    from uniseg.linebreak import line_break_units

    return list(grapheme_clusters(text) if are_letters else line_break_units(text))


def _wrapped(pieces: list[Piece], width: float) -> list[str]:
    rows, filled = [""], 0.0
    for text, inked, whole in pieces:
        if rows[-1] and filled + inked > width:
            rows.append("")
            filled = 0.0
        rows[-1] += text
        filled += whole
    return rows
