"""Draws the panel, and takes the mouse."""

from collections.abc import Callable
from functools import partial

from slimgui import imgui

from dimo.control.commands.tuning import redo, undo
from dimo.parts.labels import keep_clear
from dimo.ui.app import App
from dimo.ui.panel.flyout import Flyout
from dimo.ui.panel.keys import TuningKeys
from dimo.ui.panel.pen import (
    ACCENT,
    BRIGHT,
    CHANGED,
    CHOSEN,
    DIM,
    GROOVE,
    HOVERED,
    PLAIN,
    ROW,
    SMALL,
    Pen,
    sheet,
    strip,
)
from dimo.ui.panel.plot import Plot
from dimo.ui.panel.row import Row
from dimo.ui.panel.rows import SLIDER, NumberRow

# In ems.
WIDTH, MARGIN, PADDING = 24.0, 0.6, 1.0
HEADER, FOOTER = 9.3, 8.0
HEADING, LABEL = 1.7, 9.0
GRACE = 0.04  # of a control's width: a click this near a slider takes hold of it

_FLAGS = imgui.WindowFlags
LEFT, RIGHT = imgui.MouseButton.LEFT, imgui.MouseButton.RIGHT


class View:
    def __init__(self, app: App, keys: TuningKeys, *actions: Callable[[str], None]) -> None:
        self._app, self._keys = app, keys
        self._choose, self._type_value, self._begin_search = actions
        self._flyout = Flyout(self._later)
        self._actions: list[Callable[[], object]] = []
        self._followed: object = None
        self._section_top = ""
        self._plot = Plot(app)
        self.boxes: dict[str, tuple[float, float, float, float]] = {}  # of the rows in sight

    def draw(self, rows: list[Row], row: Row, search: str | None) -> None:
        em = imgui.get_font_size()
        start = round(MARGIN * em)
        width, height = WIDTH * em, imgui.get_io().display_size[1] - 2 * start
        with sheet("panel", (start, start), (width, height), PADDING):
            self._header()
            self._search_line(search)
            imgui.set_cursor_pos((0.35 * em, HEADER * em))
            size = width - 0.55 * em, max(height - (HEADER + FOOTER) * em, ROW * em)
            imgui.begin_child("rows", size, window_flags=_FLAGS.ALWAYS_VERTICAL_SCROLLBAR | _FLAGS.NO_NAV)
            self._list(rows, row)
            imgui.end_child()
            self._footer(row)
        keep_clear(start + width)
        if row.name in self.boxes:
            self._flyout.draw(row, (start + width + 0.4 * em, self.boxes[row.name][1]))
        # Only now, since an action may change what rows there are.
        while self._actions:
            self._app.attempt(self._actions.pop(0))

    def _later(self, action: Callable[..., object], *arguments: object) -> None:
        self._actions.append(partial(action, *arguments))

    def _header(self) -> None:
        keys, control = self._keys, self._app.control
        preset, history, is_unsaved = control.present.preset, control.history, control.present.draft
        title = strip(1.0)
        title.text(*("unsaved", CHANGED) if is_unsaved else (preset.scene, DIM), align=1, size=SMALL)
        title.text(preset.name, BRIGHT, size=1.5)
        strip(0.5)
        strip(2.15).paragraph(preset.description, DIM)

        pen, palette = strip(0.8), self._app.overlay.texture_id(self._app.show.palette.strip, is_light=True)
        corners = (pen.left, pen.top), (pen.right, pen.bottom)
        pen.canvas.add_image_rounded(palette, *corners, (0, 0.5), (1, 0.5), BRIGHT, 0.3 * pen.em)
        if imgui.is_item_clicked():
            self._later(self._choose, "look.palette")

        buttons = (
            ("Save", keys.save, CHANGED if is_unsaved else PLAIN),
            ("Save as", keys.save_as, PLAIN),
            ("Undo", lambda _: control.say(control.send("panel", undo)), PLAIN if history.past else GROOVE),
            ("Redo", lambda _: control.say(control.send("panel", redo)), PLAIN if history.future else GROOVE),
            ("Mutate", keys.mutate, PLAIN),
        )
        strip(0.5)
        for words, action, colour in buttons:
            pen = strip(ROW, (WIDTH - 2 * PADDING + 0.3) / len(buttons) - 0.3)
            pen.fill(GROOVE if imgui.is_item_hovered() else HOVERED)
            pen.text(words, colour, align=0.5, size=SMALL)
            if imgui.is_item_clicked():
                self._later(action, "")
            imgui.same_line(spacing=0.3 * pen.em)
        imgui.new_line()

    def _search_line(self, search: str | None) -> None:
        strip(0.35)
        pen = strip(1.4)
        pen.fill(HOVERED if search is None else CHOSEN)
        pen.left += pen.em / 2
        pen.text(*("Press / and type to search", DIM) if search is None else (f"{search}|", BRIGHT))
        if imgui.is_item_clicked():
            self._later(self._begin_search, "")

    def _list(self, rows: list[Row], chosen: Row) -> None:
        em = imgui.get_font_size()
        size, self.boxes = (imgui.get_content_region_avail()[0], round(ROW * em)), {}
        for row in rows:
            if row.heading:
                imgui.dummy((size[0], HEADING * em))
                if imgui.is_item_visible():
                    _draw_heading(row.heading, Pen())
            if imgui.is_rect_visible(size):
                imgui.invisible_button(row.name, size)
                self._draw_row(row, Pen(row is chosen))
            else:
                imgui.dummy(size)
            if row is chosen:
                self._follow(rows, row, em)

    def _draw_row(self, row: Row, pen: Pen) -> None:
        em, left, right = pen.em, pen.left + 0.65 * pen.em, pen.right - 0.4 * pen.em
        self.boxes[row.name] = pen.left, pen.top, pen.right, pen.bottom
        if pen.is_chosen:
            pen.fill(CHOSEN)
        if imgui.is_item_active() or imgui.is_item_hovered():
            pen.fill(HOVERED)
            self._point(row, left + LABEL * em, right)
        if row.is_changed:
            pen.dot(left - 0.35 * em, 0.15, CHANGED)
        pen.left, pen.right = left + 0.8 * em * row.is_inset, left + (LABEL - 0.5) * em
        pen.text(row.label)
        pen.left, pen.right = left + LABEL * em, right
        row.draw(pen)

    def _follow(self, rows: list[Row], chosen: Row, em: float) -> None:
        """Scrolls until the row just laid out, and a little round it, is in sight."""
        end, scroll, height = imgui.get_cursor_pos_y(), imgui.get_scroll_y(), imgui.get_window_height()
        if self._followed == (chosen.name, len(rows), height):
            return
        spare = min(2.5 * ROW * em, (height - ROW * em) / 2)
        wanted = max(min(max(scroll, end + spare - height), end - ROW * em - spare), 0)
        if chosen.heading and not scroll <= end - ROW * em <= scroll + height - ROW * em:
            self._section_top = chosen.name
        if self._section_top == chosen.name:  # after a jump, the whole section comes into view
            wanted = end - (ROW + HEADING) * em
        length = len(rows) * round(ROW * em) + sum(int(HEADING * em) for row in rows if row.heading)
        wanted = min(wanted, max(length - height, 0))
        if abs(wanted - scroll) < 2 or imgui.is_mouse_down(LEFT) or imgui.is_mouse_down(RIGHT):
            self._followed, self._section_top = (chosen.name, len(rows), height), ""
        else:
            glide = min(20 * self._app.frame_seconds, 1)
            imgui.set_scroll_y(scroll + (wanted - scroll) * glide + (1 if wanted > scroll else -1))

    def _point(self, row: Row, left: float, right: float) -> None:
        """The pointer is on this row, or holds it. Its control lies between `left` and `right`."""
        share = (imgui.get_mouse_pos()[0] - left) / (right - left)
        first_share = share - imgui.get_mouse_drag_delta(LEFT, 0)[0] / (right - left)
        is_clicked = imgui.is_item_clicked(LEFT)
        if is_clicked or imgui.is_item_clicked(RIGHT):
            self._later(self._choose, row.name)
        if imgui.is_item_clicked(RIGHT):
            self._later(row.reset, False)
        elif isinstance(row, NumberRow) and -GRACE < first_share < SLIDER + GRACE:
            if is_clicked or (imgui.is_item_active() and imgui.get_io().mouse_delta[0]):
                self._later(row.drag, share / SLIDER)
        elif is_clicked and share > -GRACE:
            self._later(self._click, row, share)

    def _click(self, row: Row, share: float) -> None:
        if row.click(share):
            self._type_value("")

    def _footer(self, row: Row) -> None:
        pen = strip(0.6)
        pen.bar(pen.left, pen.right, 0, GROOVE)
        title = strip(1.3)
        title.text(row.name, ACCENT, size=SMALL)
        title.text(row.detail, DIM, align=1, size=SMALL)
        strip(1.85 if row.is_changed else 2.75).paragraph(row.setting.help, BRIGHT)
        if row.is_changed:
            strip(0.9).text(f"Backspace goes back to {row.spell(row.saved) or 'none'}", CHANGED, size=0.8)
        strip(1.0).text(row.keys, DIM, size=0.8)
        strip(0.35)
        self._plot.draw()


def _draw_heading(heading: str, pen: Pen) -> None:
    pen.left, pen.right = pen.left + 0.65 * pen.em, pen.right - 0.3 * pen.em
    pen.middle += pen.em // 4
    pen.text(heading, ACCENT, size=0.75)
    pen.bar(pen.left, pen.right, 0, GROOVE)
