"""The shared fields: deposits on a wrapping mesh, spread by Fourier transform, whatever the radius."""

import math
from dataclasses import dataclass
from typing import Any, Self

from dimo.gpu import Gpu
from dimo.gpu.quick_reading import QuickReading
from dimo.gpu.source import Defines
from dimo.scenes import Stage

HEIGHT = 840.0
WIDEST_SPACING = 120.0
CELLS_IN_A_CORE = 1.8  # the fewest across the softening, for a field within 2% of a direct sum


@dataclass(frozen=True)
class Plane:
    """The lengths that follow from the settings, the count and the screen's shape."""

    world: tuple[float, float]
    spacing: float  # in units
    places: float  # how many particles there is room for at that spacing
    cells: tuple[int, int]
    softening: float  # this and the radii are in spacings
    radii: tuple[float, float]
    rim: float
    layers: int
    bodies: int | None  # the most that are drawn as shapes, the rest being motes; None where all are points

    @classmethod
    def of(cls, stage: Stage, count: float) -> Self:
        values, world = stage.values, (HEIGHT * stage.canvas.aspect, HEIGHT)
        softening, most = values["field.softening"], 512 if stage.gpu.is_software else 2048
        finest = CELLS_IN_A_CORE * max(world) / most / softening
        spacing = min(math.sqrt(math.prod(world) / count), WIDEST_SPACING)
        spacing = max(spacing, values["field.least_spacing"], finest)
        wanted = (CELLS_IN_A_CORE * side / (softening * spacing) for side in world)
        columns, rows = (max(2 ** math.ceil(math.log2(cells) - 1e-6), 64) for cells in wanted)
        furthest = min(world) / 2 / spacing  # so that a field does not meet itself round the back
        radii = min(values["field.radius"], furthest), min(values["field.attraction_radius"], furthest)
        places, layers = math.prod(world) / spacing**2, 2 if values["field.attraction"] else 1
        bodies = None if values["field.body"] == "point" else math.ceil(places)
        return cls(
            world, spacing, places, (columns, rows), softening, radii, values["field.rim"], layers, bodies
        )

    def grid(self, cell: float) -> tuple[int, int]:
        """The size of a grid whose cells are about this many spacings wide."""
        columns, rows = (min(max(round(side / self.spacing / cell), 2), 2048) for side in self.world)
        return columns, rows


class Mesh:
    def __init__(self, gpu: Gpu, plane: Plane) -> None:
        """`gpu` is a scope of its own, so that a mesh can be freed when the plane outgrows it."""
        self.gpu = gpu
        self.shape = (*plane.cells, plane.layers)
        cells = math.prod(self.shape)
        self.deposits = gpu.buffer(8 * math.prod(plane.cells))
        self._kernels, self._data, self._spare = (gpu.buffer(16 * cells, zeroed=False) for _ in range(3))
        self.fields = {
            name: gpu.texture(plane.cells, dtype="f4", repeat=True) for name in ("repulsion", "attraction")
        }
        self._kernels_for: Plane | None = None
        self._reading = QuickReading(gpu)
        self._passes = _fourier_passes(plane.cells)

    def solve(self, plane: Plane, weight: float, span: int, charge: float) -> None:
        """Empties the deposits into the fields. `weight` is how many particles a deposit of 1 stands for.

        A fresh wake counts as `charge` particles to a place, in the attraction if there is one.
        """
        gpu, shape, mesh = self.gpu, self.shape, plane.cells
        if plane != self._kernels_for:
            lengths = {name: getattr(plane, name) for name in ("world", "spacing", "radii", "softening")}
            gpu.run("scenes/field/kernel.comp", shape, mesh=mesh, Result=self._data, **lengths)
            self._transform("vec4", plane.layers)
            self._kernels, self._data, self._kernels_for = self._data, self._kernels, plane
        charge *= plane.places / math.prod(mesh) / weight
        gpu.run(
            "scenes/field/collect.comp",
            mesh,
            (("CHARGED", int(charge > 0)),),
            mesh=mesh,
            world=plane.world,
            charges=(0, charge) if plane.layers > 1 else (charge, 0),
            Deposits=self.deposits,
            Result=self._data,
        )
        self._transform("vec2", 1)
        scale = weight / math.prod(mesh)
        self._pass(
            "scenes/field/multiply.comp", shape, (), mesh=mesh, Kernels=self._kernels, scale=scale, span=span
        )
        self._transform("vec4", plane.layers)
        gpu.run("scenes/field/publish.comp", shape, mesh=mesh, **self._source(), **self.fields)

    def _transform(self, cell: str, layers: int) -> None:
        cells = self.shape[0] * self.shape[1] * layers
        for radix, axis in self._passes:
            self._pass(
                "scenes/field/fourier.comp", cells // radix, (("RADIX", radix), ("CELL", cell)), axis=axis
            )

    def _source(self) -> dict[str, Any]:
        """The values of source.glsl."""
        return {"Source": self._data, **self._reading.of(self._data)}

    def _pass(self, shader: str, threads: Any, defines: Defines, **values: Any) -> None:
        self.gpu.run(shader, threads, defines, **self._source(), Result=self._spare, **values)
        self._data, self._spare = self._spare, self._data


def _fourier_passes(cells: tuple[int, int]) -> list[tuple[int, tuple[int, int, int]]]:
    """The radix and `axis` of each run of fourier.comp: as few as will do, of three or four bits each."""
    passes, stride = [], 0
    for length in (side.bit_length() - 1 for side in cells):
        done = 0
        for left in range(-(-length // 4), 0, -1):
            bits = (length - done) // left
            passes.append((2**bits, (stride, length, done)))
            done += bits
        stride = length
    return passes
