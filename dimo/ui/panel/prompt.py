"""A line to type in. While it is open it takes every key."""

from collections.abc import Callable
from typing import Any

import glfw
from slimgui import imgui

from dimo.errors import DimoError
from dimo.settings import Text
from dimo.ui.app import App
from dimo.ui.events import Button, Event, KeyPress, Typed
from dimo.ui.overlay import label
from dimo.ui.panel.pen import ACCENT, ACCENT_DIM, BRIGHT, CHANGED, DIM, HOVERED, SMALL, Pen
from dimo.ui.part import Part

WIDTH = 24.0  # ems


class Prompt(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._accept: Callable[[str], Any] | None = None
        self._title = self._note = self.objection = ""
        self._before = self._after = ""  # the text on either side of the caret
        self._is_selected = False  # then typing replaces it all

    @property
    def is_listening(self) -> bool:
        return self._accept is not None

    def ask(self, title: str, text: str, accept: Callable[[str], Any], note: str = "") -> None:
        """If `accept` raises DimoError, the prompt shows why and stays open."""
        self._title, self._note, self._accept, self.objection = title, note, accept, ""
        self._before, self._after, self._is_selected = text, "", True

    def on_event(self, event: Event) -> bool:
        match event:
            case Typed(character):
                self._insert(character)
            case KeyPress("enter", False):
                self._submit()
            case KeyPress("escape", False) | Button(_, True):
                self._accept = None
            case KeyPress("ctrl+v"):
                pasted: Any = glfw.get_clipboard_string(self.app.window.handle) or b""
                self._insert(" ".join(pasted.decode(errors="replace").split()))
            case KeyPress("ctrl+a"):
                self._is_selected = True
            case KeyPress("backspace" | "delete" | "left" | "right" | "home" | "end" as chord):
                self._edit(chord)
            case Button(_, False):  # whoever saw it go down must see this
                return False
        return True

    def _submit(self) -> None:
        assert self._accept
        try:
            self._accept(self._before + self._after)
            self._accept = None
        except DimoError as error:
            self.objection = str(error)

    def _insert(self, text: str) -> None:
        if self._is_selected:
            self._before, self._after, self._is_selected = "", "", False
        self._before += text[: max(Text.MAX_LENGTH - len(self._before + self._after), 0)]
        self.objection = ""

    def _edit(self, chord: str) -> None:
        text, at = self._before + self._after, len(self._before)
        if chord in ("backspace", "delete"):
            self._insert("")
            self._before = self._before[:-1] if chord == "backspace" else self._before
            self._after = self._after[1:] if chord == "delete" else self._after
            return
        left = 0 if self._is_selected else max(at - 1, 0)
        at = {"left": left, "right": at + 1, "home": 0, "end": len(text)}[chord]
        self._before, self._after, self._is_selected = text[:at], text[at:], False

    @property
    def has_overlay(self) -> bool:
        return self.is_listening

    def overlay(self) -> None:
        with label("prompt", (0.5, 0.4), on_top=True):
            pen, (left, top) = Pen(), imgui.get_cursor_screen_pos()
            em, right = pen.em, left + WIDTH * pen.em
            taken = pen.text(left, top + 0.5 * em, self._title, ACCENT, right - left)
            pen.text(right, top + 0.5 * em, self._note, DIM, right - left - taken - em, 1, SMALL)
            field, middle = (left, top + 1.5 * em, right, top + 3.3 * em), top + 2.4 * em
            pen.box(field, HOVERED)
            before, whole = (imgui.calc_text_size(t)[0] for t in (self._before, self._before + self._after))
            x = left + 0.5 * em - max(before - (WIDTH - 1) * em, 0)
            pen.canvas.push_clip_rect(field[:2], field[2:], True)
            if self._is_selected:
                pen.fill((x, middle - 0.6 * em), (x + whole, middle + 0.6 * em), ACCENT_DIM)
            pen.canvas.add_text((x, middle - 0.53 * em), BRIGHT, self._before + self._after)
            pen.fill((x + before, middle - 0.6 * em), (x + before + em / 10, middle + 0.6 * em), BRIGHT)
            pen.canvas.pop_clip_rect()
            imgui.dummy((WIDTH * em, 3.5 * em))
            imgui.push_style_color(imgui.Col.TEXT, CHANGED if self.objection else DIM)
            imgui.text_wrapped(self.objection or "Enter accepts, Esc cancels")
            imgui.pop_style_color()
