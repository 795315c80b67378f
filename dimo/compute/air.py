"""The air that players stir, and that any scene may feel through lib/air.glsl."""

import cmath
import math
from collections.abc import Mapping
from typing import Any

from dimo.compute.bodies import BodyField
from dimo.compute.fluid import Fluid, Grid
from dimo.compute.strokes import Stroke, Strokes
from dimo.gpu import Gpu
from dimo.players.frame import TICKS_PER_SECOND, Frame
from dimo.players.packing import packed

MARGIN = 0.5  # beyond each edge of the screen, where jets die before they can come round the back
CELLS_A_UNIT, CELLS_A_UNIT_ON_CPU = 96, 24
VISCOSITY_UNIT = 1e-3  # of air.viscosity, in square units a second
FADES_TO_REST = 7  # after this many times air.fade or air.linger, a thousandth is left
ONE_BODY = 0.06  # the share of the wall that one lively body keeps in motion


def wind_of(values: Mapping[str, Any]) -> complex:
    """The steady wind, as x + yj in units a tick."""
    speed = values["air.wind"] / TICKS_PER_SECOND if values["air.stir"] else 0.0
    return cmath.rect(speed, math.radians(values["air.wind_angle"]))


class Air:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        # A software renderer compiles a shader again whenever a texture's side becomes or stops being a
        # power of two. So still air has the same kind of sides as the grid, or a first gesture would stall.
        self._stills = {cells: _still_air(gpu, cells) for cells in ((1, 1), (1, 3), (3, 1), (3, 3))}
        self._still = self._stills[1, 3]
        self._fluid: Fluid | None = None
        self.reset()

    def reset(self) -> None:
        """Stills the air and frees its grid."""
        self._replace(None)
        self._paths = Strokes()
        self.strokes: list[Stroke] = []  # what stirred it in this frame's ticks
        self._unrest = 0.0  # in fades, until it is still
        self._is_on = False
        self._gpu.shared.update(self._still.uniforms, air_drift=(0.0, 0.0))

    @property
    def is_awake(self) -> bool:
        return self._unrest > 0

    @property
    def fluid(self) -> Fluid:
        """What the shaders see: a few still cells while the air is off or asleep."""
        return self._fluid if self._fluid and self.is_awake else self._still

    def advance(
        self, frame: Frame, values: Mapping[str, Any], aspect: float, bodies: BodyField | None = None
    ) -> None:
        if not values["air.stir"]:
            if self._is_on:
                self.reset()
            return
        grid = _grid(aspect, values["air.detail"], self._gpu.is_software)
        across, down = (1 if side.bit_count() == 1 else 3 for side in grid.cells)
        self._still = self._stills[across, down]
        self._is_on, before = True, self.fluid
        wind = wind_of(values)
        drift = (wind.real, wind.imag)
        self.strokes = list(self._paths.follow(frame, wind, values["air.ghosts"], values["air.hush"]))
        self._unrest -= frame.ticks / TICKS_PER_SECOND / (values["air.fade"] + values["air.linger"])
        if self.strokes or (bodies and bodies.moving_share):
            self._unrest = FADES_TO_REST
        if frame.ticks and (self.is_awake or not self._fluid):  # a first step compiles, ahead of any gesture
            fluid = self._fluid_for(grid)
            viscosity = values["air.viscosity"] * VISCOSITY_UNIT / TICKS_PER_SECOND
            carrying = _carrying(values, aspect) | _stirring(self.strokes, values)
            if bodies and bodies.is_there:
                carrying |= _brushing(bodies, values)
            for done in range(frame.ticks):
                turn = (frame.tick + done) * 0.618034 % 1
                part = (done / frame.ticks, (done + 1) / frame.ticks)
                fluid.step(before, viscosity, air_drift=drift, part=part, turn=turn, **carrying)
                before = fluid
            self._replace(fluid)
        self._gpu.shared.update(self.fluid.uniforms, air_drift=drift)

    def _fluid_for(self, grid: Grid) -> Fluid:
        if self._fluid and self._fluid.grid == grid:
            return self._fluid
        with self._gpu.all_or_nothing() as gpu:
            return Fluid(gpu, grid)

    def _replace(self, fluid: Fluid | None) -> None:
        if self._fluid and self._fluid is not fluid:
            self._gpu.free(self._fluid.gpu)
        self._fluid = fluid


def _grid(aspect: float, detail: float, is_software: bool) -> Grid:
    cells_a_unit = detail * (CELLS_A_UNIT_ON_CPU if is_software else CELLS_A_UNIT)
    return Grid.covering(2 * (aspect + MARGIN), 2 * (1 + MARGIN), cells_a_unit)


def _still_air(gpu: Gpu, cells: tuple[int, int]) -> Fluid:
    air = Fluid(gpu, Grid(cells, (1.0, 1.0)))
    for texture in (air.flow, air.wake):
        texture.write(bytes(8 * math.prod(cells)))
    return air


def _carrying(values: Mapping[str, Any], aspect: float) -> dict[str, Any]:
    return {
        "screen": (aspect, 1.0),
        "kept": tuple(math.exp(-1 / TICKS_PER_SECOND / values[name]) for name in ("air.fade", "air.linger")),
        "eddies": values["air.eddies"],
        "lift": values["air.lift"] / TICKS_PER_SECOND**2,
        "reach": values["air.reach"],
    }


def _brushing(bodies: BodyField, values: Mapping[str, Any]) -> dict[str, Any]:
    """The values of bodies.glsl."""
    share = (ONE_BODY / max(bodies.moving_share, ONE_BODY)) ** (values["air.hush"] / 2)
    weight = share if bodies.is_seen else values["air.ghosts"]
    return {"defines": (("HAS_BODIES", 1),), "brush": (values["air.stir"] * weight, weight)}


def _stirring(strokes: list[Stroke], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values of strokes.glsl."""
    ends: list[float] = []
    pushes: list[float] = []
    colours: list[float] = []
    for stroke in strokes:
        push = stroke.velocity * values["air.stir"] * stroke.weight
        ends += stroke.start.real, stroke.start.imag, stroke.end.real, stroke.end.imag
        pushes += push.real, push.imag, stroke.weight, stroke.vigour
        colours += *(stroke.player.colour or ()), stroke.travelled
    return {
        "stroke_count": len(strokes),
        "stroke_ends": packed(ends),
        "stroke_pushes": packed(pushes),
        "stroke_colours": packed(colours),
    }
