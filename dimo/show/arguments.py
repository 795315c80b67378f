"""Checks what a program hands to a Show, so that a mistake is a DimoError and changes nothing."""

import math
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from typing import Any

import numpy as np

from dimo.errors import DimoError, nearest
from dimo.players import Bodies
from dimo.presets.dressing import Dressing, load_dressing
from dimo.presets.drives import MUSIC
from dimo.settings import plain_name

LONGEST_SIDE = 8192  # of a silhouette or a flow


def check(what: str, value: object, kind: Any, in_words: str) -> None:
    if not isinstance(value, kind):
        raise DimoError(f"{what} must be {in_words}, not {value!r:.80}.")


def number(what: str, value: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        return float(+value)  # which refuses text
    raise DimoError(f"{what} must be a number, not {value!r:.80}.")


def whole(what: str, value: Any) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        return int(value)
    raise DimoError(f"{what} must be a whole number, not {value!r:.80}.")


def frame_seconds(value: Any) -> float:
    if not (seconds := number("A frame's length in seconds, which comes before its players,", value)) >= 0:
        raise DimoError(f"A frame cannot last {seconds} seconds: time only runs forward.")
    return seconds


def size(value: Any) -> tuple[int, int]:
    with suppress(TypeError, ValueError, OverflowError):
        width, height = map(int, () if isinstance(value, str) else value)
        if min(width, height) > 0:
            return width, height
    raise DimoError(f"A size of {value!r:.40} does not fit. Give a width and a height, such as (1280, 720).")


def flip(value: Any) -> tuple[bool, bool]:
    with suppress(TypeError, ValueError):
        across, down = (float(side) != 0 for side in value)
        return across, down
    raise DimoError(f"flip must be a pair such as (True, False), not {value!r:.40}.")


def music(value: Any) -> dict[str, float]:
    check("Music", value, Mapping, 'signals by name, as in {"bass": 0.8}')
    levels = dict.fromkeys(MUSIC, 0.0)
    for name, raw in value.items():
        if name not in levels:
            raise DimoError(f"Music has no signal {name!r:.60}. {nearest(str(name), MUSIC)}")
        if math.isnan(level := number(name, raw)):
            raise DimoError(f"{name} must be a number from 0 to 1, not nan.")
        levels[name] = min(max(level, 0.0), 1.0)
    return levels


def changes(value: Any) -> Mapping[str, object]:
    if isinstance(value, Mapping) and all(isinstance(name, str) for name in value):
        return value
    raise DimoError(f'Give settings by name, as in {{"look.bloom": 0.2}}, not as {value!r:.80}.')


def dressing(playlist: Any, keys: dict[str, object]) -> Dressing:
    check("A playlist", playlist, str | PathLike | Dressing | None, "a name or a path")
    worn = load_dressing(playlist) if isinstance(playlist, str | PathLike) else playlist or Dressing()
    given = {plain_name(key): raw for key, raw in keys.items() if raw is not None}
    return Dressing.parse(vars(worn) | given) if given else worn


def bodies(value: Any) -> Bodies | None:
    """A copy in 32-bit floats, so that the caller may fill its arrays again."""
    if value is None:
        return None
    check("bodies", value, Bodies, "a dimo.Bodies(silhouette, flow)")
    silhouette = _grid("A silhouette", value.silhouette, ())
    if not -0.01 <= silhouette.min() <= silhouette.max() <= 1.01:
        raise DimoError("A silhouette's values run from 0 to 1. Divide a picture's bytes by 255.")
    return Bodies(silhouette, None if value.flow is None else _grid("A flow", value.flow, (2,)))


def _grid(what: str, value: Any, cell: tuple[int, ...]) -> np.ndarray:
    wanted = f"{what} must be an array of numbers with the shape (rows, columns{', 2' * len(cell)})"
    try:
        grid = np.asarray(value)
    except (TypeError, ValueError):
        raise DimoError(f"{wanted}, not {value!r:.80}.") from None
    if grid.dtype.kind not in "biuf" or grid.ndim < 2 or grid.shape[2:] != cell or not grid.size:
        raise DimoError(f"{wanted}, not {grid.dtype} with the shape {grid.shape}.")
    if max(grid.shape) > LONGEST_SIDE:
        raise DimoError(f"{what} may have up to {LONGEST_SIDE} cells a side, not {grid.shape}. Shrink it.")
    with np.errstate(over="ignore"):
        grid = grid.astype(np.float32, order="C")
    if not np.isfinite(grid).all():
        raise DimoError(f"{what} must be finite. numpy.nan_to_num makes it so.")
    return grid
