"""Makes what each projector is sent from the whole picture, which should have 16 bits a channel."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

import numpy as np

from dimo.gpu import Gpu, Texture
from dimo.render.digits import digit_strip
from dimo.render.picture import DTYPES, format_of
from dimo.venue import Point
from dimo.venue.layout import overlaps
from dimo.venue.wall import Wall, to_frame

GREYS = {"grey": 128, "black": 0}
NOWHERE = (-9.0, -9.0)


@dataclass(frozen=True)
class Pattern:
    """Takes the picture's place while projectors are set up."""

    kind: Literal["grid", "grey", "black"]
    handle: tuple[int, Point] | None = None  # the projector being moved, and the place that it is held by


class Warp:
    def __init__(self, gpu: Gpu, wall: Wall, bits: int = 8) -> None:
        self.wall, self.bits = wall, bits
        self._values = {number: _uniforms(wall, number) for number in wall.lit}
        with gpu.all_or_nothing() as self.gpu:
            self._frames = {n: self.gpu.texture(wall.frames[n], dtype=DTYPES[bits]) for n in wall.lit}
        self._made: dict[str, Texture] = {}

    def frame(self, number: int, picture: Texture, level: float, pattern: Pattern | None = None) -> Texture:
        """Top row first. The lift that matches blacks fades with the dimmer's `level`, as the picture has."""
        frame, values = self._frames[number], self._values[number]
        shows_grid = bool(pattern and pattern.kind == "grid")
        if pattern:
            picture, level = self._texture_for(pattern), 1.0
        if pattern and shows_grid:
            handle = pattern.handle[1] if pattern.handle and pattern.handle[0] == number else NOWHERE
            values = values | {"digits": picture, "number": number, "handle": handle}
            values["wall_aspect"] = self.wall.aspect
        defines = (*format_of(frame), ("PROJECTORS", len(self._frames)), ("SHOWS_GRID", int(shows_grid)))
        values = values | {"picture": frame, "whole_picture": picture, "lift": level**2}
        self.gpu.run("render/wall/warp.comp", frame.size, defines, **values)
        return frame

    def _texture_for(self, pattern: Pattern) -> Texture:
        if (kind := pattern.kind) not in self._made:
            grey = kind in GREYS and self.gpu.texture((1, 1), dtype="f1", data=bytes([GREYS[kind]] * 4))
            self._made[kind] = grey or digit_strip(self.gpu)
        return self._made[kind]


def _uniforms(wall: Wall, number: int) -> dict[str, Any]:
    lit = [wall.projectors[each] for each in sorted(wall.lit, key=lambda each: each != number)]
    regions, (width, height) = [each.region for each in lit], wall.frames[number]
    arrays = {
        "regions": regions,
        "overlaps": [overlaps(region, regions) for region in regions],
        "to_frames": [to_frame(each).T for each in lit],
        "blacks": [each.black for each in lit],
        "to_picture": (wall.to_picture(number) @ np.diag([1 / width, 1 / height, 1])).T,
    }
    return {name: np.array(array, np.float32).tobytes() for name, array in arrays.items()} | {
        "gamma": lit[0].gamma,
        # Projectors that are alike show the picture as one of them would, and others meet half way.
        "picture_gamma": fmean(each.gamma for each in wall.projectors),
        "deepest_black": wall.deepest_black,
    }
