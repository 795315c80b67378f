"""The two rows that are not settings, and the list of all the rows."""

import math
from typing import Any

from dimo import scenes
from dimo.control.commands.switching import step, switch
from dimo.control.commands.tuning import set_count
from dimo.presets.discovery import find_scene
from dimo.presets.order import ordered_presets, preset_keys
from dimo.settings import Text, Whole, plain_name
from dimo.ui.app import App
from dimo.ui.panel.drive_rows import drive_rows
from dimo.ui.panel.pen import Pen
from dimo.ui.panel.row import Row
from dimo.ui.panel.rows import NumberRow, row_for

SLOWEST_FRAME = 1.0  # seconds; only a typed count goes further
PRESET = Text("preset", "", "The look. Digits and brackets change it too, with the panel open or closed")
COUNT_HELP = "How many particles. Backspace or auto leaves it to dimo, which then holds the frame rate"


class PresetRow(Row):
    is_changed = False

    @property
    def value(self) -> str:
        return self.app.show.preset.name

    def enter(self, text: Any) -> None:
        self.send(switch, text.strip())

    def nudge(self, way: int, modifiers: str) -> None:
        self.send(step, way)

    def reset(self, to_default: bool) -> None:
        preset = self.app.show.preset
        self.send(switch, str(preset.path or preset.name))

    def options(self) -> dict[str, str]:
        presets = ordered_presets()
        return dict.fromkeys(presets, "") | {name: key.title() for key, name in preset_keys(presets).items()}


class CountRow(NumberRow):
    keys = "Left, Right move    Shift fine    Ctrl coarse    Enter types"
    saved = "auto"

    def __init__(self, app: App, counts: scenes.Counts) -> None:
        usual = counts.software if app.show.gpu.is_software else counts.gpu
        reach = max(counts.least, usual // 1000), min(counts.most, 20 * usual)
        super().__init__(
            app, Whole("count", "auto", COUNT_HELP, (counts.least, counts.most), reach, log=True)
        )

    @property
    def value(self) -> int:
        return self.app.show.count

    @property
    def is_changed(self) -> bool:
        return bool(self.app.control.present.count and self.app.control.present.draft)

    def enter(self, text: Any) -> None:
        self.send(set_count, text)

    def slide(self, wanted: float) -> None:
        """A slip must leave the window answering, even where work grows with the count squared."""
        growth = max(math.sqrt(SLOWEST_FRAME / max(self.app.frame_seconds, 1e-3)), 1)
        most = float(f"{self.app.show.count * growth:.2g}") if growth > 1.1 else self.app.show.count
        self.send(set_count, min(wanted, most), self.name)

    def draw(self, pen: Pen) -> None:
        self.label = "count (auto)" if self.app.control.is_count_automatic else "count"
        super().draw(pen)


def rows_of(app: App, search: str = "") -> list[Row]:
    """What an artist reaches for first, and then the rest by table. `search` keeps those with its words."""
    preset, scene = app.show.preset, find_scene(app.show.preset.scene)
    colours = ["look.palette", *(name for name in preset.settings if name.startswith("palette."))]
    first = {"answer": scene.answer, "speed": scene.speed, "colours": [*colours, "look.palette_shift"]}
    sections = {name: section for section, names in first.items() for name in names}
    rows: list[Row] = [PresetRow(app, PRESET), *([CountRow(app, preset.counts)] if preset.counts else [])]
    rows = [row for row in rows if _matches(row, search)]
    section = ""
    for name in sections | dict.fromkeys(preset.settings):
        row, table = row_for(app, preset.settings[name]), name.partition(".")[0]
        if not _matches(row, search):
            continue
        row.is_inset = table in preset.snippets and not search
        if name in sections and table not in ("look", "palette", scene.name.replace("-", "_")):
            row.label = f"{table} {row.label}"
        if (heading := sections.get(name, table)) != section and not row.is_inset:
            row.heading, section = heading.replace("_", " ").upper(), heading
        rows += row, *drive_rows(app, name)
    return rows


def _matches(row: Row, search: str) -> bool:
    return all(
        word in plain_name(f"{row.name} {row.setting.help}") for word in map(plain_name, search.split())
    )
