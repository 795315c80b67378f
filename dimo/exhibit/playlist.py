"""A playlist: which presets, for how long, and in which hours."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dimo.errors import DimoError, nearest
from dimo.exhibit.hours import Hours, parse_hours
from dimo.presets import find_preset, listed_presets
from dimo.presets.dressing import KEYS, Dressing, parse_dressing, playlist_tables
from dimo.presets.preset import listed_playlists
from dimo.settings import Number, Text, Toggle, parse_table, plain_name
from dimo.system.storage import read_text, shipped

DEFAULT_PLAYLIST = "default"
MOST_ENTRIES = 1000
WEEK = 7 * 24 * 3600

TIMING = (
    Number("seconds", 120.0, "How long a preset stays", (1, WEEK)),
    Number("transition", 4.0, "How long the change to it takes", (0, 600)),
    Number("wait", 180.0, "How much longer it may stay while people are playing", (0, WEEK)),
)
GENERAL = (
    Toggle("shuffle", False, "Each round in a new order"),
    Text("description", "", "For whoever reads the file"),
)


@dataclass(frozen=True)
class Entry:
    preset: str  # a name or a path
    seconds: float = TIMING[0].default
    transition: float = TIMING[1].default
    wait: float = TIMING[2].default


@dataclass(frozen=True)
class Playlist:
    entries: tuple[Entry, ...]
    shuffle: bool = False
    dressing: Dressing = field(default_factory=Dressing)
    description: str = ""
    hours: Hours = field(default_factory=Hours)
    path: Path | None = None
    text: str = field(default="", repr=False, compare=False)  # the TOML that it was read from

    def as_stand_in(self, keeps_hours: bool = False) -> str:
        """For a message about the playlist that should have played."""
        is_own = self.path and not self.path.is_relative_to(shipped("presets"))
        name = self.path if is_own else "dimo's own default playlist"
        if keeps_hours:
            return f"Only its hours are used: {name} plays instead."
        hours = "in its own opening hours" if self.hours.days else "at all hours"
        return f"None of it is used: {name} plays instead, {hours}."


def find_target(target: str | None) -> Path:
    """The file of the playlist or preset that a name or path stands for."""
    name, playlists = target or DEFAULT_PLAYLIST, listed_playlists()
    path = playlists.get(name.lower()) or find_preset(name)
    if not path or not os.path.isfile(path):  # noqa: PTH113
        remedy = "Check the path." if path else nearest(name, sorted(playlists | listed_presets()))
        raise DimoError(f"There is no playlist or preset {name!r:.200}. {remedy}")
    return path.absolute()


def load_playlist(path: Path) -> Playlist:
    """A preset's file, or a screenshot, is a playlist of one."""
    if path.suffix.lower() == ".png":
        return Playlist((Entry(str(path)),), path=path)
    return parse_playlist(read_text(path), path)


def parse_playlist(text: str, path: Path) -> Playlist:
    if not text.strip():
        raise DimoError(f'{path} is empty. A playlist needs a line such as presets = ["ribbons"].')
    tables = playlist_tables(text, path)
    own_keys = {"presets", "preset", "hours", "shuffle", "seconds", "invitation", "logo", "hints", "captions"}
    if not own_keys & tables.keys() and path.parent.name != "playlists":
        return Playlist((Entry(str(path)),), path=path)
    try:
        return replace(_parse(tables, path), text=text)
    except DimoError as error:
        raise DimoError(f"{path}: {error}") from None


def hours_of(path: Path) -> Hours | None:
    """The opening hours of a playlist whose mistake lies elsewhere."""
    with suppress(DimoError):
        if raw := playlist_tables(read_text(path), path).get("hours"):
            return parse_hours(raw)
    return None


def _parse(tables: dict[str, Any], path: Path) -> Playlist:
    listed = tables.pop("presets" if "presets" in tables else "preset", None)
    hours = parse_hours(tables.pop("hours", {}))
    worn = {key: tables.pop(key) for key in KEYS if key in tables}
    values = parse_table(tables, (*TIMING, *GENERAL), ("presets", "hours", *KEYS))
    if not isinstance(listed, list) or not 0 < len(listed) <= MOST_ENTRIES:
        raise DimoError(
            f'it must list from 1 to {MOST_ENTRIES} presets, above any [table]: presets = ["ribbons"].'
        )
    timing = {setting.name: values.pop(setting.name) for setting in TIMING if setting.name in values}
    entries = tuple(_entry(raw, timing, path) for raw in listed)
    dressing = parse_dressing(worn, path.parent, (entry.preset for entry in entries))
    return Playlist(entries, dressing=dressing, hours=hours, path=path, **values)


def _entry(raw: object, timing: dict[str, Any], path: Path) -> Entry:
    table = {plain_name(key): each for key, each in raw.items()} if isinstance(raw, dict) else {"name": raw}
    name = table.pop("name" if "name" in table else "preset", None)
    if not isinstance(name, str) or not name.strip():
        raise DimoError(
            f'{raw!r:.60} names no preset. Write "ribbons" or {{ name = "ribbons", seconds = 60 }}.'
        )
    return Entry(_beside(path, name.strip()), **timing | parse_table(table, TIMING, ("name",)))


def _beside(playlist: Path, name: str) -> str:
    """The path of a file beside the playlist, if there is one of this name. Otherwise the name."""
    for path in (playlist.parent / name, playlist.parent / f"{name}.toml"):
        if name and path != playlist and os.path.isfile(path):  # noqa: PTH113
            return str(path)
    return name
