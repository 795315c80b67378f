"""How bright and how restless the picture is."""

import numpy as np

from dimo.show import Show

GRID = (32, 18)
TICKS = 12  # between looks


class PictureEnergy:
    def __init__(self, show: Show) -> None:
        self._show, self._due = show, show.tick
        self._samples = show.gpu.buffer(4 * GRID[0] * GRID[1])
        self._before = np.zeros(GRID[0] * GRID[1], np.float32)
        self._level = 0.0

    def level(self) -> float:
        """From 0 to 1. It reads the samples that it asked for last time, so as not to wait for the GPU."""
        show = self._show
        if show.tick >= self._due:
            light = np.frombuffer(self._samples.read(), np.float32)
            self._level = float(np.tanh(1.5 * light.mean() + 5 * np.abs(light - self._before).mean()))
            self._before, self._due = light, show.tick + TICKS
            picture, ground = show.picture(), show.canvas.ground
            show.gpu.run(
                "render/sample.comp", GRID, picture=picture, ground=ground, Samples=self._samples, grid=GRID
            )
        return self._level

    def close(self) -> None:
        self._show.gpu.free(self._samples)
