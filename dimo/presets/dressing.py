"""What a venue puts on every preset: words, a logo, its own colours and a finish. A playlist carries it."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from dimo.errors import DimoError, nearest
from dimo.players import Rgb
from dimo.presets.preset import Preset, listed_playlists, listed_presets
from dimo.settings import (
    Choice,
    Colour,
    File,
    Number,
    Parsed,
    Table,
    Text,
    declared,
    lift_strays,
    parse_list,
    plain_name,
)
from dimo.system.slips import BACKSLASHES
from dimo.system.storage import parse_toml, read_text

MOST_COLOURS = 6  # as in lib/venue_colours.glsl
MOST_WORDINGS = 2000
OTHERS = "others"
WORDED = ("invitation", "invitation_for_bodies", "hints", "captions")
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
# The rest of a playlist, which says what plays and when.
PROGRAMME = ("presets", "preset", "hours", "seconds", "transition", "wait", "shuffle", "description")

Wording = Mapping[str, str | bool]  # by preset, or for the OTHERS: text, or whether the preset's own shows


def _wording(raw: object) -> Wording:
    table = raw if isinstance(raw, dict) else {OTHERS: raw}
    if len(table) > MOST_WORDINGS:
        raise DimoError(f"it may name at most {MOST_WORDINGS} presets.")
    return {_preset_key(str(name)): _line(name, line) for name, line in table.items()}


def _preset_key(name: str) -> str:
    return plain_name(re.sub(r"(?i)\.(toml|png)$", "", name.replace("\\", "/").rpartition("/")[2]))


def _line(name: str, raw: object) -> str | bool:
    if isinstance(raw, dict) and raw.keys() <= {"toml", "png"} and raw:  # mine.toml = "...", with no quotes
        return _line(name, *list(raw.values())[:1])
    if not isinstance(raw, str | bool):
        raise DimoError(f"give true, false or words in quotes, not {raw!r:.60}.")
    switches = {"true": True, "on": True, "false": False, "off": False}
    return switches[word] if (word := str(raw).lower()) in switches else Text(name, "", "").parse(raw)


def _colours(raw: object) -> tuple[Rgb, ...]:
    if isinstance(raw, str):
        raw = re.findall(r"rgb\(.*?\)|[^\s,;]+", raw)
    elif isinstance(raw, list | tuple) and raw and not isinstance(raw[0], str | list | tuple):
        raw = [raw]
    return parse_list(raw, Colour("each", None, "").parse, 0, MOST_COLOURS)


class Place(Choice):
    def parse(self, raw: object) -> str:
        words = re.sub("centre|center", "middle", plain_name(str(raw))).split("_")
        known = (option for option in self.options if {*option.split("_"), "middle"} == {*words, "middle"})
        return next(known, None) or super().parse(raw)


@dataclass(frozen=True)
class Dressing(Table):
    hints: Wording = declared(Parsed("hints", False, "Shown when someone steps up", _wording))
    captions: Wording = declared(Parsed("captions", False, "What a preset shows", _wording))
    invitation: str = declared(Text("invitation", "", "A line shown while nobody plays"))
    invitation_for_bodies: str = declared(
        Text("invitation_for_bodies", "", "Shown in its place while the camera follows bodies")
    )
    font: str = declared(File("font", "", "A font file for the words"))
    words_place: str = declared(
        Place("words_place", "bottom", "Where the words are", ("bottom", "top", "middle", *CORNERS))
    )
    words_size: float = declared(Number("words_size", 1.0, "How large they are", (0.4, 3)))
    logo: str = declared(File("logo", "", "A PNG or JPEG file"))
    logo_place: str = declared(Place("logo_place", "top_right", "Its corner", CORNERS))
    logo_size: float = declared(Number("logo_size", 1.0, "How large it is", (0.2, 4)))
    colours: tuple[Rgb, ...] = declared(Parsed("colours", (), "The venue's own colours", _colours))
    finish: str = declared(
        Choice("finish", "own", "Each preset's own finish, or one for all", ("own", "light", "paper"))
    )

    def hint_for(self, preset: Preset) -> str:
        return _worded(self.hints, preset, "words.hint")

    def caption_for(self, preset: Preset) -> str:
        return _worded(self.captions, preset, "words.caption")

    def is_on_paper(self, preset: Preset) -> bool:
        if self.finish == "paper" and preset.values["look.suits_paper"]:
            return True
        return self.finish != "light" and preset.values["look.finish"] == "paper"

    def suits(self, preset: Preset) -> bool:
        return self.finish != "paper" or self.is_on_paper(preset)

    @property
    def has_stamps(self) -> bool:
        """Whether it may put words or a logo on the picture."""
        is_silent = self.hints == self.captions == {OTHERS: False}
        return bool(self.logo or self.lines or not is_silent)

    def lines_of(self, key: str) -> list[str]:
        """The words that one of the WORDED keys gives."""
        given = getattr(self, key)
        lines = given.values() if isinstance(given, dict) else [given]
        return [line for line in lines if isinstance(line, str) and line.strip()]

    @property
    def lines(self) -> list[str]:
        return [line for key in WORDED for line in self.lines_of(key)]


KEYS = tuple(each.name for each in fields(Dressing))


def _worded(wording: Wording, preset: Preset, setting: str) -> str:
    names = (_preset_key(preset.path.name) if preset.path else "", plain_name(preset.name), OTHERS)
    line = next((wording[name] for name in names if name in wording), True)
    return preset.values[setting] if line is True else line or ""


def parse_dressing(table: dict[str, Any], folder: Path, own_presets: Iterable[str]) -> Dressing:
    """From a playlist's keys. Its files are looked for in `folder` first."""
    dressing = Dressing.parse(table, PROGRAMME)
    for key in ("hints", "captions"):
        if names := getattr(dressing, key).keys() - {OTHERS}:
            _check_names(key, names, {*map(_preset_key, (*listed_presets(), *own_presets))})
    font, logo = _beside(folder, dressing.font), _beside(folder, dressing.logo)
    # A font's bare name may be that of an installed one.
    return dressing.with_changes(font=font if os.path.isfile(font) else dressing.font, logo=logo)  # noqa: PTH113


def playlist_tables(text: str, path: Path) -> dict[str, Any]:
    tables = {plain_name(key): raw for key, raw in parse_toml(text, path).items()}
    try:
        lift_strays(tables, "hours", (*KEYS, *PROGRAMME))
    except DimoError as error:
        raise DimoError(f"{path}: {error}") from None
    return tables


def load_dressing(playlist: str | os.PathLike) -> Dressing:
    """From a playlist, by its name or path. The file need not list any presets."""
    listed = listed_playlists()
    path = listed.get(str(playlist).lower()) or Path(playlist).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113
        raise DimoError(f"There is no playlist {str(playlist)!r:.200}. {nearest(str(playlist), listed)}")
    tables = playlist_tables(read_text(path), path)
    entries = tables.get("presets", tables.get("preset"))
    names = [
        str(name)
        for entry in (entries if isinstance(entries, list) else ())
        for name in (entry.values() if isinstance(entry, dict) else [entry])
    ]
    worn = {key: raw for key, raw in tables.items() if key not in PROGRAMME}
    try:
        return parse_dressing(worn, path.absolute().parent, names)
    except DimoError as error:
        raise DimoError(f"{path}: {error}") from None


def _check_names(key: str, names: Iterable[str], known: set[str]) -> None:
    for name in sorted({*names} - known):
        is_key = name in KEYS or name in PROGRAMME
        remedy = "Move that line above the first [table]." if is_key else nearest(name, sorted(known))
        raise DimoError(f"[{key}] names {name!r:.60}, which is no preset. {remedy}")


def _beside(folder: Path, name: str) -> str:
    if re.search("[\b\t\n\f\r]", name):  # as "C:\temp\new.png" has
        raise DimoError(f"There is no file {name!r:.80}. {BACKSLASHES}")
    written = os.path.expanduser(name.strip().replace("\\", "/"))  # noqa: PTH111
    return str(folder / written) if written else ""
