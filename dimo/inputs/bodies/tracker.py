"""The whole tracker of bodies, from a camera's pictures to players, a silhouette and a flow on the wall."""

from functools import lru_cache
from math import ceil

import cv2
import numpy as np

from dimo.inputs.bodies.movement import STALE_SECONDS, MovementFinder, shrink
from dimo.inputs.bodies.movers import Movers
from dimo.inputs.bodies.silhouette import Silhouettes
from dimo.inputs.tracking.batons import screen_matrix, screen_place
from dimo.inputs.tracking.body_scan import BodyPlayer, BodyScan
from dimo.players import Bodies, Report, Sighting
from dimo.venue import Area, Calibration

WALL_SIZE = (192, 108)  # of the silhouette and the flow, which span the wall whatever its shape
MOST_CUT = 0.25  # of the picture's height, so that it fills the wall
MOST_STRETCH = 1.5  # a picture that would need more than this to fill it is shown whole


class BodyTracker:
    """Watches one camera. At a `sensitivity` of 2, half as much movement is enough."""

    def __init__(self, sensitivity: float = 1.0) -> None:
        self.sensitivity = sensitivity  # may be changed at any time
        self._finder, self._movers = MovementFinder(), Movers()
        self._silhouettes: Silhouettes | None = None
        self._previous: BodyScan | None = None

    def see(self, picture: np.ndarray, time: float, calibration: Calibration) -> BodyScan:
        self.tidy()
        small, size = shrink(picture), (picture.shape[1], picture.shape[0])
        rows, columns = small.shape[:2]
        if self._previous and self._previous.size != size:
            self._finder, self._silhouettes = MovementFinder(), None
        elapsed = min(max(time - self._previous.time, 0.0), STALE_SECONDS) if self._previous else 0.0
        visible = _visible(calibration.masks, rows, columns)
        movement = self._finder.see(small, time, visible, self.sensitivity)
        if movement.knocked or not self._silhouettes:
            self._silhouettes = Silhouettes(small)
        movers, players = (
            self._movers.see(small, self._silhouettes.shape, movement, elapsed, self.sensitivity),
            [],
        )
        for mover in movers:
            x, y = mover.place.real + 0.5, mover.place.imag + 0.5
            if visible[min(int(y), rows - 1), min(int(x), columns - 1)]:
                players.append(BodyPlayer(mover.key, x * size[0] / columns - 0.5, y * size[1] / rows - 0.5))
        shape = self._silhouettes.see(small, movement, movers, elapsed, self.sensitivity)
        self._movers.drop_the_deserted(shape)
        self._previous = BodyScan(time, size, players, shape * visible, movement.flow)
        return self._previous

    def tidy(self) -> None:
        """Does now what would otherwise hold up the next picture."""
        if self._silhouettes:
            self._silhouettes.tidy()


@lru_cache(maxsize=4)
def _visible(masks: tuple[Area, ...], rows: int, columns: int) -> np.ndarray:
    visible = np.ones((rows, columns), bool)
    for left, top, right, bottom in masks:
        visible[int(top * rows) : ceil(bottom * rows), int(left * columns) : ceil(right * columns)] = False
    return visible


def players_on_screen(scan: BodyScan, calibration: Calibration, aspect: float) -> Report:
    """The players of a scan where they play. They have no colours, so the Roster gives them theirs."""
    across, down = _enlargement(calibration, scan.size, aspect)
    sightings = []
    for player in scan.players:
        x, y = screen_place(player.x, player.y, scan.size, calibration, aspect)
        x, y = min(max(x * across, -aspect), aspect), max(1 - (1 - y) * down, -1)
        sightings.append(Sighting(x, y, key=player.key))
    return Report(scan.time, tuple(sightings))


def bodies_on_screen(scan: BodyScan, calibration: Calibration, aspect: float) -> Bodies:
    sources, rightwards, downwards = _warp(calibration, scan.size, scan.silhouette.shape, aspect)
    silhouette, flow = (
        cv2.remap(each, sources, None, cv2.INTER_LINEAR) for each in (scan.silhouette, scan.flow)
    )
    across, down = (cv2.merge([each, each]) for each in cv2.split(flow))
    return Bodies(silhouette, across * rightwards + down * downwards)


def _enlargement(calibration: Calibration, size: tuple[int, int], aspect: float) -> tuple[float, float]:
    """Across and down, from the middle of the wall's top. With no corners marked, people keep their shape."""
    if calibration.corners:
        return 1.0, 1.0
    stretch = aspect * size[1] / size[0]
    return (1.0, min(stretch, 1 / (1 - MOST_CUT))) if 1 <= stretch <= MOST_STRETCH else (1 / stretch, 1.0)


@lru_cache(maxsize=4)
def _warp(
    calibration: Calibration, size: tuple[int, int], shape: tuple[int, int], aspect: float
) -> tuple[np.ndarray, ...]:
    """Where each cell of the wall is in the small picture, and what a step right or down there is worth."""
    (columns, rows), (across, down) = WALL_SIZE, _enlargement(calibration, size, aspect)
    matrix = np.array([(across, 0, 0), (0, down, 1 - down), (0, 0, 1)]) @ screen_matrix(calibration)
    x, y = np.meshgrid((2 * np.arange(columns) + 1) / columns - 1, 1 - (2 * np.arange(rows) + 1) / rows)
    wall = np.dstack([x, y])
    sources = cv2.perspectiveTransform(wall, np.linalg.inv(matrix))
    steps = np.diag(1 / np.array(shape[::-1]))
    worths = ((cv2.perspectiveTransform(sources + step, matrix) - wall) * (aspect, 1) for step in steps)
    cells = sources * shape[::-1] - 0.5
    cells = np.where(
        abs(sources - 0.5) < 0.5, np.clip(cells, 0, np.subtract(shape[::-1], 1)), -2
    )  # or nobody
    return tuple(each.astype(np.float32) for each in (cells, *worths))
