"""Generated video with known truth: people with empty hands in a lit room, through a cheap camera.

Places are complex numbers, x + yj, in picture heights from the top left.
"""

from cmath import rect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf, pi, sin

import cv2
import numpy as np

from dimo.inputs.bodies.tracker import BodyTracker
from dimo.venue import Calibration

SKINS = [(150, 175, 225), (55, 75, 110), (100, 135, 185)]
SHIRTS = [(40, 40, 170), (45, 40, 35), (60, 140, 50), (215, 215, 220), (160, 80, 40), (40, 170, 200)]


@dataclass
class Person:
    """Walks at `velocity` or waves at `wave` Hz, except during `pause`."""

    start: complex
    velocity: complex = 0j
    wave: float = 0.0
    height: float = 0.55
    pause: tuple = (inf, inf)
    from_above: bool = False
    sway: float = 0.0  # of someone who stands or sits

    def clock(self, time):
        return min(time, self.pause[0]) + max(time - self.pause[1], 0)

    def middle(self, time):
        return self.start + self.velocity * self.clock(time) + self.sway * (rect(1, 2 * self.clock(time)) - 1)

    def hand(self, time):
        """Where the waving hand is."""
        turn = 0.75 * sin(2 * pi * self.wave * self.clock(time))
        return self.middle(time) + self.height * (0.25 - 0.25j + rect(0.22, turn - 1.3))

    def target(self, time):
        return self.hand(time) if self.wave else self.middle(time)

    def strokes(self, time, number):
        """Each is two ends, a thickness and a colour."""
        skin, shirt, trousers = SKINS[number % 3], SHIRTS[number % 6], (70 + 9 * (number % 6), 50, 40)
        stride = (
            0.4 * sin(self.clock(time) * abs(self.velocity) / self.height * 8 + number) * bool(self.velocity)
        )
        if self.from_above:
            ahead = self.velocity / abs(self.velocity)
            parts = [(side * 0.1j, side * (0.1j + 0.6 * stride), 0.1, trousers) for side in (1, -1)]
            parts += [(-0.2j, 0.2j, 0.22, shirt), (0, 0, 0.2, (30, 35, 50))]
            parts = [(a * ahead, b * ahead, *rest) for a, b, *rest in parts]
        else:
            hips = {1: 0.04 + 0.05j, -1: -0.04 + 0.05j}
            parts = [
                (hip, hip + rect(0.42, pi / 2 + side * stride), 0.08, trousers) for side, hip in hips.items()
            ]
            parts += [(-0.24j, 0, 0.2, shirt), (-0.44j, -0.41j, 0.11, skin)]
            parts += [(-0.05 - 0.2j, 0.04 - 0.1j, 0.02, tuple(0.7 * each for each in shirt))]
            for side in (1, -1):
                shoulder = side * 0.1 - 0.28j
                elbow = shoulder + rect(0.17, pi / 2 - side * (0.15 + stride))
                hand = 2 * elbow - shoulder
                if self.wave and side == 1:
                    elbow, hand = 0.25 - 0.25j, (self.hand(time) - self.middle(time)) / self.height
                parts += [
                    (shoulder, elbow, 0.055, shirt),
                    (elbow, hand, 0.045, shirt),
                    (hand, hand, 0.07, skin),
                ]
        middle = self.middle(time)
        return [
            (middle + a * self.height, middle + b * self.height, wide * self.height, ink)
            for a, b, wide, ink in parts
        ]


def six_walkers(seed):
    """Three from each side, who all cross. Two stop on the way."""
    random = np.random.default_rng(seed)
    return [
        Person(
            start=complex(0.89 - side * (0.72 + 0.5 * rank), random.uniform(0.48, 0.66)),
            velocity=side * (0.36 - 0.02 * rank + random.uniform(-0.02, 0.02)),
            height=random.uniform(0.4, 0.6),
            pause=(4.6, 6.2) if rank == 2 else (inf, inf),
        )
        for rank in range(3)
        for side in (1, -1)
    ]


def six_wavers(seed):
    """Each rests for two seconds."""
    random = np.random.default_rng(seed)
    return [
        Person(
            complex(0.1 + 0.28 * n, random.uniform(0.5, 0.7)),
            0,
            random.uniform(0.7, 1.5),
            0.45,
            (1 + n / 3, 3 + n / 3),
        )
        for n in range(6)
    ]


def six_from_above(seed):
    """They cross a floor from all sides."""
    random = np.random.default_rng(seed)
    headings = [rect(1, turn + random.uniform(-0.1, 0.1)) for turn in (0, 3.1, 0.6, 3.7, -0.6, 2.5)]
    return [
        Person(0.89 + 0.5j - heading * (0.6 + 0.15 * n + 0.1j), 0.3 * heading, height=0.3, from_above=True)
        for n, heading in enumerate(headings)
    ]


def sweeping_glow(time, x, y):
    """The wall's colours, passing over the room."""
    pools = [
        np.exp(-((x - 0.9 - sin(time * rate + rate)) ** 2 + (y - 0.5) ** 2) / 0.12)
        for rate in (1.1, 2.3, 3.1)
    ]
    return 0.55 + 0.7 * np.dstack(pools)


def exposure_steps(time, x, y):
    return (1.0, 0.55, 1.35, 0.8)[int(time / 0.7) % 4]


def mains_flicker(time, x, y):
    """A rolling shutter makes bands of it."""
    return 1 + 0.15 * np.sin(2 * pi * (3.3 * y + 7 * time))[..., None]


@dataclass
class Lobby:
    people: list = field(default_factory=list)
    fps: float = 30
    brightness: float = 1.0
    noise: float = 3.0
    lights: tuple = ()
    shift: Callable = lambda time: 0j  # of the camera
    chair: Callable = lambda time: 1.5 + 0.8j
    height: int = 240
    seed: int = 0

    def __post_init__(self):
        self.random = np.random.default_rng(self.seed)
        self.size = (self.height * 16 // 9, self.height)
        self.room = cv2.resize(self.random.integers(110, 170, (3, 5, 3), np.uint8), self.size)
        for _ in range(30):
            x, y = (self.random.random(2) * self.size).astype(int).tolist()
            w, h = (self.random.uniform(0.02, 0.25, 2) * self.height).astype(int).tolist()
            ink = self.random.uniform(70, 190) + self.random.uniform(-30, 30, 3)
            cv2.rectangle(self.room, (x, y, w, h), ink.tolist(), -1)
        self.grain = self.random.normal(0, self.noise, 2 * self.room.size).astype(np.float32)

    def frame(self, time):
        picture = self.room.copy()
        self._draw(picture, self.chair(time), self.chair(time) + 0.08j, 0.12, (120, 40, 90))
        for number, person in enumerate(self.people):
            for stroke in person.strokes(time, number):
                self._draw(picture, *stroke)
        if shift := self.shift(time) * self.height:
            matrix = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
            picture = cv2.warpAffine(picture, matrix, self.size, borderMode=cv2.BORDER_REFLECT)
        y, x = np.mgrid[0:1:60j, 0 : 16 / 9 : 32j]
        light = np.full((60, 32, 3), self.brightness, np.float32)
        for each in self.lights:
            light *= each(time, x, y)
        grain = self.grain[self.random.integers(picture.size) :][: picture.size].reshape(picture.shape)
        lit = cv2.multiply(picture, cv2.resize(light, self.size), dtype=cv2.CV_32F)
        return cv2.add(lit, grain, dtype=cv2.CV_8U)

    def outline(self, time):
        """Which pixels show a person."""
        mask = np.zeros(self.size[::-1], np.uint8)
        for person in self.people:
            for a, b, thickness, _ in person.strokes(time, 0):
                self._draw(mask, a, b, thickness, 255)
        return mask > 127

    def _draw(self, picture, a, b, thickness, ink):
        ends = [(round(16 * self.height * end.real), round(16 * self.height * end.imag)) for end in (a, b)]
        cv2.line(picture, *ends, ink, max(round(thickness * self.height), 1), cv2.LINE_AA, 4)


def watch(lobby, seconds, calibration=None, sensitivity=1.0):
    tracker, times = BodyTracker(sensitivity), np.arange(0, seconds, 1 / lobby.fps).tolist()
    return [tracker.see(lobby.frame(time), time, calibration or Calibration()) for time in times]


def overlap(lobby, scan):
    """Of the silhouette with the true outline: their intersection over their union."""
    truth, seen = lobby.outline(scan.time), cv2.resize(scan.silhouette, lobby.size) > 0.5
    return (truth & seen).sum() / (truth | seen).sum()


def score(lobby, scans):
    """Counts of people `clear` of others and of the edge, those `found`, `id changes` and `extra` players."""
    tally, ids = Counter(), {}
    for scan in scans:
        players = {each.key: complex(each.x, each.y) / lobby.height for each in scan.players}
        targets = [person.target(scan.time) for person in lobby.people]
        inside = [-0.15 < at.real < 16 / 9 + 0.15 for at in targets]
        tally.update(players=len(players), extra=max(len(players) - sum(inside), 0))
        for number, (person, at) in enumerate(zip(lobby.people, targets, strict=True)):
            crowded = sum(abs(other - at) < 0.2 for other in targets) > 1
            if crowded or scan.time < 0.5 or not (0.2 < at.real < 16 / 9 - 0.1 and 0.1 < at.imag < 0.9):
                continue
            tally["clear"] += 1
            gap, key = min(((abs(place - at), key) for key, place in players.items()), default=(inf, None))
            if gap < (0.06 if person.wave else 0.3 * person.height):
                tally.update({"found": 1, "id changes": int(ids.get(number, key) != key)})
                ids[number] = key
    return tally
