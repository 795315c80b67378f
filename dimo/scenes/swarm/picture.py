"""Turns a picture or a line of text into the places where particles are born."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from dimo.errors import DimoError
from dimo.scenes import Stage

SIDE = 512  # a picture is sampled on this many pixels a side, and as SIDE x SIDE points
HALF_HEIGHT = 420


class PicturePoints:
    """The values of picture.glsl, made only for a look that uses them, and again when it names another picture."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._made_from: object = None
        self._texture = stage.gpu.texture((1, 1), dtype="f4", data=bytes(16))
        self._grain = 0.0

    def uniforms(self) -> dict:
        stage, values = self._stage, self._stage.values
        wanted = values["swarm.picture"], values["swarm.text"], round(stage.canvas.aspect, 1)
        is_used = "picture" in (values["swarm.birth"], values["swarm.colour_by"])
        if wanted != self._made_from and (is_used or ".home" in stage.preset.snippets["force"].code):
            path = stage.preset.paths.get("swarm.picture")
            picture = read_picture(path) if path else lettering(values["swarm.text"])
            points, self._grain = points_of(picture, stage.canvas.aspect)
            stage.gpu.free(self._texture)
            self._texture = stage.gpu.texture((SIDE, SIDE), dtype="f4", data=points)
            self._made_from = wanted
        return {"picture_points": self._texture, "picture_grain": self._grain}


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as file:
            file.thumbnail((2 * SIDE, 2 * SIDE))
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise DimoError(f"Cannot read the picture {path}: {error}. Use a PNG or JPEG file.") from None
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).convert("RGB")


def lettering(text: str) -> Image.Image:
    font = ImageFont.load_default(min(400, 4000 // (len(text) + 1) + 8))
    style: dict = {"font": font, "align": "center", "stroke_width": getattr(font, "size", 0) // 40}
    left, top, right, bottom = map(
        int, ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, **style)
    )
    picture = Image.new("RGB", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(picture).text((1 - left, 1 - top), text, "white", **style)
    return picture


def points_of(picture: Image.Image, aspect: float) -> tuple[np.ndarray, float]:
    """Rows of x, y, colour and 0 along the Z-order curve, denser where it is brighter; and their spacing."""
    pixels = np.asarray(picture.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float32) / 255
    order = np.arange(SIDE * SIDE)
    column, row = (sum(((order >> (2 * bit + odd)) & 1) << bit for bit in range(9)) for odd in (0, 1))
    colours = pixels[row, column]
    peak = colours.max(axis=1) + 1e-4  # a black picture gives an even sheet
    light = np.cumsum(peak.astype(np.float64) ** 2.2)
    chosen = np.searchsorted(light, (order + 0.5) / len(order) * light[-1])
    # Density carries the brightness, so the colour keeps only its hue.
    hue = np.rint((colours[chosen] + 1e-4) / peak[chosen, None] * 255) @ [1, 256, 65536]
    fit = 1.7 * HALF_HEIGHT * min(aspect / picture.width, 1 / picture.height)
    x = ((np.take(column, chosen) + 0.5) / SIDE - 0.5) * picture.width * fit
    y = (0.5 - (np.take(row, chosen) + 0.5) / SIDE) * picture.height * fit
    return np.stack([x, y, hue, 0 * x], axis=1).astype(np.float32), max(picture.size) * fit / SIDE
