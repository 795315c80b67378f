"""A line to type in. While it is open it takes every key but those that quit."""

from collections.abc import Callable
from typing import Any

from slimgui import imgui

from dimo.errors import DimoError
from dimo.parts.events import Button, Event, KeyPress, Typed
from dimo.parts.labels import label
from dimo.parts.part import Part
from dimo.settings import Text
from dimo.ui.app import App
from dimo.ui.desktop import clipboard
from dimo.ui.panel.pen import ACCENT, CHANGED, DIM, HOVERED, SMALL, strip

WIDTH = 24.0  # ems
OPENING_FRAMES = 3  # until ImGui's field has the keyboard
STAND_INS = range(0xFDD0, 0xFDF0)  # Unicode's spare codes, for emoji and all else that ImGui's 16 bits lack


class Prompt(Part):
    def __init__(self, app: App) -> None:
        self.app = app
        self._accept: Callable[[str], Any] | None = None
        self._title = self._note = self._text = self.objection = ""
        self._wide: dict[int, int] = {}  # characters by their stand-ins
        self._asked = 0  # names the field, or ImGui would go on with the last one's text

    @property
    def is_listening(self) -> bool:
        return self._accept is not None

    def ask(self, title: str, text: str, accept: Callable[[str], Any], note: str = "") -> None:
        """If `accept` raises DimoError, the prompt shows why and stays open."""
        self._title, self._text, self._note, self._accept, self.objection = title, text, note, accept, ""
        self._asked, self._wide = self._asked + 1, {}
        self.app.hold_events(OPENING_FRAMES)

    def on_event(self, event: Event) -> bool:
        match event:
            case KeyPress("enter", False) if self._accept:
                try:
                    self._accept(self._text.translate(self._wide))
                    self._accept = None
                except DimoError as error:
                    self.objection = str(error)
            case KeyPress("escape", False) | Button(_, True):
                self._accept = None
            case Button(_, False):  # whoever saw it go down must see this
                return False
            case KeyPress("ctrl+q" | "ctrl+shift+q"):
                return False
            case KeyPress("ctrl+v"):
                return self.on_event(Typed(" ".join(clipboard().split())[: Text.MAX_LENGTH]))
            case Typed(text):
                self.app.overlay.type("".join(map(self._narrowed, text)))
                self.app.hold_events(1)
            case KeyPress(chord) if self.app.overlay.edit(chord):
                self.app.hold_events(1)
        return True

    def _narrowed(self, character: str) -> str:
        if ord(character) <= 0xFFFF or len(self._wide) == len(STAND_INS):
            return character
        self._wide[stand_in := STAND_INS[len(self._wide)]] = ord(character)
        return chr(stand_in)

    def overlay(self) -> None:
        with label("prompt", (0.5, 0.4), on_top=True):
            title = strip(1.2, WIDTH)
            title.text(self._title, ACCENT)
            title.text(self._note, DIM, align=1, size=SMALL)
            if not imgui.is_any_item_active():
                imgui.set_keyboard_focus_here()
            imgui.set_next_item_width(WIDTH * title.em)
            imgui.push_style_color(imgui.Col.FRAME_BG, HOVERED)
            flags = imgui.InputTextFlags.AUTO_SELECT_ALL
            is_edited, self._text = imgui.input_text(f"##{self._asked}", self._text, flags)
            self.objection = "" if is_edited else self.objection
            imgui.push_style_color(imgui.Col.TEXT, CHANGED if self.objection else DIM)
            imgui.text_wrapped(self.objection or "Enter accepts, Esc cancels")
            imgui.pop_style_color(2)
