"""Finds glowing things in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from dimo.venue import Baton

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True, slots=True)
class Light:
    """In the picture's pixels."""

    x: float
    y: float
    box: Box
    colour: str | None  # None: of no colour that is known
    hue: float | None  # None: white
    sure: bool  # a doubtful light can keep a player going, but cannot start one


def find_lights(picture: np.ndarray, taught: Sequence[Baton] = ()) -> list[Light]:
    blue, green, red = cv2.split(picture)
    lights = []
    for colour, hue, own, other in (
        ("red", 0, red, green),
        ("green", 120, green, red),
        ("blue", 240, blue, red),
    ):
        glowing = ((own > 150) & (cv2.subtract(own, other) > 90)).astype(np.uint8)
        for outline in cv2.findContours(glowing, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, w, h = cv2.boundingRect(outline)
            if w * h > 8:
                lights.append(Light(x + w / 2, y + h / 2, (x, y, x + w, y + h), colour, hue, True))
    return lights[:32]
