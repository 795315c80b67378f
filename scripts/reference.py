"""Writes docs/settings.md and docs/keys.md from the declarations: python scripts/reference.py"""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from dimo.parts.part import Part
from dimo.presets import look
from dimo.presets.discovery import find_scene, scene_names
from dimo.presets.snippets import read_snippet
from dimo.settings import Glsl, Setting

DOCS = Path(__file__).resolve().parent.parent / "docs"
MADE_BY = "`python scripts/reference.py` writes this page from the code."
SETTINGS_OPENING = f"""# Settings

A setting has one name: in a preset, in `--set`, on the panel and over [OSC](tuning.md#osc).
dimo lists each with its value, meaning, range and unit. {MADE_BY}

```sh
dimo settings          # every setting, with its default
dimo settings swarm    # one scene's, and the look, air, sound and words that all scenes share
dimo settings magnets  # a preset's values, with those of its force and palette
dimo settings --json
```"""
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


def names(settings: Iterable[Setting]) -> str:
    return ", ".join(f"`{setting.name}`" for setting in settings)


def built_ins(setting: Glsl) -> Iterator[str]:
    """`dimo settings` shows only the force and the palette that are in use."""
    for name, path in setting.built_ins().items():
        snippet = read_snippet(path, setting.function)
        opening = snippet.text.partition("\n")[0].removeprefix("// ")
        own = f" It has {names(snippet.settings)}." if snippet.settings else ""
        yield f"- [`{name}`](../shaders/{path.parent.name}/{path.name}): {opening}{own}"


def settings_page() -> str:
    settings = [*look.SETTINGS, *(each for name in scene_names() for each in find_scene(name).settings)]
    restarting = names(setting for setting in settings if setting.restarts)
    blocks = [SETTINGS_OPENING, f"A change to one of these starts its scene afresh: {restarting}."]
    for setting in settings:
        if isinstance(setting, Glsl):
            blocks += [
                f"## Built-in {setting.function}s",
                f"`{setting.name}` chooses one. Its file gives the defaults and ranges of its settings.",
                "\n".join(built_ins(setting)),
            ]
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
