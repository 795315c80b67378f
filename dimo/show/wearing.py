"""Finds out whether this machine has what a dressing needs: its logo, and fonts for its words."""

from collections.abc import Iterator
from pathlib import Path

from dimo.errors import DimoError
from dimo.presets.dressing import WORDED, Dressing


def check_dressing(dressing: Dressing) -> None:
    for _, error in _faults(dressing):
        raise error


def wearable(dressing: Dressing) -> tuple[Dressing, dict[str, DimoError]]:
    """The dressing without the keys that cannot be shown, and the reason for each."""
    errors = dict(_faults(dressing))
    return dressing.with_changes(**{key: getattr(Dressing, key) for key in errors}), errors


def _faults(dressing: Dressing) -> Iterator[tuple[str, DimoError]]:
    font = dressing.font
    for key in ("logo", "font", *WORDED):
        try:
            _try_out(dressing, key, font)
        except DimoError as error:
            font = "" if key == "font" else font
            yield key, error


def _try_out(dressing: Dressing, key: str, font: str) -> None:
    if key == "logo" and dressing.logo:
        from dimo.render.logo import read_logo  # Pillow is slow to import

        read_logo(Path(dressing.logo))
    elif lines := dressing.lines_of(key) if key in WORDED else [" "] * bool(key == "font" and font):
        from dimo.render.lettering import Typeface

        Typeface(font, dressing.lines).check("\n".join(lines))
