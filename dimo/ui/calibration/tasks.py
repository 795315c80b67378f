"""The parts of calibration that take a while: watching the room, and marking places on the picture."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, dist

import numpy as np
from slimgui import imgui

from dimo.errors import DimoError
from dimo.inputs.tracking.batons import Scan
from dimo.inputs.tracking.learning import place_of
from dimo.parts.labels import ink
from dimo.settings import SettingError
from dimo.ui.camera_view import WHITE, CameraPicture
from dimo.venue import Area, Point

COUNTDOWN_SECONDS = 3
WATCH_SECONDS = 3
HOLD_SECONDS = 1.5  # a baton held this long marks a corner,
HOLD_RADIUS = 0.02  # if it stays within this much of the picture
APART = 0.1  # and is this far from where it started and from the other corners
CORNERS = ("top left", "top right", "bottom right", "bottom left")
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Task:
    """Has the keyboard until it `is_done`. Then `finish` is called, which may raise DimoError."""

    prompt = ""
    is_done = False
    any_colour = False

    def watch(self, scan: Scan | None, now: float) -> None:
        """Once a frame, with the camera's newest scan."""

    def press(self, chord: str) -> None:
        """A key went down."""

    def click(self, point: Point, is_down: bool) -> None:
        """The left button went down or up at this place in the picture."""

    def draw(self) -> None:
        """Over the picture."""

    def finish(self) -> None:
        raise NotImplementedError


class Watching(Task):
    """Counts down, so that one person can leave the keyboard, and then gathers what the camera sees."""

    any_colour = True

    def __init__(self, prompts: tuple[str, str], learn: Callable[[list[Scan]], None]) -> None:
        self._prompts, self._learn = prompts, learn
        self._scans: list[Scan] = []
        self._start: float | None = None
        self._countdown = COUNTDOWN_SECONDS

    def watch(self, scan: Scan | None, now: float) -> None:
        self._start = self._start or now + self._countdown
        wait = self._start - now
        if wait > 0:
            self.prompt = f"{self._prompts[0]} Starting in {ceil(wait)}, or on Enter."
            return
        self.prompt = f"{self._prompts[1]} {ceil(wait + WATCH_SECONDS)}"
        if scan and not (self._scans and self._scans[-1].time == scan.time):
            size_alone = np.empty((*scan.picture.shape[:2], 0))
            self._scans.append(replace(scan, picture=size_alone, bodies=None))
        self.is_done = wait + WATCH_SECONDS <= 0

    def press(self, chord: str) -> None:
        if chord == "enter" and self._countdown and not self._scans:
            self._start, self._countdown = None, 0

    def finish(self) -> None:
        self._learn(self._scans)


class Marking(Task):
    """Places marked with a cursor that the arrows and the mouse both move."""

    wanted: int
    refusal: str  # of places that the calibration cannot take

    def __init__(self, picture: CameraPicture, take: Callable[[list[Point]], None]) -> None:
        self.picture, self._take = picture, take
        self.points: list[Point] = []
        self.cursor: Point = (0.5, 0.5)

    def press(self, chord: str) -> None:
        if arrow := ARROWS.get(chord.removeprefix("shift+")):
            step = 0.005 if chord.startswith("shift+") else 0.05
            across = -arrow[0] if self.picture.is_mirrored else arrow[0]
            self.move((self.cursor[0] + step * across, self.cursor[1] + step * arrow[1]))
        elif chord == "enter":
            self.mark()
        elif chord == "backspace":
            del self.points[-1:]

    def move(self, point: Point) -> None:
        self.cursor = (min(max(point[0], 0.0), 1.0), min(max(point[1], 0.0), 1.0))

    def mark(self) -> None:
        if not self.is_done:
            self.points.append(self.cursor)
            self.is_done = len(self.points) == self.wanted

    def draw(self) -> None:
        x, y = self.cursor
        self.picture.draw_path([(x, 0), (x, 1)], ink((1, 1, 1), 0.4))
        self.picture.draw_path([(0, y), (1, y)], ink((1, 1, 1), 0.4))

    def finish(self) -> None:
        try:
            self._take(self.points)
        except SettingError:
            raise DimoError(self.refusal) from None


class Masking(Marking):
    wanted = 2
    refusal = "That mask has no area. Mark two opposite corners of it."

    def watch(self, scan: Scan | None, now: float) -> None:
        which = "the opposite corner" if self.points else "one corner of the area"
        self.prompt = f"Move to {which} with the arrows (Shift for small steps) and press Enter."

    def click(self, point: Point, is_down: bool) -> None:
        self.move(point)
        if is_down or (self.points and dist(self.points[0], self.cursor) > 0.01):
            self.mark()

    def draw(self) -> None:
        super().draw()
        if self.points:
            self.picture.draw_area(area_of([self.points[0], self.cursor]), WHITE, "", ink((1, 0.3, 0.3), 0.3))


class Reaching(Marking):
    """The four corners, each marked with the cursor or by holding a baton or a hand there."""

    wanted = len(CORNERS)
    refusal = "Those corners cross or lie in a line. Mark them again, in the order asked."
    _hold: tuple[Point, float] | None = None  # where a baton has been, and since when
    _first: Point | None = None
    _progress = 0.0
    _is_by_cursor = False  # then a hand that rests is on the keyboard or the mouse, and marks nothing

    def watch(self, scan: Scan | None, now: float) -> None:
        self.prompt = (
            f"Hold a {'hand' if scan and scan.bodies else 'baton'} still where it should reach the screen's "
            f"{CORNERS[len(self.points) % 4].upper()} "
            "corner, no higher than a child can. Or mark the place with the arrows and Enter, or a click."
        )
        self._progress = 0.0
        held = scan and (scan.batons or ([] if self._is_by_cursor else scan.hands[:1]))
        if not (scan and held and len(held) == 1):
            return
        place = place_of(held[0], scan)
        self._first = self._first or place
        if not self._hold or dist(place, self._hold[0]) > HOLD_RADIUS:
            self._hold = (place, now)
        elif all(dist(place, other) > APART for other in self.points or [self._first]):
            self._progress = (now - self._hold[1]) / HOLD_SECONDS
            if self._progress >= 1:
                self.cursor = place
                self.mark()

    def move(self, point: Point) -> None:
        self._is_by_cursor = True
        super().move(point)

    def click(self, point: Point, is_down: bool) -> None:
        if is_down:
            self.move(point)
            self.mark()

    def draw(self) -> None:
        super().draw()
        self.picture.draw_path([*self.points, self.cursor], WHITE)
        canvas, em = imgui.get_background_draw_list(), imgui.get_font_size()
        for point in self.points:
            canvas.add_circle_filled(self.picture.pixel(point), em / 3, WHITE)
        if self._hold and self._progress:
            canvas.add_circle_filled(self.picture.pixel(self._hold[0]), 1.4 * em * self._progress, WHITE)


def area_of(points: list[Point]) -> Area:
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)
