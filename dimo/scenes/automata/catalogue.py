"""All 256 elementary rules side by side, each grown from one cell."""

import numpy as np

from dimo.gpu import Gpu
from dimo.render.digits import digit_strip
from dimo.scenes.automata.rules import ElementaryRule, Rule

TILE = (64, 32)  # as in catalogue.glsl


class Catalogue:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._digits = digit_strip(gpu)
        self._tiles = gpu.texture((16 * TILE[0], 16 * TILE[1]), components=1, dtype="f1")
        gpu.run("scenes/automata/catalogue_grow.comp", 256 * TILE[0], tiles=self._tiles)

    @property
    def cells(self) -> np.ndarray:
        """True where alive, by rule, generation and column."""
        sheet = np.frombuffer(self._tiles.read(), np.uint8).reshape(16, TILE[1], 16, TILE[0])
        return sheet.swapaxes(1, 2).reshape(256, TILE[1], TILE[0]) > 0

    def paint(self, size: tuple[int, int], rule: Rule) -> None:
        chosen = rule.number if isinstance(rule, ElementaryRule) else -1
        self._gpu.run(
            "scenes/automata/catalogue_paint.comp",
            size,
            tiles=self._tiles,
            digits=self._digits,
            chosen=chosen,
        )
