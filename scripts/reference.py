"""Writes docs/settings.md and docs/keys.md from the declarations: python scripts/reference.py"""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from dimo.parts.part import Part
from dimo.presets import air_settings, look, sound_settings
from dimo.presets.discovery import find_scene, scene_names
from dimo.presets.snippets import read_snippet
from dimo.presets.writing import toml_value
from dimo.settings import Glsl, Setting

DOCS = Path(__file__).resolve().parent.parent / "docs"
MADE_BY = "`python scripts/reference.py` writes this page from the code."
# Headings for the keys, by the start of a part's module or full name. Any other part gets its own name.
KEY_SECTIONS = {
    "In every window": ("dimo.ui.keys", "dimo.ui.help"),
    "The mouse": ("dimo.ui.pointer",),
    "Presets and tuning": ("dimo.ui.panel.keys", "dimo.ui.panel.panel.PanelSwitch"),
    "In the open panel": ("dimo.ui.panel",),
    "With a camera": ("dimo.ui.camera_view",),
    "In the gravity scene": (
        "dimo.scenes.gravity.parts.view_controls.ViewControls",
        "dimo.scenes.gravity.parts.instruments",
    ),
    "In `dimo play`": (
        "dimo.scenes.gravity.parts.playback",
        "dimo.scenes.gravity.parts.view_controls.MouseViewControls",
    ),
    "In `dimo calibrate`": ("dimo.ui.calibration",),
    "In `dimo exhibit`": ("dimo.exhibit",),
}


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    lines = [heads, ["---"] * len(heads), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def settings_table(settings: Iterable[Setting]) -> str:
    def row(setting: Setting) -> tuple[str, ...]:
        takes = f"{setting.takes} {getattr(setting, 'unit', '')}".strip().removeprefix("a number from ")
        takes = "a colour" if takes.startswith("a colour") else takes.removeprefix("one of ")
        note = ". A change starts the scene afresh" * setting.restarts
        return f"`{setting.name}`", f"`{toml_value(setting.default)}`", takes, setting.help + note

    return table(("Setting", "Default", "Takes", "Meaning"), map(row, settings))


def settings_sections(title: str, settings: Iterable[Setting]) -> Iterator[str]:
    yield from (f"## {title}", settings_table(settings))
    for setting in settings:
        for name, path in setting.built_ins().items() if isinstance(setting, Glsl) else ():
            snippet = read_snippet(path, setting.function)
            opening = snippet.text.partition("\n")[0]
            yield f"### {setting.function.title()} `{name}`"
            yield from (
                [opening.removeprefix("// ")] if opening.startswith("// ") and opening.endswith(".") else []
            )
            yield from [settings_table(snippet.settings)] if snippet.settings else []


def settings_page() -> str:
    blocks = [
        "# Settings",
        "A setting has one name: in a preset, in `--set`, on the panel and over OSC. "
        f"[Tuning](tuning.md) explains each of those. {MADE_BY}",
        *settings_sections("Every scene", (*look.SETTINGS, *look.WORDS)),
        *settings_sections("The air", air_settings.SETTINGS),
        *settings_sections("The sound", sound_settings.SETTINGS),
    ]
    for name in sorted(scene_names(), key=lambda name: name != "swarm"):
        blocks += settings_sections(f"Scene `{name}`", find_scene(name).settings)
    return "\n\n".join(blocks) + "\n"


def parts() -> dict[str, type[Part]]:
    """Every part that has keys, by its full name."""
    found = {}
    for package in map(importlib.import_module, ("dimo.ui", "dimo.exhibit", "dimo.scenes")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            members = {} if module.name.endswith("__main__") else vars(importlib.import_module(module.name))
            for kind in members.values():
                if isinstance(kind, type) and issubclass(kind, Part) and kind.help():
                    found[f"{kind.__module__}.{kind.__name__}"] = kind
    return dict(sorted(found.items()))


def keys_page() -> str:
    sections: dict[str, dict[str, str]] = {title: {} for title in KEY_SECTIONS}
    for name, part in parts().items():
        title = next(
            (title for title, starts in KEY_SECTIONS.items() if name.startswith(starts)), part.__name__
        )
        sections.setdefault(title, {}).update(part.help())
    blocks = ["# Keys", f"F1 lists the keys that work at that moment. {MADE_BY}"]
    for title, keys in sections.items():
        blocks += [f"## {title}", table(("Key", "Does"), keys.items())] if keys else []
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for name, page in (("settings.md", settings_page()), ("keys.md", keys_page())):
        (DOCS / name).write_text(page, encoding="utf-8", newline="\n")
        print(f"Wrote docs/{name}")
