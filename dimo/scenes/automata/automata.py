"""Keeps a board running: its pace, its sowing and its glow."""

import math
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from dimo.scenes import TICKS_PER_SECOND, Frame, Stage
from dimo.scenes.automata.board import Board
from dimo.scenes.automata.catalogue import Catalogue
from dimo.scenes.automata.rules import Rule, parse_rule

MOST_COLUMNS = 4096
PATCH_TICKS = 24  # between the patches that fall on a quiet board
HEAD_START = 40  # generations, so that the first picture is already grown


class Automata:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._luck = Random(stage.seed)
        self._catalogue: Catalogue | None = None
        self._gpu = stage.gpu.scope()
        self._start()

    @property
    def cells(self) -> np.ndarray:
        """Top row first: true where alive, or for MergeLife red, green and blue bytes."""
        return self._board.read()

    @cells.setter
    def cells(self, values: ArrayLike) -> None:
        self._board.write(values)

    def advance(self, frame: Frame) -> None:
        stage, values, rule = self._stage, self._stage.values, self._rule
        stage.canvas.begin_paint()
        if values["automata.catalogue"]:
            self._catalogue = self._catalogue or Catalogue(stage.gpu)
            self._catalogue.paint(stage.canvas.size, rule)
            return
        if (rule.family, self._size) != (self._board.family, self._board.size):
            self._start()

        pace = values["automata.speed"] / TICKS_PER_SECOND
        generations, self._due = divmod(self._due + frame.ticks * pace + 1e-9, 1)
        for _ in range(int(generations)):
            self._board.step(rule, self._luck)
        self._quiet_ticks += frame.ticks
        # A second flip of the same row would undo the first.
        if generations if rule.family == "elementary" else frame.ticks:
            is_patch_due = values["automata.reseed"] and self._quiet_ticks >= PATCH_TICKS
            self._sow(frame.elapsed, is_patch_due)
        self._glow(frame.elapsed, int(generations))
        self._board.run(
            "paint",
            stage.canvas.size,
            glow=self._glows[0],
            haze=self._hazes[0],
            due=self._due - frame.lag * pace,
        )

    @property
    def _rule(self) -> Rule:
        return parse_rule(self._stage.values["automata.rule"])

    @property
    def _size(self) -> tuple[int, int]:
        rows = self._stage.values["automata.rows"]
        return min(max(round(rows * self._stage.canvas.aspect), 3), MOST_COLUMNS), rows

    def _start(self) -> None:
        self._stage.gpu.free(self._gpu)
        self._gpu = gpu = self._stage.gpu.scope()
        rule, size = self._rule, self._size
        self._board = Board(gpu, rule.family, size)
        dark = bytes(8 * math.prod(size))
        self._glows = [gpu.texture(size, data=dark) for _ in range(2)]
        self._hazes = [gpu.texture(size, data=dark) for _ in range(2)]
        self._due, self._quiet_ticks = 0.0, 0
        self._board.run("start", luck=self._luck.getrandbits(32))
        for _ in range(size[1] - 1 if rule.family == "elementary" else HEAD_START):
            self._board.step(rule, self._luck)
            self._glow(8.0, 1)
        self._sow(0.0, True)
        self._glow(8.0, 0)

    def _sow(self, stroke_ticks: float, is_patch_due: bool) -> None:
        if is_patch_due:
            self._quiet_ticks = 0
        self._board.run(
            "sow", luck=self._luck.getrandbits(32), is_patch_due=is_patch_due, stroke=stroke_ticks
        )

    def _glow(self, ticks: float, generations: int) -> None:
        self._glows.reverse()
        self._hazes.reverse()
        (glow, old_glow), (haze, old_haze) = self._glows, self._hazes
        self._board.run(
            "glow",
            glow=glow,
            old_glow=old_glow,
            haze=haze,
            old_haze=old_haze,
            seconds=ticks / TICKS_PER_SECOND,
            generations=generations,
        )
