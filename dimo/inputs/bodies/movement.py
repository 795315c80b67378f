"""What moves in a camera's picture, as opposed to what only changes its light."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

HEIGHT = 120  # pictures are analysed at this height, and the package's lengths are in these pixels
MAX_WIDTH = 3 * HEIGHT
SPAN_SECONDS = 0.028  # pictures are compared at least this far apart, so a fast camera sees no less
STALE_SECONDS = 0.5
LIGHT = (15, 15)  # light is taken to be even over such a patch
DARK = 12.0  # added to every pixel, since ratios of dark ones are all noise
LEAST_CHANGE = 1.5  # of 255
NOISE = 1.7  # a change counts from this many times the picture's median,
TOLERANCE = 0.5  # and this share of the change in the light round it
REDNESS = 2.0  # skin of every tone is redder than most rooms and clothes, so this favours hands over elbows
CONTRAST = 0.2  # of the mean brightness: the least that an edge is taken to have
FLOW_SHARE = 0.13  # the flow's part in vigour
KNOCK = 0.3  # in pixels: when most of the room's detail shifts this far, it is the camera that moved
UNSTEADY = 0.02  # the light is, when half the room changes by this share from one picture to the next
SQUARE = np.ones((3, 3), np.uint8)


class Movement(NamedTuple):
    flow: np.ndarray  # (rows, columns, 2) in pixels a second, rightwards and downwards; 0 where nothing moves
    speed: np.ndarray  # its length
    vigour: np.ndarray  # a rough speed that also holds for a hand too small or too blurred to have a flow
    redness: np.ndarray  # the most that is near each pixel, beyond the whole picture's
    knocked: bool = False  # the camera itself moved, so nothing else can be told
    unsteady: bool = False  # the light flickers or sweeps, so a brief movement proves little


class _Frame(NamedTuple):
    time: float
    colour: np.ndarray
    light: np.ndarray
    detail: np.ndarray  # grey, and the same in any light


def shrink(picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    size = np.array([min(max(round(HEIGHT * width / height), HEIGHT // 2), MAX_WIDTH), HEIGHT])
    while (
        len(picture) >= 4 * HEIGHT and picture.shape[1] > 1
    ):  # halving is far quicker than any other averaging
        picture = cv2.resize(picture, (picture.shape[1] // 2, len(picture) // 2))
    return cv2.resize(cv2.resize(picture, (2 * size).tolist()), size.tolist())


def median(values: np.ndarray) -> np.ndarray:
    """Along the first axis. For so few values, several times quicker than numpy's."""
    return np.sort(values, axis=0)[len(values) // 2]


class MovementFinder:
    def __init__(self) -> None:
        self._frames: deque[_Frame] = deque(maxlen=8)
        self._optical_flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._optical_flow.setFinestScale(1)
        self._optical_flow.setGradientDescentIterations(6)

    def see(self, small: np.ndarray, time: float, visible: np.ndarray, sensitivity: float) -> Movement:
        now = _frame(small, time)
        earlier = [each for each in self._frames if SPAN_SECONDS <= time - each.time < STALE_SECONDS]
        self._frames.append(now)
        nothing = np.zeros(visible.shape, np.float32)
        still = Movement(cv2.merge([nothing, nothing]), nothing, nothing, nothing)
        if not earlier:
            return still
        before = earlier[-1]
        # From now to before, so that the flow lies where things are and not where they were.
        back = self._optical_flow.calc(now.detail, before.detail, None)  # type: ignore[call-overload]
        if _is_knocked(back, now.detail, visible):
            return still._replace(knocked=True)
        change, rate = _change(now, before, visible, sensitivity), 1 / (time - before.time)
        weight = np.minimum(change, 1) * _explained(now.detail, before.detail, back)
        flow = back * cv2.merge([weight, weight]) * np.float32(-rate)
        speed = cv2.magnitude(*cv2.split(flow))
        # A sharp edge changes the picture more than a soft one that moves as fast.
        grey = cv2.cvtColor(now.colour, cv2.COLOR_BGR2GRAY)
        contrast = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, SQUARE), (3, 3))
        vigour = change / (contrast + CONTRAST * cv2.mean(grey)[0]) * np.float32(2 * min(rate, 30))
        redness = cv2.blur(cv2.divide(cv2.transform(now.colour, np.array([(0.0, -1, 1)])), grey), (3, 3))
        redness = cv2.dilate(redness, SQUARE, iterations=4) - cv2.mean(redness)[0]
        relit = median(np.abs(now.light[::8, ::8] / before.light[::8, ::8] - 1).ravel())
        return Movement(flow, speed, vigour + FLOW_SHARE * speed, redness, unsteady=bool(relit > UNSTEADY))


def _frame(small: np.ndarray, time: float) -> _Frame:
    colour = small.astype(np.float32) + np.float32(DARK)
    light = cv2.blur(colour, LIGHT)
    detail = cv2.convertScaleAbs(cv2.cvtColor(colour / light, cv2.COLOR_BGR2GRAY), alpha=128)
    return _Frame(time, colour, light, detail)


def _change(now: _Frame, before: _Frame, visible: np.ndarray, sensitivity: float) -> np.ndarray:
    """How far each pixel changed, beyond what noise and a change of light explain."""
    blue, green, red = cv2.split(now.colour - before.colour * now.light / before.light)
    cap = 0.25 * cv2.mean(now.light)[1]  # or a red sleeve would outshine every hand
    reddening = np.minimum(np.abs(cv2.blur(red - green, (3, 3))), cap)
    yellowing = np.minimum(np.abs(cv2.blur(green - blue, (3, 3))), cap)
    change = cv2.blur(np.abs(blue + green + red) / 3, (3, 3)) + np.maximum(REDNESS * reddening, yellowing)
    noise = float(median(change[::4, ::4].ravel()))
    relit = cv2.blur(cv2.transform(cv2.absdiff(now.light, before.light), np.ones((1, 3))), (51, 51))
    return np.maximum(change - NOISE * noise - LEAST_CHANGE / sensitivity - TOLERANCE * relit, 0) * visible


def _explained(now: np.ndarray, before: np.ndarray, back: np.ndarray) -> np.ndarray:
    """From 0 to 1: whether the flow accounts for the change. It does not where only the light changed."""
    moved = cv2.remap(
        before, back, None, cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP, None, cv2.BORDER_REPLICATE
    )
    left, whole = (cv2.boxFilter(cv2.absdiff(now, each), cv2.CV_32F, (7, 7)) for each in (moved, before))
    return np.clip(4 * (1 - (left + 0.8) / (whole + 0.01)), 0, 1)


def _is_knocked(back: np.ndarray, detail: np.ndarray, visible: np.ndarray) -> bool:
    """People leave some of the room's detail at rest, however many they are."""
    cells, back, detail, visible = (8, 6), back[::2, ::2], detail[::2, ::2], visible[::2, ::2]
    edges = (((detail < 122) | (detail > 134)) & visible).astype(np.float32)
    shift = median(back[::4, ::4].reshape(-1, 2))
    if np.hypot(*shift) < KNOCK:
        return False
    carried = edges * (cv2.transform(back, shift[None]) > 0.4 * shift @ shift)
    all_edges, moving = (cv2.resize(each, cells, interpolation=cv2.INTER_AREA) for each in (edges, carried))
    judged = all_edges > 0.04
    votes = judged & (moving > 0.5 * all_edges)
    return bool(votes.sum() > 0.75 * judged.sum() and votes.any(axis=0).mean() > 0.7)
