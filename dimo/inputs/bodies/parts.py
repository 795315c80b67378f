"""Picks out of one picture's movement the tips of limbs, and bodies that move as one.

Places and velocities are complex numbers, x + yj, in the small picture's pixels.
"""

from typing import NamedTuple

import cv2
import numpy as np

from dimo.inputs.bodies.movement import Movement

HAND = 3.0  # about the radius of one
SLOWEST = 3.0  # pixels a second
FAINTEST = 2.0  # the least vigour of a tip
VALLEY = 0.45  # between two limbs the vigour dips below this share of the weaker one's
LIMB = 36  # the longest that one is taken to be
OUTSHONE = 0.3  # near a limb, what has less than this share of its vigour is only carried along
SHORTEST_BODY = 16
MAX_TIPS = 32
STRIDE = 15.0  # sideways speed: someone who goes this fast is passing by
AGREE = 0.6  # a body's top and middle differ by less than this share of their speed,
LEGS = 2.0  # and its legs go less than this many times as fast
BORNE = 0.18  # of a tip's vigour


class Tip(NamedTuple):
    place: complex
    velocity: complex
    speed: float  # its vigour over a hand's area, so a speck has little
    leads: bool  # nothing on the same limb is faster, and nothing near it is much faster
    borne: bool  # all that is above and below it goes sideways too, as with a walker's foot
    span: float  # of the moving patch that it is part of, which is small for someone far away


class Bulk(NamedTuple):
    place: complex
    velocity: complex
    size: complex  # half its width and height

    def covers(self, place: complex, margin: float = 0.0) -> bool:
        offset = place - self.place
        return abs(offset.real) < self.size.real + margin and abs(offset.imag) < self.size.imag + margin

    def window(self, margin: int) -> tuple[slice, slice]:
        low, high = self.place - self.size, self.place + self.size
        return (
            slice(max(round(low.imag) - margin, 0), max(round(high.imag) + margin, 0)),
            slice(max(round(low.real) - margin, 0), max(round(high.real) + margin, 0)),
        )


def _as_complex(flow: np.ndarray) -> np.ndarray:
    return flow.view(np.complex64)[..., 0]


def sample(image: np.ndarray, place: complex) -> float:
    rows, columns = image.shape
    return float(image[min(max(round(place.imag), 0), rows - 1), min(max(round(place.real), 0), columns - 1)])


def find_tips(movement: Movement, walkers: list[Bulk]) -> list[Tip]:
    """The peaks of speed, fastest first: a limb swings from its root, so its end outruns the rest."""
    speed = cv2.GaussianBlur(movement.vigour, (0, 0), HAND)
    sideways = np.abs(cv2.blur(movement.flow[..., 0], (15, 51)))
    peaks = (speed >= cv2.dilate(speed, np.ones((9, 9), np.uint8))) & (speed > FAINTEST)
    for walker in walkers:
        if abs(walker.velocity.real) > STRIDE:
            peaks[walker.window(3)] = False
    rows, columns = np.nonzero(peaks)
    _, patches, boxes, _ = cv2.connectedComponentsWithStats((speed > FAINTEST).astype(np.uint8))
    tips: list[Tip] = []
    for index in np.argsort(-speed[rows, columns])[:MAX_TIPS]:
        row, column = int(rows[index]), int(columns[index])
        window = np.s_[max(row - 5, 0) : row + 6, max(column - 5, 0) : column + 6]
        weights = movement.vigour[window] ** 2 + np.float32(1e-6)
        moments = cv2.moments(weights)
        corner = complex(window[1].start, window[0].start)
        place = corner + complex(moments["m10"], moments["m01"]) / moments["m00"]
        velocity = complex((_as_complex(movement.flow)[window] * weights).sum()) / moments["m00"]
        peak = float(speed[row, column])
        borne = bool(sideways[row, column] > max(BORNE * peak, SLOWEST))
        tip = Tip(place, velocity, peak, True, borne, float(boxes[patches[row, column], 2:4].max()))
        tips.append(tip._replace(leads=not any(_follows(tip, other, speed) for other in tips)))
    return tips


def _follows(tip: Tip, faster: Tip, speed: np.ndarray) -> bool:
    if abs(faster.place - tip.place) > min(LIMB, faster.span):
        return False
    if tip.speed < OUTSHONE * faster.speed:
        return True
    if (tip.velocity * faster.velocity.conjugate()).real < 0:
        return abs(faster.place - tip.place) < 3 * HAND
    between = (tip.place + (faster.place - tip.place) * share for share in (0.2, 0.35, 0.5, 0.65, 0.8))
    return all(sample(speed, at) > VALLEY * tip.speed for at in between)


def find_bulks(movement: Movement, taken: list[Bulk]) -> list[Bulk]:
    """Large things outside `taken` whose top keeps pace with their middle, as no swinging limb's does."""
    moving = (movement.speed > SLOWEST).astype(np.uint8)
    for bulk in taken:
        moving[bulk.window(4)] = 0
    joined = cv2.morphologyEx(moving, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    bulks = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(outline)
        if h < SHORTEST_BODY or w > 1.3 * h or cv2.contourArea(outline) < 4 * h:
            continue
        thirds = [np.s_[y + part * h // 3 : y + (part + 1) * h // 3, x : x + w] for part in range(3)]
        top, middle, bottom = (complex(*cv2.mean(movement.flow[at], moving[at])[:2]) for at in thirds)
        if abs(top - middle) < AGREE * min(abs(top), abs(middle)) and abs(bottom) < LEGS * abs(middle):
            bulks.append(Bulk(complex(x + w / 2, y + h / 2), (top + middle) / 2, complex(w, h) / 2))
    return [bulk for bulk in bulks if not any(_is_part(bulk, other) for other in taken)]


def _is_part(bulk: Bulk, whole: Bulk) -> bool:
    return whole.covers(bulk.place, 10) and abs(bulk.velocity - whole.velocity) < 0.5 * abs(whole.velocity)


def are_halves(a: Bulk, b: Bulk) -> bool:
    """Whether one is on top of the other and keeps pace with it."""
    offset, both = b.place - a.place, a.size + b.size
    is_stacked = abs(offset.real) < 0.25 * both.real and 0.5 * both.imag < abs(offset.imag) < both.imag + 3
    return is_stacked and abs(a.velocity - b.velocity) < 0.25 * abs(a.velocity.real)


def find_again(bulk: Bulk, others: list[Bulk], movement: Movement) -> Bulk | None:
    """A body, from the movement round where it is expected that is more like its own than the others'."""
    rows, columns = bulk.window(5)
    flow, speed = _as_complex(movement.flow)[rows, columns], movement.speed[rows, columns]
    own = speed > SLOWEST
    y, x = np.nonzero(own)
    places, velocities = x + columns.start + 1j * (y + rows.start), flow[own]

    def misfit(each: Bulk) -> np.ndarray:
        offset = places - each.place
        outside = (offset.real / each.size.real) ** 2 + (offset.imag / each.size.imag) ** 2
        return outside + (np.abs(velocities - each.velocity) / 10) ** 2

    near = [other for other in others if bulk.covers(other.place, other.size.real + 5)]
    if near:
        mine = misfit(bulk) <= np.min([misfit(other) for other in near], axis=0)
        places, velocities = places[mine], velocities[mine]
    if places.size < 2 * bulk.size.imag:
        return None
    low, high = _quantile(places, 0.03), _quantile(places, 0.97)
    trunk = places.imag <= low.imag + 0.6 * (high - low).imag  # legs stop and start
    place = complex(places.real[trunk].mean(), (low + high).imag / 2)
    return Bulk(place, _quantile(velocities[trunk], 0.5), (high - low) / 2 + (1 + 1j))


def _quantile(points: np.ndarray, share: float) -> complex:
    rank = int(share * points.size)
    return complex(np.partition(points.real, rank)[rank], np.partition(points.imag, rank)[rank])
