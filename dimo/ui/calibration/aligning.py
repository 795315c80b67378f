"""Moving projectors' corners, and the edges of their overlaps, by the arrows or the mouse."""

from math import dist
from typing import Any, Protocol

import numpy as np

from dimo.errors import DimoError
from dimo.render.warp import Pattern
from dimo.ui.calibration.tasks import ARROWS, CORNERS, Task
from dimo.ui.screens import Screens
from dimo.venue import Point, Projector, Venue
from dimo.venue.calibration import goes_round
from dimo.venue.layout import unfolded
from dimo.venue.wall import corners_of, flipped, mapped, to_frame

HANDLES = (*(f"{corner} corner" for corner in CORNERS), "left edge", "top edge", "right edge", "bottom edge")
FIRST_EDGE = len(CORNERS)
STEP_PIXELS = 10  # and one with Shift
REACH = 0.25  # of the frame: a click further than this from every handle takes none


class VenueEditor(Protocol):
    venue: Venue

    def change(self, **changes: Any) -> None: ...

    def undo(self) -> None: ...


def place_of(projector: Projector, handle: int) -> Point:
    """In the picture."""
    corners = corners_of(projector.region)
    if handle < FIRST_EDGE:
        return corners[handle]
    (x, y), (other_x, other_y) = corners[handle - FIRST_EDGE - 1], corners[handle - FIRST_EDGE]
    return (x + other_x) / 2, (y + other_y) / 2


def moved(projector: Projector, handle: int, to: Point) -> Projector:
    """With the handle at this place in its frame. It stays as it is, if it would fold or leave the frame.

    A corner takes the picture with it. An edge only shows more or less, so the alignment holds.
    """
    to = np.clip(to, 0, 1).tolist()
    region, corners, matrix = list(projector.region), np.array(projector.corners), to_frame(projector)
    if handle < FIRST_EDGE:
        corners[handle] = to
    else:
        edge = handle - FIRST_EDGE
        region[edge] = round(float(mapped(np.linalg.inv(matrix), to)[edge % 2]), 6)
        before, corners = corners, mapped(matrix, corners_of((region[0], region[1], region[2], region[3])))
        if (abs(corners - 0.5) > np.maximum(abs(before - 0.5), 0.5) + 1e-5).any() or not 0 < region[edge] < 1:
            return projector
    try:
        result = projector.with_changes(region=region, corners=corners.round(6).tolist())
    except DimoError:  # its region would be too small
        return projector
    return result if goes_round(result.corners) else projector


class Aligning(Task):
    def __init__(self, editor: VenueEditor, screens: Screens) -> None:
        self._editor, self._screens = editor, screens
        self._chosen = (0, 0)  # the projector, and one of its HANDLES
        self._grip: np.ndarray | None = None  # during a drag: from the pointer to the handle

    @property
    def prompt(self) -> str:  # type: ignore[override]
        number, handle = self._held
        return (
            f"Projector {number}, {HANDLES[handle]}. The arrows move it, by a pixel with Shift, and Tab "
            "takes the next. Or drag it. Enter ends."
        )

    @property
    def pattern(self) -> Pattern:
        number, handle = self._held
        return Pattern("grid", (number, place_of(self._screens.venue.projectors[number], handle)))

    def press(self, chord: str) -> None:
        self._let_go()
        if arrow := ARROWS.get(chord.removeprefix("shift+")):
            pixels = np.array(arrow) * (1 if chord.startswith("shift+") else STEP_PIXELS)
            frame = self._screens.wall.frames[self._held[0]] if self._screens.wall else (1920, 1080)
            self._move_to(self._in_frame(*self._held) + pixels / frame)
            self._let_go()
        elif chord in ("tab", "shift+tab"):
            handles = self._handles
            self._chosen = handles[(handles.index(self._held) + (1 if chord == "tab" else -1)) % len(handles)]
        elif chord == "ctrl+z":
            self._editor.undo()
        self.is_done = chord == "enter" or not self._editor.venue.projectors

    def grab(self, is_down: bool) -> None:
        """The left button went down or up."""
        self.drag()
        self._let_go()
        if is_down and (pointer := self._pointer):
            number, place = pointer
            own = (each for each in self._handles if each[0] == number)
            nearest = min(own, key=lambda each: dist(self._in_frame(*each), place))
            if dist(self._in_frame(*nearest), place) < REACH:
                self._chosen, self._grip = nearest, self._in_frame(*nearest) - place

    def drag(self) -> None:
        """Once a frame. The wall follows at once, and the venue is saved when the button is let go."""
        if self._grip is not None and (pointer := self._pointer) and pointer[0] == self._held[0]:
            self._move_to(self._grip + pointer[1])

    def finish(self) -> None:
        self._let_go()

    @property
    def _handles(self) -> list[tuple[int, int]]:
        """Every corner, and the edges that lie inside the picture."""
        return [
            (number, handle)
            for number, projector in enumerate(self._editor.venue.projectors)
            for handle in range(len(HANDLES))
            if handle < FIRST_EDGE or 0 < projector.region[handle - FIRST_EDGE] < 1
        ]

    @property
    def _held(self) -> tuple[int, int]:
        return self._chosen if self._chosen in self._handles else (0, 0)  # an undo may have taken it away

    @property
    def _pointer(self) -> tuple[int, Point] | None:
        found = self._screens.pointer_in_frame()
        return found and (found[0], flipped(found[1], self._editor.venue.flip))

    def _in_frame(self, number: int, handle: int) -> np.ndarray:
        projector = unfolded(self._screens.venue.projectors[number])
        return mapped(to_frame(projector), place_of(projector, handle))

    def _move_to(self, place: Any) -> None:
        (number, handle), venue = self._held, self._screens.venue
        projectors = list(venue.projectors)
        projectors[number] = moved(unfolded(projectors[number]), handle, place)
        self._screens.venue = venue.with_changes(projectors=projectors)

    def _let_go(self) -> None:
        self._grip = None
        if self._screens.venue.projectors != self._editor.venue.projectors:
            self._editor.change(projectors=self._screens.venue.projectors)
