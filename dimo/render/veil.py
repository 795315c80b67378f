"""A soft patch of the ground, black or paper, that keeps words and a logo legible over any picture."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from dimo.render.stamps import PAPER

REACH = 2  # how far it spreads beyond its boxes, in ems


def veil(
    size: tuple[int, int], boxes: Iterable[tuple], em: int, cover: float, is_on_paper: bool
) -> np.ndarray:
    """For a stamp of this size. It is smooth, so a few pixels do."""
    whole = [side + 2 * REACH * em for side in size]
    small = Image.new("L", (math.ceil(whole[0] * min(8 / em, 1)), math.ceil(whole[1] * min(8 / em, 1))))
    across, down = small.width / whole[0], small.height / whole[1]
    for left, top, right, bottom in boxes:
        first = (left + (REACH - 0.7) * em) * across, (top + (REACH - 0.3) * em) * down
        last = (right + (REACH + 0.7) * em) * across, (bottom + (REACH + 0.3) * em) * down
        ImageDraw.Draw(small).rectangle((first, last), 255)
    alpha = cover * np.asarray(small.filter(ImageFilter.GaussianBlur(0.5 * em * down)))
    return np.rint(alpha[..., None] * (*(PAPER if is_on_paper else (0, 0, 0)), 1)).astype(np.uint8)
