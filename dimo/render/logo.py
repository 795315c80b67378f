"""Makes a venue's logo fit to stand in a corner. Its colours are never changed."""

import math
import os
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from dimo.errors import DimoError
from dimo.render.stamps import PAPER, Stamp
from dimo.render.veil import REACH, veil
from dimo.system.pictures import bare_pixels

LONGEST_SIDE = 2048
SIDE = 0.15  # of a square logo, as a share of the picture's shorter side; any other has the same area
COVER = 0.65  # how far the veil hides the picture
NOISE = 24  # levels by which a JPEG's plain ground may vary
WHITE, DARK = (255, 255, 255), (28, 28, 34)
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def read_logo(path: Path) -> tuple[Image.Image, tuple[int, ...] | None]:
    """Without its empty margins. With it, the plain colour that it was saved on, if there is one."""
    if not os.path.isfile(path):  # noqa: PTH113
        raise DimoError(f"There is no logo {str(path)!r:.200}. Put it beside the playlist, or give its path.")
    facts = path.stat()
    return _trimmed(path, facts.st_mtime_ns, facts.st_size)


@lru_cache(2)
def _trimmed(path: Path, *_version: int) -> tuple[Image.Image, tuple[int, ...] | None]:
    pixels = bare_pixels(path, LONGEST_SIDE, heeds_profile=True)
    is_drawn, ground = pixels[..., 3] > 8, None
    if not is_drawn.any():
        raise DimoError(f"The logo {path} is wholly transparent. Save it again with its layers showing.")
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    usual = np.median(border, axis=0).astype(np.int16)
    if is_drawn.all() and (abs(border - usual).max(axis=1) < NOISE).mean() > 0.6:
        differs = abs(pixels - usual).max(axis=2) >= NOISE
        is_drawn, ground = differs if differs.any() else is_drawn, tuple(usual[:3].tolist())
    return Image.fromarray(pixels).crop(Image.fromarray(is_drawn).getbbox()), ground


def logo_stamp(path: Path, screen: tuple[int, int], size: float, is_on_paper: bool) -> Stamp:
    logo, plate = read_logo(path)
    scale = SIDE * size * min(screen) / math.sqrt(logo.width * logo.height)
    scale = min(scale, 0.7 * screen[0] / logo.width, 0.35 * screen[1] / logo.height)
    logo = logo.resize([max(round(side * scale), 1) for side in logo.size], Image.Resampling.LANCZOS)
    if not (plate := plate or _plate_for(np.asarray(logo), is_on_paper)):
        em = max(round(0.25 * math.sqrt(logo.width * logo.height)), 1)
        behind = veil(logo.size, [(0, 0, *logo.size)], em, COVER, is_on_paper)
        return Stamp(np.asarray(logo.convert("RGBa")), 0, behind, REACH * em)
    pixels = np.array(_on_plate(logo, plate).convert("RGBa"))
    if is_on_paper and min(plate) > 255 - NOISE:  # white is where a printer leaves the paper bare
        pixels[..., :3] = pixels[..., :3] * PAPER
    return Stamp(pixels)


def _plate_for(pixels: np.ndarray, is_on_paper: bool) -> tuple[int, ...] | None:
    """For a logo whose outline would be lost on the ground, as black letters are on black."""
    is_solid = np.pad(pixels[..., 3] > 127, 1)
    is_inner = is_solid[:-2, 1:-1] & is_solid[2:, 1:-1] & is_solid[1:-1, :-2] & is_solid[1:-1, 2:]
    if not (outline := pixels[is_solid[1:-1, 1:-1] & ~is_inner]).size:
        return None
    light = (outline[:, :3] / 255) ** 2.2 @ LUMINANCE
    lost_on_black, lost_on_white = (light < 0.06).mean(), (light > 0.55).mean()
    if is_on_paper:
        return DARK if lost_on_white > max(0.2, lost_on_black) else None
    return WHITE if lost_on_black > max(0.2, lost_on_white) else None


def _on_plate(logo: Image.Image, colour: tuple[int, ...]) -> Image.Image:
    pad = max(round(0.14 * math.sqrt(logo.width * logo.height)), 1)
    plate = Image.new("RGBA", (logo.width + 2 * pad, logo.height + 2 * pad), (*colour, 255))
    plate.alpha_composite(logo, (pad, pad))
    shape = Image.new("L", (3 * plate.width, 3 * plate.height))  # drawn large, for smooth corners
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, shape.width - 1, shape.height - 1), 2.4 * pad, 255)
    plate.putalpha(shape.reduce(3))
    return plate
