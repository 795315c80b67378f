"""All 256 elementary rules side by side, each grown from one cell."""

from dataclasses import dataclass

import numpy as np

from dimo.gpu import Gpu
from dimo.players import MAX_PLAYERS
from dimo.render.canvas import Canvas
from dimo.render.digits import digit_strip
from dimo.scenes import TICKS_PER_SECOND, Frame
from dimo.scenes.automata.rules import ElementaryRule, Rule

TILE = (64, 32)  # as in catalogue.glsl


@dataclass
class Lens:
    """Opens over the tile that a player rests on. A sliding one would make its stripes flash."""

    tile: tuple[float, float] = (-9, -9)  # its middle, in tiles from the top left
    opening: float = -1.0  # below 0 it is waiting

    def follow(self, across: float, down: float, seconds: float) -> None:
        across, down = min(max(across, 0), 15.9), min(max(down, 0), 15.9)
        if max(abs(across - self.tile[0]), abs(down - self.tile[1])) < 0.75:
            self.opening = min(self.opening + 4 * seconds, 1)
        elif self.opening > 0:
            self.opening -= 6 * seconds
        else:
            self.tile, self.opening = (int(across) + 0.5, int(down) + 0.5), -1.0


class Catalogue:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._lenses: dict[int | None, Lens] = {}
        self._digits = digit_strip(gpu)
        self._tiles = gpu.texture((16 * TILE[0], 16 * TILE[1]), components=1, dtype="f1")
        gpu.run("scenes/automata/catalogue_grow.comp", 256 * TILE[0], tiles=self._tiles)

    @property
    def cells(self) -> np.ndarray:
        """True where alive, by rule, generation and column."""
        sheet = np.frombuffer(self._tiles.read(), np.uint8).reshape(16, TILE[1], 16, TILE[0])
        return sheet.swapaxes(1, 2).reshape(256, TILE[1], TILE[0]) > 0

    def paint(self, canvas: Canvas, rule: Rule, frame: Frame) -> None:
        lenses, before, self._lenses = np.zeros((MAX_PLAYERS, 4), np.float32), self._lenses, {}
        for index, player in enumerate(frame.players):
            if not player.ghost or index == 0:  # people come first, so a ghost has a lens only when alone
                lens = self._lenses[player.id] = before.get(player.id) or Lens()
                lens.follow(
                    8 + 8 * player.x / canvas.aspect, 8 - 8 * player.y, frame.elapsed / TICKS_PER_SECOND
                )
                lenses[index, :3] = *lens.tile, max(lens.opening, 0) * player.presence
        self._gpu.run(
            "scenes/automata/catalogue_paint.comp",
            canvas.size,
            tiles=self._tiles,
            digits=self._digits,
            chosen=rule.number if isinstance(rule, ElementaryRule) else -1,
            lenses=lenses,
        )
