"""The panel's rows: one kind for each kind of setting."""

import colorsys
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from dimo.errors import DimoError
from dimo.parts.labels import ink
from dimo.presets import sliders
from dimo.presets.mutation import in_bytes
from dimo.presets.snippets import defines
from dimo.presets.writing import hex_colour
from dimo.settings import Choice, Colour, File, Glsl, Number, Setting, Text, Toggle
from dimo.system.storage import read_text
from dimo.ui.app import App
from dimo.ui.panel.pen import CHANGED, DRIVEN, GROOVE, SMALL, Pen
from dimo.ui.panel.row import Row

SLIDER = 0.66  # its share of the control; the number has the rest
STEPS = {"shift+": 0.1, "ctrl+": 5.0}


class NumberRow(Row):
    keys = "Left, Right move   Shift fine   Ctrl coarse   Enter types   Ctrl+D drives"

    def __init__(self, app: App, setting: Number) -> None:
        super().__init__(app, setting)
        limits = f"{short(setting.limits[0])} to {short(setting.limits[1])} {setting.unit}".strip()
        self.detail = ", ".join(filter(None, (limits, self.detail)))
        self._share_of = lru_cache(4)(partial(sliders.share_of, setting))

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else f"{value:.12g}"

    def nudge(self, way: int, modifiers: str) -> None:
        self.slide(sliders.nudged(self.setting, self.value, way * STEPS.get(modifiers, 1)))

    def click(self, share: float) -> bool:
        return share > SLIDER

    def drag(self, share: float) -> None:
        self.slide(sliders.value_at(self.setting, share))

    def draw(self, pen: Pen) -> None:
        def place(value: float) -> float:
            return pen.left + self._share_of(value) * length

        value, driven, em = self.value, self.app.show.driven.get(self.name), pen.em
        length, morphing = SLIDER * (pen.right - pen.left), self.app.show.stage.values.get(self.name)
        knob, zero = place(morphing if driven is None and isinstance(morphing, float) else value), place(0)
        if pen.is_chosen and self.is_changed and self.saved != "auto":  # a mark where the preset has it
            pen.bar(x := round(place(self.saved)), x + max(em // 10, 1), 0.8, CHANGED)
        pen.bar(pen.left, pen.left + length, 0.25, GROOVE)
        pen.bar(min(zero, knob), max(zero, knob), 0.25, pen.accent)
        pen.dot(knob, 0.4 if pen.is_chosen else 0.27)
        if driven is not None:  # a mark that moves, and its number unless the row's own is being set
            pen.bar(place(driven) - 0.1 * em, place(driven) + 0.1 * em, 0.9, DRIVEN)
        pen.left += length + em / 2
        if driven is None or pen.is_chosen:
            pen.text(short(value), align=1)
        else:
            pen.text(short(round(driven, 5)), DRIVEN, align=1)


class ToggleRow(Row):
    keys = "Left, Right or Enter switches"

    def spell(self, value: Any) -> str:
        return "on" if value else "off"

    def nudge(self, way: int, modifiers: str) -> None:
        self.enter(not self.value)

    def click(self, share: float) -> bool:
        self.nudge(1, "")
        return False

    def draw(self, pen: Pen) -> None:
        pen.bar(pen.left, pen.left + 1.8 * pen.em, 0.9, pen.accent if self.value else GROOVE, rounding=1)
        pen.dot(pen.left + (1.35 if self.value else 0.45) * pen.em, 0.34)
        pen.text(self.text, align=1)


class ColourRow(Row):
    keys = "Left, Right hue    Shift saturation    Ctrl brightness"

    def __init__(self, app: App, setting: Colour) -> None:
        super().__init__(app, setting)
        self._hsv = colorsys.rgb_to_hsv(*self.value)  # kept, so that the hue survives a pass through grey

    def spell(self, value: Any) -> str:
        return hex_colour(value)

    def nudge(self, way: int, modifiers: str) -> None:
        if in_bytes(colorsys.hsv_to_rgb(*self._hsv)) != self.value:
            self._hsv = colorsys.rgb_to_hsv(*self.value)
        hsv, part = list(self._hsv), {"shift+": 1, "ctrl+": 2}.get(modifiers, 0)
        hsv[part] = min(max(hsv[part] + way / 20, 0), 1) if part else (hsv[0] + way / 60) % 1
        self._hsv = hsv[0], hsv[1], hsv[2]
        self.slide(in_bytes(colorsys.hsv_to_rgb(*hsv)))

    def click(self, share: float) -> bool:
        return share > SLIDER

    def draw(self, pen: Pen) -> None:
        pen.bar(pen.left, pen.left + SLIDER * (pen.right - pen.left), 0.9, ink(self.value), rounding=0.3)
        pen.text(self.text, align=1, size=SMALL)


class TextRow(Row):
    def __init__(self, app: App, setting: Text) -> None:
        super().__init__(app, setting)
        self.keys = "Left, Right try a near one    Enter types" if setting.mutate else "Enter types"

    def nudge(self, way: int, modifiers: str) -> None:
        if self.setting.mutate:
            self.enter(self.setting.mutate(self.value, self.app.control.random))

    def click(self, share: float) -> bool:
        return True

    def draw(self, pen: Pen) -> None:
        pen.text(self.text, align=1)


class FileRow(Row):
    def options(self) -> dict[str, str]:
        preset, setting = self.app.show.preset, self.setting
        if not isinstance(setting, Glsl):
            return dict.fromkeys(["", *(path.name for path in preset.files(setting).values())], "")
        fitting = {}
        for name, path in preset.files(setting).items():
            with suppress(DimoError):
                if defines(read_text(path), setting.function):
                    fitting[name if name in setting.built_ins() else path.name] = ""
        return fitting


KINDS: dict[type[Setting], type[Row]] = {
    Number: NumberRow,
    Toggle: ToggleRow,
    Choice: Row,
    Colour: ColourRow,
    File: FileRow,
}


def row_for(app: App, setting: Setting) -> Row:
    return next((row for kind, row in KINDS.items() if isinstance(setting, kind)), TextRow)(app, setting)


@lru_cache(maxsize=512)
def short(number: float) -> str:
    """A number in a few characters."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e5, "k")):
        if 1e12 > abs(number) >= size:
            return f"{number / (1e3 if letter == 'k' else size):.3g}{letter}"
    return f"{number:.{5 if abs(number) >= 1000 else 4 if abs(number) >= 0.1 else 3}g}"
