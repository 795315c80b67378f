"""What opens beside the chosen row: its options, or a colour picker."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager

from slimgui import imgui

from dimo.presets.mutation import in_bytes
from dimo.ui.panel.pen import CHOSEN, DIM, HOVERED, ROW, SMALL, sheet, strip
from dimo.ui.panel.row import Row
from dimo.ui.panel.rows import ColourRow

COLUMN, PADDING, PICKER = 11.5, 0.4, 11.0  # in ems

_COLOUR = imgui.ColorEditFlags
BARE = _COLOUR.NO_INPUTS | _COLOUR.NO_LABEL | _COLOUR.NO_SIDE_PREVIEW | _COLOUR.NO_OPTIONS


class Flyout:
    def __init__(self, later: Callable[..., None]) -> None:
        self._later = later
        self._listed_for: object = None
        self._options: list[tuple[str, str]] = []

    def draw(self, row: Row, corner: tuple[float, float]) -> None:
        if isinstance(row, ColourRow):
            self._picker(row, corner)
            return
        if self._listed_for != (row, text := row.text):  # listing may read folders
            self._listed_for, self._options = (row, text), list(row.options().items())
        if self._options:
            self._list(row, corner)

    def _picker(self, row: ColourRow, corner: tuple[float, float]) -> None:
        with _beside(corner, PICKER + 1.75, PICKER - 0.1, padding=0.8):
            imgui.set_next_item_width(PICKER * imgui.get_font_size())
            is_changed, colour = imgui.color_picker3("##colour", row.value, BARE | _COLOUR.PICKER_HUE_BAR)
        if is_changed:
            self._later(row.slide, in_bytes(colour))

    def _list(self, row: Row, corner: tuple[float, float]) -> None:
        em, (width, height), present = imgui.get_font_size(), imgui.get_io().display_size, row.text.lower()
        down = max(int((height / em - 2) / ROW), 1)
        page = down * max(int((width - corner[0]) / (COLUMN * em)), 1)
        at = next((place for place, (name, _) in enumerate(self._options) if name.lower() == present), 0)
        options = self._options[at - at % page :][:page]
        columns = math.ceil(len(options) / down)
        down = math.ceil(len(options) / columns)
        with _beside(corner, columns * COLUMN + 2 * PADDING, down * ROW + 2 * PADDING, PADDING):
            for place, (name, note) in enumerate(options):
                imgui.set_cursor_pos(
                    ((PADDING + place // down * COLUMN) * em, (PADDING + place % down * ROW) * em)
                )
                pen = strip(ROW, COLUMN, is_chosen=name.lower() == present)
                if pen.is_chosen or imgui.is_item_hovered():
                    pen.fill(CHOSEN if pen.is_chosen else HOVERED)
                pen.left, pen.right = pen.left + em / 2, pen.right - em / 2
                pen.text(note, DIM, align=1, size=SMALL)
                pen.text(name.replace("_", " ") or "none")
                if imgui.is_item_clicked():
                    self._later(row.enter, name)


def _beside(
    corner: tuple[float, float], width: float, height: float, padding: float
) -> AbstractContextManager:
    """A sheet as near `corner` as the screen allows."""
    em = imgui.get_font_size()
    top = min(corner[1] - PADDING * em, imgui.get_io().display_size[1] - (height + 0.6) * em)
    return sheet("flyout", (corner[0], max(top, 0)), (width * em, height * em), padding)
