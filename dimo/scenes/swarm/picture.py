"""Turns a picture or a line of text into the places where particles are born."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from dimo.errors import DimoError
from dimo.presets import Preset
from dimo.render.fonts import font_for
from dimo.scenes import Stage

SIDE_BITS = 9
SIDE = 2**SIDE_BITS  # a picture is sampled on this many pixels a side, and as SIDE x SIDE points
HEIGHT = 714  # of the 840 units that the screen has


@dataclass(frozen=True, eq=False)
class Points:
    """Rows of x, y, colour and 0 along the Z-order curve, denser where the picture is brighter."""

    rows: np.ndarray  # x and y run from -0.5 to 0.5
    aspect: float


class PictureTexture:
    """The values of picture.glsl."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._preset: Preset | None = None
        self._points = Points(np.zeros(4, np.float32), 1.0)
        self._texture = stage.gpu.texture((1, 1), dtype="f4", data=self._points.rows)

    def uniforms(self) -> dict:
        stage = self._stage
        if stage.preset is not self._preset:
            self._preset = stage.preset
            if (points := points_for(stage.preset)) and points is not self._points:
                texture = stage.gpu.texture((SIDE, SIDE), dtype="f4", data=points.rows)
                stage.gpu.free(self._texture)
                self._points, self._texture = points, texture
        height = HEIGHT * min(stage.canvas.aspect / self._points.aspect, 1)
        return {"picture_points": self._texture, "picture_size": (height * self._points.aspect, height)}


def points_for(preset: Preset) -> Points | None:
    """None for a look that has no use for its picture or text."""
    values, force = preset.values, preset.snippets["force"]
    if "picture" not in (values["swarm.birth"], values["swarm.colour_by"]) and ".home" not in force.code:
        return None
    if path := preset.paths.get("swarm.picture"):
        return _picture_points(path, path.exists() and path.stat().st_mtime_ns)
    return _text_points(values["swarm.text"], preset.paths.get("swarm.font"))


@lru_cache(4)
def _picture_points(path: Path, _version: int) -> Points:
    return points_of(read_picture(path))


@lru_cache(4)
def _text_points(text: str, font: Path | None) -> Points:
    return points_of(lettering(text, font))


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as file:
            file.thumbnail((2 * SIDE, 2 * SIDE))
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise DimoError(f"Cannot read the picture {path}: {error}. Use a PNG or JPEG file.") from None
    return Image.fromarray(np.rint(255 * light_on_dark(np.asarray(picture) / 255)).astype(np.uint8))


def light_on_dark(pixels: np.ndarray) -> np.ndarray:
    """Particles are light, and most logos are ink: on white, or on nothing. Ink is lit, and keeps its hue."""
    colour, alpha = pixels[..., :3], pixels[..., 3:]
    on_paper = colour * alpha + 1 - alpha
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ink = 1 - on_paper.min(axis=2, keepdims=True)
    if (edge.min(axis=1) > 0.9).mean() > 0.8 and ink.max() > 0.1:  # a white ground
        return on_paper + 1 - on_paper.max(axis=2, keepdims=True) - (1 - ink)
    solid = colour[alpha[..., 0] > 0.5]
    is_dark = (solid.max(axis=1) < 0.6).sum() > len(solid) / 2
    if (alpha < 0.1).mean() > 0.05 and is_dark and (solid.min(axis=1) > 0.9).mean() < 0.05:  # a dark cut-out
        return (colour + 1 - colour.max(axis=2, keepdims=True)) * alpha
    return colour * alpha


def lettering(text: str, font_file: Path | None) -> Image.Image:
    pixels = min(400, 4000 // (len(text) + 1) + 8)
    style: dict = {"font": font_for(text, pixels, font_file), "align": "center", "stroke_width": pixels // 40}
    left, top, right, bottom = map(
        int, ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, **style)
    )
    picture = Image.new("RGB", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(picture).text((1 - left, 1 - top), text, "white", **style)
    return picture


def points_of(picture: Image.Image) -> Points:
    pixels = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32) / 255
    order = np.arange(SIDE * SIDE)
    column, row = (
        np.sum([(order >> (2 * bit + odd) & 1) << bit for bit in range(SIDE_BITS)], axis=0) for odd in (0, 1)
    )
    colours = pixels[row, column] + 1e-4  # so that a black picture gives an even sheet
    peak = colours.max(axis=1)
    light = np.cumsum(peak.astype(np.float64) ** 2.2)
    chosen = np.searchsorted(light, (order + 0.5) / len(order) * light[-1])
    # Density carries the brightness, so the colour keeps only its hue.
    hue = np.rint(colours[chosen] / peak[chosen, None] * 255) @ [1, 256, 65536]
    x, y = (column[chosen] + 0.5) / SIDE - 0.5, 0.5 - (row[chosen] + 0.5) / SIDE
    return Points(np.stack([x, y, hue, 0 * x], axis=1).astype(np.float32), picture.width / picture.height)
