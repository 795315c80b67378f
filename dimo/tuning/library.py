"""The listed presets, in the order of their keys."""

import re
from contextlib import suppress
from pathlib import Path

from dimo.errors import DimoError
from dimo.presets import DEFAULT_SCENE, listed_presets, user_folder
from dimo.storage import read_text

DIGITS = "1234567890"


def scene_of(path: Path) -> str:
    """From a glance at the file, which spares importing every scene."""
    with suppress(DimoError):
        if found := re.search(r"""(?im)^\s*scene\s*=\s*["']([\w -]+)""", read_text(path)):
            return found[1].lower()
    return DEFAULT_SCENE


def ordered_presets() -> dict[str, Path]:
    """dimo's own, scene by scene from the default one, and then the user's."""

    def place(path: Path) -> tuple[bool, bool, str]:
        scene = "" if is_yours(path) else scene_of(path)
        return is_yours(path), scene != DEFAULT_SCENE, scene

    return dict(sorted(listed_presets().items(), key=lambda entry: place(entry[1])))


def is_yours(path: Path) -> bool:
    return path.parent == user_folder()


def preset_keys(presets: dict[str, Path]) -> dict[str, str]:
    """Names by chord: digits for the first ten, and Shift with digits for the user's first ten."""
    yours = [name for name, path in presets.items() if is_yours(path)]
    shifted = (f"shift+{digit}" for digit in DIGITS)
    return dict(zip(DIGITS, presets, strict=False)) | dict(zip(shifted, yours, strict=False))
