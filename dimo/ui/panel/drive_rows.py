"""The rows of a drive, which stand under the setting that it moves."""

from typing import Any

from dimo.control.commands.tuning import set_drives
from dimo.errors import DimoError
from dimo.presets.drives import AMOUNT, BY, MUSIC, SECONDS
from dimo.settings import Setting
from dimo.ui.app import App
from dimo.ui.panel.row import Row
from dimo.ui.panel.rows import NumberRow


class DriveRow(Row):
    """One key of the preset's drive at `place`."""

    is_inset, is_changed = True, False

    def __init__(self, app: App, setting: Setting, place: int) -> None:
        super().__init__(app, setting)
        self.place, self.driven = place, app.show.preset.drives[place].setting
        self.name = f"{self.driven} drive {place + 1} {setting.name}"
        self.label = "driven by" if setting is BY else setting.name

    @property
    def value(self) -> Any:
        return getattr(self.app.show.preset.drives[self.place], self.setting.name)

    def enter(self, text: Any) -> None:
        self.slide(text)

    def slide(self, value: object) -> None:
        drives = list(self.app.show.preset.drives)
        if self.driven not in (drive.setting for drive in drives[self.place :][:1]):
            raise DimoError("The look has changed meanwhile, and no longer has this drive.")
        drives[self.place] = drives[self.place].with_changes(**{self.setting.name: value})
        self.send(set_drives, drives, self.name)

    def reset(self, to_default: bool) -> None:
        self.enter(self.setting.default)


class DriveNumberRow(DriveRow, NumberRow):
    pass


class SignalRow(DriveRow):
    keys = "Left, Right choose    Delete removes the drive"

    def options(self) -> dict[str, str]:
        notes = dict.fromkeys(MUSIC, "needs --listen") if self.app.show.signals.music is None else {}
        return {name: notes.get(name, "") for name in BY.options}

    def reset(self, to_default: bool) -> None:
        drives = self.app.show.preset.drives
        self.send(set_drives, drives[: self.place] + drives[self.place + 1 :])


def drive_rows(app: App, setting: str) -> list[Row]:
    rows: list[Row] = []
    for place, drive in enumerate(app.show.preset.drives):
        if drive.setting == setting:
            rows += SignalRow(app, BY, place), DriveNumberRow(app, AMOUNT, place)
            rows += [DriveNumberRow(app, SECONDS, place)] if drive.by == "wave" else []
    return rows
