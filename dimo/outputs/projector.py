"""A Show as one of a venue's projectors is sent it, for a film or a still."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from dimo.errors import DimoError
from dimo.gpu import Texture
from dimo.presets import Preset
from dimo.render.canvas import check_size
from dimo.render.warp import Warp
from dimo.show import Show
from dimo.venue import load_venue, venue_path
from dimo.venue.layout import flaws
from dimo.venue.wall import Size, Wall

log = logging.getLogger(__name__)


class ProjectorShow(Show):
    """Its canvas is the whole wall's, and its picture one frame. All frames are taken to be of `size`."""

    def __init__(self, number: int, preset: Preset, size: Size, *arguments: Any, **options: Any) -> None:
        self._number, wall = number, checked_wall(number, size)
        super().__init__(preset, wall.size, *arguments, **options)
        try:
            check_size(self.gpu, size)
            self.guard.resize(self.canvas.size, self.canvas.aspect, 16)
            self.size, self._warp = size, Warp(self.gpu, wall)
        except DimoError:
            self.close()
            raise

    def picture(self) -> Texture:
        return self._warp.frame(self._number, super().picture(), self.dimmer.level)

    @property
    def bits(self) -> int:
        return self._warp.bits

    @bits.setter
    def bits(self, bits: int) -> None:
        self.gpu.free(self._warp.gpu)
        self._warp = Warp(self.gpu, self._warp.wall, bits)


def show_for(projector: int | None) -> Callable[..., Show]:
    return Show if projector is None else partial(ProjectorShow, projector)


def checked_wall(number: int, size: Size) -> Wall:
    venue = load_venue()
    numbers = range(len(venue.projectors))
    if number not in numbers:
        listed = ", ".join(map(str, numbers))
        remedy = f"Choose from {listed}." if numbers else "Set them up with `dimo calibrate`."
        raise DimoError(f"There is no projector {number} in {venue_path()}. {remedy}")
    for flaw in flaws(venue.projectors):
        if flaw.is_grave:
            raise DimoError(f"{venue_path()}: {flaw.text}")
        log.warning("%s", flaw.text)
    return Wall(venue, [size] * len(numbers), numbers)
