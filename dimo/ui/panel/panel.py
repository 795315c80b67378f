"""The panel: which row is chosen, and what the keys do to it."""

from typing import ClassVar

from dimo.control.commands.tuning import set_drives
from dimo.errors import DimoError
from dimo.parts.events import Event, KeyPress, Typed
from dimo.parts.part import Part, key
from dimo.presets import Preset
from dimo.presets.drives import Drive, why_not_drivable
from dimo.settings import Number, Setting, plain_name
from dimo.ui.app import App
from dimo.ui.panel.drive_rows import SignalRow
from dimo.ui.panel.keys import TuningKeys
from dimo.ui.panel.prompt import Prompt
from dimo.ui.panel.row import Row
from dimo.ui.panel.rows import NumberRow, ToggleRow
from dimo.ui.panel.show_rows import rows_of
from dimo.ui.panel.view import View


class Panel(Part):
    GESTURES: ClassVar = {"Right click": "Reset a row"}

    def __init__(self, app: App, keys: TuningKeys, prompt: Prompt) -> None:
        self.app, self.prompt = app, prompt
        self.is_open = False
        self._rows: list[Row] = []
        self._chosen = ""
        self.search: str | None = None  # while the letters that are typed narrow the rows
        self._preset: Preset | None = None
        self._settings: list[Setting] = []
        self.view = View(app, keys, self.choose, self.type_value, self.begin_search)

    @property
    def is_listening(self) -> bool:
        return self.is_open

    @property
    def rows(self) -> list[Row]:
        preset, before = self.app.show.preset, self._preset
        if preset is not before:
            self._preset, settings = preset, list(preset.settings.values())
            if settings != self._settings:
                self._settings, self.search = settings, None
                self._list_rows()
            elif before and _drive_kinds(before) != _drive_kinds(preset):
                self._list_drives_again()
        return self._rows

    @property
    def row(self) -> Row:
        rows = self.rows
        return next(row for row in rows if row.name == self._chosen)

    def choose(self, name: str) -> None:
        self._chosen = name

    def on_event(self, event: Event) -> bool:
        match event:
            case Typed(text) if self.search is not None or (text.isalpha() and not self._is_a_key(text)):
                self._find((self.search or "") + text.strip("/"))
            case KeyPress("backspace") if self.search is not None:
                self._find(self.search[:-1])
            case KeyPress("escape") if self.search is not None:
                self._find(None)
            case KeyPress(chord) if self.search is not None and _types(chord):
                pass  # its Typed follows
            case _:
                return super().on_event(event)
        return True

    def _is_a_key(self, letter: str) -> bool:
        chords = (chord for part in self.app.parts for key in part.bindings() for chord in key.chords)
        return letter.lower() in chords

    def _find(self, search: str | None) -> None:
        """A letter that would leave no row is not taken."""
        if rows_of(self.app, search or ""):
            self.search = search
            self._list_rows()

    def _list_rows(self) -> None:
        self._rows = rows = rows_of(self.app, self.search or "")
        if self.search:  # a name is a better match than its help
            self._chosen = max(rows, key=lambda row: plain_name(self.search or "") in row.name).name
        elif all(row.name != self._chosen for row in rows):
            self._chosen = next(row.name for row in rows if type(row) is NumberRow)

    def _list_drives_again(self) -> None:
        self._rows = rows_of(self.app, self.search or "")
        if all(row.name != self._chosen for row in self._rows):
            self._chosen = self._chosen.partition(" ")[0]  # the setting of a drive that has gone

    @key("/", "ctrl+f", help="Search the settings; Esc lists them all again")
    def begin_search(self, _: str) -> None:
        self.search = self.search or ""

    @key("up", "down", help="Choose a row", repeats=True)
    def move(self, chord: str) -> None:
        place = self.rows.index(self.row) + (1 if chord == "down" else -1)
        self.choose(self.rows[place % len(self.rows)].name)

    @key(
        "page_up",
        "page_down",
        "home",
        "end",
        help="Jump by section; Home and End too",
        label="Page Up or Down",
    )
    def jump(self, chord: str) -> None:
        rows, here = self.rows, self.rows.index(self.row)
        stops = [0, *(place for place, row in enumerate(rows) if row.heading), len(rows) - 1]
        before, after = [stop for stop in stops if stop < here], [stop for stop in stops if stop > here]
        places = {
            "page_up": max(before, default=0),
            "page_down": min(after, default=-1),
            "home": 0,
            "end": -1,
        }
        self.choose(rows[places[chord]].name)

    @key(
        *(held + arrow for held in ("", "shift+", "ctrl+") for arrow in ("left", "right")),
        help="Change it; finely with Shift, coarsely with Ctrl",
        label="Left or Right",
        repeats=True,
    )
    def nudge(self, chord: str) -> None:
        self.row.nudge(1 if chord.endswith("right") else -1, chord[: chord.find("+") + 1])

    @key("enter", help="Type a value")
    def type_value(self, _: str) -> None:
        row = self.row
        if isinstance(row, ToggleRow):
            row.nudge(1, "")
        else:
            self.prompt.ask(row.name, row.text, row.enter, row.detail)

    @key(
        *(held + name for held in ("", "shift+") for name in ("backspace", "delete")),
        help="Back to the preset's value; with Shift, to the default",
        label="Backspace",
    )
    def reset(self, chord: str) -> None:
        self.row.reset(to_default=chord.startswith("shift+"))

    @key("ctrl+d", help="Let music, visitors or a wave drive it")
    def add_drive(self, _: str) -> None:
        show, name = self.app.show, self.row.name.partition(" ")[0]
        if name not in show.preset.settings:
            raise DimoError(f"Nothing can drive the {name}. Choose a setting's row.")
        if reason := why_not_drivable(show.preset.settings[name]):
            raise DimoError(reason)
        drive = Drive(name, "wave" if show.signals.music is None else "bass")
        self.row.send(set_drives, (*show.preset.drives, drive))
        self.choose([row.name for row in self.rows if isinstance(row, SignalRow) and row.driven == name][-1])

    @key("ctrl+k", "ctrl+shift+k", help="Give it to a MIDI knob; with Shift, take it back", label="Ctrl+K")
    def learn(self, chord: str) -> None:
        midi, row = self.app.midi, self.row
        if not midi:
            raise DimoError("Start dimo with --midi NAME to use a controller. `dimo doctor` lists them.")
        setting = row.name if isinstance(self.app.show.preset.settings.get(row.name), Number) else ""
        if chord == "ctrl+shift+k":
            midi.forget(setting)
            self.app.say(f"No knob moves {row.name}")
        elif midi.learning is None:
            midi.learning = setting
            knob = f"Turn a knob for {setting}, or hit" if setting else "Hit"
            self.app.say(f"{knob} a pad for {self.app.show.preset.name}. Ctrl+K again cancels.")
        else:
            midi.learning = None
            self.app.say("Cancelled")

    @key("escape", help="Close the panel", label="Esc")
    def shut(self, _: str) -> None:
        self.is_open = False

    def overlay(self) -> None:
        self.view.draw(self.rows, self.row, self.search)


def _drive_kinds(preset: Preset) -> list[tuple[str, bool]]:
    """All that decides which rows its drives have."""
    return [(drive.setting, drive.by == "wave") for drive in preset.drives]


def _types(chord: str) -> bool:
    return len(chord.removeprefix("shift+")) == 1 or chord == "space"


class PanelSwitch(Part):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    @key("tab", help="Tune the look")
    def toggle(self, _: str) -> None:
        self._panel.is_open = not self._panel.is_open
