"""The chart: what acts on a particle by its place alone, worked out once a frame and not for each of them."""

from typing import Any

from dimo.gpu import Gpu, Texture
from dimo.gpu.source import Defines
from dimo.scenes.swarm.variants import CHART

SIDE, SIDE_ON_CPU, LONGEST = 576, 288, 2048  # in texels


class Chart:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._layers: list[Texture] = []

    def draw(self, aspect: float, defines: Defines, law: dict[str, Any]) -> dict[str, Any]:
        """Returns the values of chart.glsl. `law` are those of pulls.glsl."""
        gpu = self._gpu
        side, dtype = (SIDE_ON_CPU, "f4") if gpu.is_software else (SIDE, "f2")  # whichever filters faster
        size = tuple(min(round(side * max(ratio, 1)), LONGEST) for ratio in (aspect, 1 / aspect))
        if not self._layers or self._layers[0].size != size:
            old, self._layers = self._layers, [gpu.texture(size, dtype=dtype) for _ in range(2)]
            gpu.free(*old)
        pulls, pushes = self._layers
        gpu.run(CHART, size, defines, pulls=pulls, pushes=pushes, **law)
        return {"chart_pulls": pulls, "chart_pushes": pushes}
