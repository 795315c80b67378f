"""The frame-time plot: frames' lengths, and under them the work. Red says that some were lately dropped."""

from collections import deque
from statistics import fmean

import numpy as np
from slimgui import imgui

from dimo.ui.app import App
from dimo.ui.panel.pen import ACCENT, ACCENT_DIM, FAULT, HOVERED, SMALL, strip

SPELLS, SPELL_SECONDS = 50, 0.1  # a point is the worst frame of a spell, so no stutter is hidden
SPELLS_A_READING = 5
WIDTH, HEIGHT = 13.6, 1.5  # in ems


class Plot:
    def __init__(self, app: App) -> None:
        self._app = app
        self._frames: list[tuple[float, float]] = []
        self._worst: deque[np.ndarray] = deque(maxlen=SPELLS)
        self._lines: list[tuple[np.ndarray, int]] = []
        self._reading, self._spell_began, self._spell_start, self._spell_count = "", 0.0, 0, 0

    def draw(self) -> None:
        app, graph = self._app, strip(HEIGHT, WIDTH)
        self._frames.append((app.frame_seconds, app.work_seconds))
        if app.now - self._spell_began >= SPELL_SECONDS:
            self._end_spell(graph.left, graph.top, graph.right, graph.bottom)
        graph.fill(HOVERED)
        for points, colour in self._lines:
            graph.canvas.add_polyline(points, colour, imgui.DrawFlags.NONE, max(graph.em // 14, 1))
        imgui.same_line()
        strip(HEIGHT).text(self._reading, align=1, size=SMALL)

    def _end_spell(self, left: float, top: float, right: float, bottom: float) -> None:
        self._worst.append(np.max(self._frames[self._spell_start :], axis=0))
        if self._spell_count % SPELLS_A_READING == 0:
            length, work = map(fmean, zip(*self._frames, strict=True))
            self._reading, self._frames = f"{1 / max(length, 1e-3):.0f} fps   {1000 * work:.1f} ms", []
        self._spell_began, self._spell_start = self._app.now, len(self._frames)
        self._spell_count += 1
        periods = np.array(self._worst) * self._app.keeper.rung.rate
        across = right - np.arange(len(periods))[::-1] * (right - left) / (SPELLS - 1)
        down = bottom - periods / max(1.1 * periods.max(), 2) * (bottom - top)
        colours = FAULT if periods[-SPELLS_A_READING:, 0].max() > 1.6 else ACCENT, ACCENT_DIM
        self._lines = [(np.stack([across, down[:, n]], 1).astype(np.float32), colours[n]) for n in (1, 0)]
