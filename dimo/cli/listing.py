"""`dimo presets` and `dimo settings`: what there is."""

import json
import logging
from typing import Annotated

from typer import Argument

from dimo.cli import options
from dimo.errors import DimoError


def presets(as_json: options.AsJson = False) -> None:
    """List the presets, yours included."""
    from dimo.presets import listed_presets, load_preset

    rows = []
    for name in listed_presets():
        try:
            preset = load_preset(name)
        except DimoError as error:
            logging.warning("%s", error)
        else:
            rows.append({"name": name, "scene": preset.scene, "description": preset.description})
    if as_json:
        print(json.dumps(rows, indent=2))
    else:
        for row in rows:
            print("{name:16} {scene:11} {description}".format(**row))


def settings(scene: Annotated[str | None, Argument(help="Default: every scene.")] = None) -> None:
    """List a scene's settings."""
    from dimo import scenes
    from dimo.presets import Preset

    for name in [scene] if scene else scenes.names():
        for setting in Preset("", scenes.find(name).name).with_values({}).settings.values():
            print(f"{setting.name} = {setting.default}: {setting.help}")
