"""Small tools for masks, which are of 0 and 1, and for tones, to which a change of light only adds."""

from collections.abc import Sequence

import cv2
import numpy as np

from dimo.inputs.bodies.movement import SQUARE

DIFFERENCE = 0.17  # in the logarithm of brightness: tones that are nearer than this are alike
GREY = 4.8  # a middling brightness
SPECK = 30  # a smaller patch or hole is noise
LEVELS = 12  # of each tone, in a table of colours
COLOURS = LEVELS**3
ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_OPPONENTS = np.array([(1 / 3, 1 / 3, 1 / 3), (0, -1.2, 1.2), (0.8, -0.4, -0.4)], np.float32)
_LOG = np.log(np.arange(256, dtype=np.float32) + 20)


def tones_of(small: np.ndarray) -> np.ndarray:
    """Brightness, redness and blueness."""
    return cv2.transform(cv2.LUT(small, _LOG), _OPPONENTS)


def length(tones: np.ndarray) -> np.ndarray:
    return cv2.sqrt(cv2.transform(tones * tones, np.array([(0.5, 1, 1)])))


def colour_numbers(tones: np.ndarray) -> np.ndarray:
    scale = LEVELS * np.array([(0.38, 0, 0, -1.14), (0, 1, 0, 0.54), (0, 0, 1.2, 0.54)])
    levels = np.clip(cv2.transform(tones, scale), 0, LEVELS - 1).astype(np.uint16)
    return cv2.transform(levels, np.array([[LEVELS**2, LEVELS, 1]], np.float32))


def edges(image: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, SQUARE)


def opened(mask: np.ndarray, brush: np.ndarray) -> np.ndarray:
    """Without what is too thin for the brush."""
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, brush)


def outlines_of(mask: np.ndarray) -> Sequence[np.ndarray]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def filled(outlines: list[np.ndarray], like: np.ndarray) -> np.ndarray:
    return cv2.drawContours(np.zeros_like(like), outlines, -1, 1, cv2.FILLED)
