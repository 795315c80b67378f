"""A look: a scene and a value for each of its settings, read from TOML."""

import logging
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from typing import Any

from dimo.errors import DimoError, nearest
from dimo.presets import air_settings, look, sound_settings
from dimo.presets.counts import parse_count
from dimo.presets.discovery import find_scene
from dimo.presets.drives import Drive, is_drive_key, parse_drives
from dimo.presets.png_notes import Files, read_notes, unpack
from dimo.presets.snippets import Snippet, read_snippet
from dimo.settings import File, Glsl, Number, Setting, SettingError, Whole, plain_name
from dimo.system.slips import BACKSLASHES
from dimo.system.storage import home, parse_toml, read_text, shipped, toml_files

DEFAULT_PRESET = "ribbons"
DEFAULT_SCENE = "swarm"
HEADINGS = ("version", "scene", "description", "count")  # the keys that stand above the tables
OTHER_FILES = {  # what is given in a preset's place, and where it belongs
    (".glsl",): "Use it with --set swarm.force=FILE or --set look.palette=FILE.",
    (".jpg", ".jpeg"): "To shape the swarm like it, use: words --set swarm.picture=FILE",
    (".mp4", ".mov", ".mkv", ".avi", ".webm", ".gif"): "To play with the batons in it, use --camera FILE.",
    (".otj",): "Replay it with `dimo play`.",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preset:
    """Never changes: `with_values` makes a new one."""

    name: str
    scene: str
    description: str = ""
    count: int | None = None  # the most particles that `auto` gives it
    path: Path | None = None
    values: Mapping[str, Any] = field(default_factory=dict)  # one for every setting
    settings: Mapping[str, Setting] = field(default_factory=dict, repr=False)  # in the panel's order
    snippets: Mapping[str, Snippet] = field(default_factory=dict, repr=False)  # by function
    paths: Mapping[str, Path] = field(default_factory=dict, repr=False)  # of the files that settings name
    text: str = field(default="", repr=False)  # the TOML that it was read from, comments and all
    given: Mapping[str, Any] = field(default_factory=dict, repr=False)  # the values in that text
    drives: tuple[Drive, ...] = ()
    given_drives: tuple[Drive, ...] = field(default=(), repr=False)  # those in that text

    @property
    def counts(self) -> Any:
        """Its scene's `Counts`, or None if that has no particles."""
        return find_scene(self.scene).counts

    def with_values(self, changes: Mapping[str, object], *, reread: bool = False) -> "Preset":
        """This look with some settings changed, all checked. `reread` takes its files from disk again."""
        changes = {plain_name(name): raw for name, raw in changes.items()}
        shared = (*air_settings.SETTINGS, *look.SETTINGS, *sound_settings.SETTINGS, *look.WORDS)
        waiting = [*find_scene(self.scene).settings, *shared][::-1]
        settings: dict[str, Setting] = {}
        values: dict[str, Any] = {}
        snippets: dict[str, Snippet] = {}
        paths: dict[str, Path] = {}
        while waiting:
            setting = waiting.pop()
            name = setting.name
            settings[name] = setting
            values[name] = setting.parse(changes[name]) if name in changes else self._kept(setting)
            if isinstance(setting, Glsl) or (isinstance(setting, File) and values[name]):
                is_new = values[name] != self.values.get(name)
                paths[name] = self.locate(setting, values[name]) if is_new else self.paths[name]
                if isinstance(setting, Glsl):
                    function = setting.function
                    snippets[function] = (
                        read_snippet(paths[name], function) if is_new or reread else self.snippets[function]
                    )
                    waiting += snippets[function].settings[::-1]
                elif is_new or reread:
                    try:
                        setting.check(paths[name])
                    except DimoError as error:
                        raise SettingError(name, str(error)) from None
        for name in changes:
            if name not in settings:
                raise SettingError(name, _no_such_setting(name, self.scene, settings, snippets))
        # A drive goes with the GLSL file whose setting it moved.
        drives = tuple(drive for drive in self.drives if isinstance(settings.get(drive.setting), Number))
        return replace(self, values=values, settings=settings, snippets=snippets, paths=paths, drives=drives)

    def with_drives(self, drives: object) -> "Preset":
        """This look with these drives in place of its own, all checked."""
        return replace(self, drives=parse_drives(drives, self.settings))

    def _kept(self, setting: Setting) -> Any:
        """The present value, unless it now belongs to another GLSL file or was just that file's default."""
        before = self.settings.get(setting.name)
        if before is setting:
            return self.values[setting.name]
        if before and self.values[setting.name] != before.default:
            with suppress(DimoError):
                return setting.parse(self.values[setting.name])
        return setting.default

    def saved_value(self, name: str) -> Any:
        """What the setting is in the preset's file."""
        return self.given.get(name, self.settings[name].default)

    @property
    def changes(self) -> dict[str, Any]:
        """The values that differ from the preset's file."""
        return {name: value for name, value in self.values.items() if value != self.saved_value(name)}

    def files(self, setting: File) -> dict[str, Path]:
        """The files that this setting can name without a path. A built-in one goes by its stem alone."""
        folders = [shipped("presets"), user_folder(), *([self.path.parent] if self.path else [])]
        own = {
            path.name.lower(): path
            for folder in folders
            for path in sorted(folder.glob("*"))
            if path.suffix.lower() in setting.suffixes
        }
        return setting.built_ins() | own

    def locate(self, setting: File, value: str) -> Path:
        """A built-in file, or else a path from the preset's or the working folder, or else a listed name."""
        word = value.strip().lower()
        if built_in := setting.built_ins().get(word):
            return built_in
        written = value.strip().replace("\\", "/")  # a preset from Windows opens anywhere
        with suppress(OSError, RuntimeError):
            for folder in [*([self.path.parent] if self.path else []), Path()]:
                if (path := folder / Path(written).expanduser()).suffix and path.is_file():
                    return path.absolute()
        listed = self.files(setting)
        if found := listed.get(word) or listed.get(f"{word}.glsl") or listed.get(word.removesuffix(".glsl")):
            return found
        remedy = nearest(value, listed) if listed else ""
        if re.search("[\b\t\n\f\r]", value):  # as "C:\temp\new.png" has
            remedy = BACKSLASHES
        message = f"{setting.name}: there is no file {value!r:.80} beside the preset. {remedy}"
        raise SettingError(setting.name, message.strip())

    def value_for(self, setting: File, path: Path) -> str:
        """The shortest value that names this file."""
        for value in (path.stem, path.name) if path in setting.built_ins().values() else (path.name,):
            with suppress(DimoError):
                if self.locate(setting, value) == path:
                    return value
        return str(path)


def _no_such_setting(
    name: str, scene: str, settings: Mapping[str, Setting], snippets: Mapping[str, Snippet]
) -> str:
    table, _, key = name.rpartition(".")
    same_key = [known for known in settings if known.partition(".")[2] == key]
    if snippet := snippets.get(table):
        known = [setting.name for setting in snippet.settings]
        remedy = nearest(name, known) if known else "Remove it."
        return f"There is no setting {name!r:.60}: {snippet.path.name} has no such uniform. {remedy}"
    if same_key:
        remedy = f"Did you mean {same_key[0]}?"
    else:
        # The keys alone are compared first, or a long table name would make every one of them seem near.
        by_key = {known.partition(".")[2]: known for known in reversed(list(settings))}
        by_key |= {known.partition(".")[2]: known for known in settings if known.startswith(f"{table}.")}
        by_key |= {} if table else {heading: heading for heading in HEADINGS}
        close = get_close_matches(key[:200], by_key, n=1)
        remedy = f"Did you mean {by_key[close[0]]}?" if close else f"`dimo settings {scene}` lists them."
    if table and key in HEADINGS:
        remedy = f"Move {key} above the first [table]."
    elif name in HEADINGS:  # from --set, since a file's own are taken out first
        remedy = "Use --count." if name == "count" else "Only a preset's file can give it."
    elif name == "presets":
        remedy = "A playlist is played by `dimo exhibit`."
    return f"The {scene} scene has no setting {name!r:.60}. {remedy}"


def user_folder() -> Path:
    return home() / "presets"


def listed_presets() -> dict[str, Path]:
    """Every preset by name, the default first. One of the user's hides a shipped one of the same name."""
    return {DEFAULT_PRESET: Path()} | toml_files(shipped("presets"), user_folder())


def listed_playlists() -> dict[str, Path]:
    """By name. One of the user's hides a shipped one of the same name."""
    return toml_files(shipped("presets") / "playlists", home() / "playlists")


def find_preset(name_or_path: str | Path) -> Path | None:
    """The file that a name or path stands for. None for a bare word that stands for none."""
    listed, word, path = listed_presets(), str(name_or_path).lower(), Path(name_or_path)
    if word in listed:
        return listed[word]
    is_path = bool(path.suffix) or len(path.parts) > 1
    if is_path and os.path.exists(path):  # noqa: PTH110, for Path.exists raises on a name that is too long
        return path
    loosely = {plain_name(name): file for name, file in listed.items()}  # "Black Hole" is black-hole
    if found := listed.get(word.removesuffix(".toml")) or loosely.get(plain_name(word.removesuffix(".toml"))):
        return found
    if os.path.isfile(with_suffix := f"{name_or_path}.toml"):  # noqa: PTH113
        return Path(with_suffix)
    return path if is_path else None


def load_preset(name_or_path: str | Path = DEFAULT_PRESET) -> Preset:
    """A listed preset, a TOML file, or the look that one of dimo's PNG files carries."""
    path = find_preset(name_or_path)
    if not path:
        raise DimoError(
            f"There is no preset {str(name_or_path)!r:.60}. {nearest(str(name_or_path), listed_presets())}"
        )
    suffix = path.suffix.lower()
    if suffix == ".png":
        name, text, files = read_notes(path.absolute())
        return replace(parse_preset(text, path.absolute(), files), name=name)
    for suffixes, remedy in OTHER_FILES.items():
        if suffix in suffixes:
            raise DimoError(f"{path} is not a preset, which is a .toml file or a .png from dimo. {remedy}")
    return parse_preset(read_text(path), path.absolute())


def parse_preset(text: str, path: Path, carried: Files | None = None) -> Preset:
    """A look that comes with `carried` files, as one in a PNG does, reads no others."""
    if not text.strip():
        raise DimoError(f'{path} is empty. A preset starts with the line scene = "{DEFAULT_SCENE}".')
    entries: dict[str, Any] = {}
    tables = parse_toml(text, path)
    drives = tables.pop(next(filter(is_drive_key, tables), "drive"), ())
    try:
        for name, raw in _flatten(tables):
            if name in entries:
                raise SettingError(name, f"{name} is given twice. Remove one.")
            entries[name] = raw
        scene = find_scene(unicodedata.normalize("NFKC", str(entries.pop("scene", DEFAULT_SCENE))))
        description = " ".join(str(entries.pop("description", "")).split())
        count = _read_count(entries.pop("count", "auto"), scene.counts)
        entries = dict(sorted(entries.items(), key=_order_of_blame))
        if carried is not None:
            for setting in (*scene.settings, *look.SETTINGS):
                if isinstance(setting, File) and (setting.name in entries or setting.name in carried):
                    entries[setting.name] = _carried_value(setting, entries.get(setting.name), carried)
        preset = Preset(path.stem, scene.name, description, count, path).with_values(entries)
        preset = preset.with_drives(drives)
    except DimoError as error:
        line = _line_of(error.name, text) if isinstance(error, SettingError) else None
        raise DimoError(f"{path}:{line}: {error}" if line else f"{path}: {error}") from None
    given = {name: preset.values[name] for name in entries}
    return replace(preset, text=text, given=given, given_drives=preset.drives)


def _carried_value(setting: File, raw: object, carried: Files) -> str:
    """Names the unpacked file, a built-in one, or none."""
    if setting.name in carried:
        path = unpack(*carried[setting.name])
        try:
            if not isinstance(setting, Glsl):
                setting.check(path)
        except DimoError:  # a look that does not use its font may hold anything as one
            log.warning("%s is left out, since the PNG's %s is not such a file.", setting.name, path.name)
            return ""
        return str(path)
    value = setting.parse(raw)
    if (stem := PureWindowsPath(value.strip()).stem.lower()) in setting.built_ins():
        return stem
    if value or isinstance(setting, Glsl):
        raise SettingError(
            setting.name,
            f"{setting.name} names {value!r:.80}, which the PNG does not carry. "
            "A look in a PNG reads no other files, so ask for a new screenshot.",
        )
    return value


def _order_of_blame(entry: tuple[str, Any]) -> tuple[bool, bool]:
    """Being a playlist, or a misspelt `scene`, is the cause of every other unknown key, so it comes first."""
    return entry[0] != "presets", "." in entry[0]


def _read_count(raw: object, counts: Any) -> int | None:
    if not counts or str(raw).strip().lower() == "auto":
        return None
    return Whole("count", None, "", (counts.least, counts.most)).parse(parse_count(raw))


def _flatten(tables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for table, content in tables.items():
        if isinstance(content, dict):
            yield from ((plain_name(f"{table}.{key}"), raw) for key, raw in content.items())
        else:
            yield plain_name(table), content


def _line_of(name: str, text: str) -> int | None:
    table, drives = "", 0
    for number, line in enumerate(re.sub(r"[\"' \t]", "", text).split("\n"), 1):
        if heading := re.match(r"\[\[?([\w-]+)\]", line):
            table = f"{heading[1]}."
            if is_drive_key(heading[1]):
                table = f"drive[{(drives := drives + 1)}]."
                if table == f"{name}.":
                    return number
        elif "=" in line and plain_name(table + line.partition("=")[0]) == name:
            return number
    return None
