"""The geometry of a wall of projectors. Places are shares of the picture or of a frame, from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import geometric_mean
from typing import Any

import numpy as np

from dimo.venue.calibration import Area, Corners, Point
from dimo.venue.layout import unfolded
from dimo.venue.projectors import WHOLE_FRAME, Projector
from dimo.venue.venue import Venue

Size = tuple[int, int]

LONGEST_SIDE = 16384  # that every driver can draw
MOST_PIXELS = 2  # in the picture, for each in the frames


def corners_of(area: Area) -> Corners:
    left, top, right, bottom = area
    return (left, top), (right, top), (right, bottom), (left, bottom)


def homography(source: Corners, target: Corners) -> np.ndarray:
    """The matrix of the perspective that takes four places to four others."""

    def from_axes(corners: Corners) -> np.ndarray:
        columns = np.vstack([np.transpose(corners), np.ones(4)])
        return columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3])

    return from_axes(target) @ np.linalg.inv(from_axes(source))


def mapped(matrix: np.ndarray, places: Any) -> np.ndarray:
    """A place on the horizon goes very far."""
    result = np.asarray(places, float) @ matrix[:, :2].T + matrix[:, 2]
    return result[..., :2] / np.where(result[..., 2:] == 0, 1e-12, result[..., 2:])


def to_frame(projector: Projector) -> np.ndarray:
    return homography(corners_of(projector.region), projector.corners)


def flipped(place: Point, flip: tuple[bool, bool]) -> Point:
    return 1 - place[0] if flip[0] else place[0], 1 - place[1] if flip[1] else place[1]


@dataclass(frozen=True)
class Wall:
    """The venue's projectors, with the size of each one's frame. Those that are not `lit` give no light."""

    venue: Venue
    frames: Sequence[Size]
    lit: Sequence[int]

    @cached_property
    def projectors(self) -> list[Projector]:
        return [unfolded(projector) for projector in self.venue.projectors]

    @cached_property
    def aspect(self) -> float:
        """Unless it has been measured, pixels are taken to be square in the middle of each region."""
        return self.venue.wall_aspect or geometric_mean(width / height for width, height in self._spans)

    @cached_property
    def size(self) -> Size:
        """Of the whole picture, with as much detail as the finest projector shows."""
        aspect, pixels = self.aspect, MOST_PIXELS * sum(width * height for width, height in self.frames)
        finest = max(max(width / aspect, height) for width, height in self._spans)
        height = min(finest, (pixels / aspect) ** 0.5, LONGEST_SIDE / max(aspect, 1))
        return max(round(height * aspect), 1), max(round(height), 1)

    @cached_property
    def deepest_black(self) -> float:
        """The most light that the projectors' blacks add up to anywhere in the picture."""
        if not any(projector.black for projector in self.projectors):
            return 0.0
        # The regions' edges, and places between them, since an overlap may be thin.
        edges = np.array([projector.region for projector in self.projectors])
        marks = (np.union1d(edges[:, axis::2], np.linspace(0, 1, 65)) for axis in (0, 1))
        places = np.stack(np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in marks)), -1)
        lit = [self.projectors[number] for number in self.lit]
        blacks = (each.black * (abs(mapped(to_frame(each), places) - 0.5) <= 0.5).all(-1) for each in lit)
        return float(np.max(sum(blacks)))

    def to_picture(self, number: int) -> np.ndarray:
        """From a place in the frame as it is sent, flips and all."""
        mirrored: Any = [flipped(corner, self.venue.flip) for corner in WHOLE_FRAME]
        return np.linalg.inv(to_frame(self.projectors[number])) @ homography(WHOLE_FRAME, mirrored)

    @cached_property
    def _spans(self) -> list[tuple[float, float]]:
        """The picture's width and height in each projector's pixels, at the middle of its region."""
        spans, step = [], 1e-5
        for projector, frame in zip(self.projectors, self.frames, strict=True):
            middle, matrix = np.mean(corners_of(projector.region), axis=0), to_frame(projector)
            moves = mapped(matrix, middle + step * np.eye(2)) - mapped(matrix, middle - step * np.eye(2))
            spans.append(tuple(np.linalg.norm(moves * frame, axis=1) / (2 * step)))
        return spans
