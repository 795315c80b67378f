"""The panel's colours, and the few shapes that it is drawn with. Lengths are in ems, the font's height."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from slimgui import imgui

from dimo.parts.labels import ink

BRIGHT, PLAIN, DIM = ink((1, 1, 1)), ink((0.8, 0.82, 0.88)), ink((0.58, 0.61, 0.7))
ACCENT, ACCENT_DIM, CHOSEN = ink((0.55, 0.8, 1)), ink((0.33, 0.5, 0.68)), ink((0.35, 0.6, 1), 0.2)
CHANGED, FAULT = ink((1, 0.76, 0.35)), ink((1, 0.5, 0.45))
DRIVEN = ink((0.45, 1, 0.7))
GROOVE, HOVERED = ink((1, 1, 1), 0.14), ink((1, 1, 1), 0.06)
SMALL = 0.85
ROW = 1.45  # the height of a line in a list

_WINDOW = imgui.WindowFlags
FIXED = _WINDOW.NO_DECORATION | _WINDOW.NO_MOVE | _WINDOW.NO_SCROLL_WITH_MOUSE | _WINDOW.NO_NAV


class Pen:
    """Draws over the last item that ImGui laid out. A line of text takes up its room."""

    def __init__(self, is_chosen: bool = False) -> None:
        self.canvas, self.em, self.is_chosen = imgui.get_window_draw_list(), imgui.get_font_size(), is_chosen
        self.left, self.top = imgui.get_item_rect_min()
        self.right, self.bottom = imgui.get_item_rect_max()
        self.middle = (self.top + self.bottom) // 2
        self.ink, self.accent = (BRIGHT, ACCENT) if is_chosen else (PLAIN, ACCENT_DIM)

    def text(self, words: str, colour: int = 0, align: float = 0, size: float = 1) -> None:
        """One line, cut short to fit. `align` is 0 for left, 0.5 for the middle and 1 for right."""
        room, em = self.right - self.left, self.em
        words, width = _fitted(words, room / size, em)
        place = round(self.left + align * (room - width * size)), round(self.middle - 0.53 * em * size)
        self.canvas.add_text(imgui.get_font(), em * size, place, colour or self.ink, words)
        self.left += (1 - align) * (width * size + em / 2)
        self.right -= align * (width * size + em / 2)

    def paragraph(self, words: str, colour: int) -> None:
        box, width = (self.left, self.top, self.right, self.bottom), self.right - self.left
        self.canvas.add_text(imgui.get_font(), self.em * SMALL, box[:2], colour, words, width, box)

    def fill(self, colour: int) -> None:
        self.canvas.add_rect_filled((self.left, self.top), (self.right, self.bottom), colour, 0.3 * self.em)

    def bar(self, left: float, right: float, height: float, colour: int, rounding: float = 0) -> None:
        """Along the middle, between these pixels."""
        top = self.middle - round(height * self.em / 2)
        bottom = top + max(round(height * self.em), 1)
        self.canvas.add_rect_filled((left, top), (right, bottom), colour, rounding * self.em)

    def dot(self, x: float, radius: float, colour: int = 0) -> None:
        self.canvas.add_circle_filled((x, self.middle), radius * self.em, colour or self.ink, 12)


def strip(height: float, width: float = 0, is_chosen: bool = False) -> Pen:
    """Lays out the next item of the present window. With no `width` it reaches right across."""
    em = imgui.get_font_size()
    imgui.dummy((width * em or imgui.get_content_region_avail()[0], height * em))
    return Pen(is_chosen)


@contextmanager
def sheet(
    name: str, corner: tuple[float, float], size: tuple[float, float], padding: float
) -> Iterator[None]:
    """A window in which strips lie edge to edge. `corner` and `size` are in pixels."""
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.set_next_window_bg_alpha(0.9)
    imgui.push_style_var(imgui.StyleVar.WINDOW_PADDING, (round(padding * imgui.get_font_size()),) * 2)
    imgui.push_style_var_y(imgui.StyleVar.ITEM_SPACING, 0)
    imgui.begin(name, flags=FIXED)
    yield
    imgui.end()
    imgui.pop_style_var(2)


@lru_cache(maxsize=1024)
def _fitted(words: str, room: float, _em: float) -> tuple[str, float]:
    words = " ".join(words[:200].splitlines())
    while (width := imgui.calc_text_size(words)[0]) > room and len(words) > 1:
        words = words[: min(int(len(words) * room / width), len(words) - 2)].rstrip() + "…"
    return words, width
