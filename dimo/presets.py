"""A look: a scene and a value for each of its settings, read from TOML."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dimo import look, scenes
from dimo.errors import DimoError, nearest
from dimo.settings import File, Glsl, Setting, Whole, plain_name
from dimo.snippets import Snippet, read_snippet
from dimo.storage import home, parse_toml, read_text, shipped

DEFAULT_PRESET = "ribbons"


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

    def with_values(self, changes: Mapping[str, object], *, reread: bool = False) -> "Preset":
        """This look with some settings changed, all checked. `reread` takes its GLSL files from disk again."""
        changes = {plain_name(name): raw for name, raw in changes.items()}
        declared = [*scenes.find(self.scene).settings, *look.SETTINGS]
        settings: dict[str, Setting] = {}
        values: dict[str, Any] = {}
        snippets: dict[str, Snippet] = {}
        paths: dict[str, Path] = {}
        for setting in declared:
            name = setting.name
            settings[name] = setting
            values[name] = setting.parse(changes[name]) if name in changes else self._kept(setting)
            is_new = reread or values[name] != self.values.get(name)
            if isinstance(setting, Glsl) or (isinstance(setting, File) and values[name]):
                paths[name] = self.locate(setting, values[name]) if is_new else self.paths[name]
            if isinstance(setting, Glsl):
                function = setting.function
                snippets[function] = (
                    read_snippet(paths[name], function) if is_new else self.snippets[function]
                )
                at = declared.index(setting) + 1
                declared[at:at] = snippets[function].settings  # the loop takes these next
        for name in changes.keys() - settings.keys():
            raise DimoError(f"The {self.scene} scene has no setting {name!r:.60}. {_meant(name, settings)}")
        return replace(self, values=values, settings=settings, snippets=snippets, paths=paths)

    def _kept(self, setting: Setting) -> Any:
        """The present value, unless it now belongs to another GLSL file or was just that file's default."""
        before = self.settings.get(setting.name)
        if before is setting:
            return self.values[setting.name]
        if before and self.values[setting.name] != before.default:
            with suppress(DimoError):
                return setting.parse(self.values[setting.name])
        return setting.default

    def files(self, setting: File) -> dict[str, Path]:
        """The files that this setting can name without a path, by the name to give."""
        folders = [shipped("shaders") / setting.built_in] if isinstance(setting, Glsl) else []
        folders += [shipped("presets"), user_folder(), *([self.path.parent] if self.path else [])]
        return {
            (path.stem if isinstance(setting, Glsl) else path.name).lower(): path
            for folder in folders
            for path in sorted(folder.glob("*"))
            if path.suffix.lower() in setting.suffixes
        }

    def locate(self, setting: File, value: str) -> Path:
        """The file that `value` names: a path from the preset's folder or the working one, or a listed name."""
        for path in ([self.path.parent / value] if self.path else []) + [Path(value)]:
            with suppress(OSError):
                if path.suffix and path.is_file():
                    return path.absolute()
        listed = self.files(setting)
        if found := listed.get(value.lower().removesuffix(".glsl")):
            return found
        remedy = nearest(value, listed) if listed else ""
        raise DimoError(f"{setting.name}: there is no file {value!r:.80} beside the preset. {remedy}".strip())


def _meant(name: str, settings: Mapping[str, Setting]) -> str:
    same_key = [known for known in settings if known.partition(".")[2] == name.rpartition(".")[2]]
    return f"Did you mean {same_key[0]}?" if same_key else nearest(name, settings)


def user_folder() -> Path:
    return home() / "presets"


def listed_presets() -> dict[str, Path]:
    """Every preset by name, the default first. One of the user's hides a shipped one of the same name."""
    found = {DEFAULT_PRESET: Path()}
    for folder in (shipped("presets"), user_folder()):
        found |= {path.stem.lower(): path for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))}
    return found


def load_preset(name_or_path: str | Path = DEFAULT_PRESET) -> Preset:
    listed = listed_presets()
    path = listed.get(str(name_or_path).lower()) or Path(name_or_path)
    if not path.suffix and len(path.parts) <= 1:
        raise DimoError(f"There is no preset {str(name_or_path)!r:.60}. {nearest(path.name, listed)}")
    return parse_preset(read_text(path), path.absolute())


def parse_preset(text: str, path: Path) -> Preset:
    entries: dict[str, Any] = {}
    tables = parse_toml(text, path)
    try:
        for name, raw in _flatten(tables):
            if name in entries:
                raise DimoError(f"{name} is given twice. Remove one.")
            entries[name] = raw
        scene = scenes.find(str(entries.pop("scene", "swarm")))
        description = str(entries.pop("description", ""))
        count = entries.pop("count", None)
        if count is not None and scene.counts:
            count = Whole("count", None, "", (scene.counts.least, scene.counts.most)).parse(count)
        return Preset(path.stem, scene.name, description, count, path).with_values(entries)
    except DimoError as error:
        raise DimoError(f"{path}: {error}") from None


def _flatten(tables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for table, content in tables.items():
        if isinstance(content, dict):
            yield from ((plain_name(f"{table}.{key}"), raw) for key, raw in content.items())
        else:
            yield plain_name(table), content
