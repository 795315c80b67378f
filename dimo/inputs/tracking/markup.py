"""Draws what the tracker found on its picture, for `dimo track --out`."""

from collections.abc import Iterable
from typing import TypedDict

import cv2
import numpy as np

from dimo.players import COLOURS


class Found(TypedDict):
    id: int
    colour: str
    x: float
    y: float


def marked(picture: np.ndarray, players: Iterable[Found]) -> np.ndarray:
    """An RGB copy of a BGR picture, with a ring and a name on each player."""
    rgb = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
    scale = max(rgb.shape[0] / 720, 0.5)
    radius, line = round(26 * scale), round(2 * scale)
    for player in players:
        x, y = round(player["x"]), round(player["y"])
        label = f"{player['id']} {player['colour']}"
        ink = [round(255 * part) for part in COLOURS[player["colour"]]]
        cv2.circle(rgb, (x, y), radius, (0, 0, 0), line + 2, cv2.LINE_AA)
        cv2.circle(rgb, (x, y), radius, ink, line, cv2.LINE_AA)
        for shift, colour in ((line, [0, 0, 0]), (0, [255, 255, 255])):
            place = (x + radius + 4 + shift, y + radius // 4 + shift)
            cv2.putText(rgb, label, place, cv2.FONT_HERSHEY_SIMPLEX, 0.7 * scale, colour, line, cv2.LINE_AA)
    return rgb
