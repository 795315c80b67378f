"""Reads a picture file down to its bare pixels, which are all that a preset uses or passes on."""

import io
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from dimo.errors import DimoError

LONGEST_SIDE = 1024


def bare_pixels(path: Path, side: int = LONGEST_SIDE, *, heeds_profile: bool = False) -> np.ndarray:
    """Upright RGBA bytes, at most `side` a side. One that `heeds_profile` is turned into sRGB."""
    try:
        facts = path.stat()
        return _decoded(path, side, heeds_profile, facts.st_mtime_ns, facts.st_size)
    except Image.DecompressionBombError:
        raise DimoError(
            f"The picture {path} has too many pixels: the limit is 178 million. "
            f"Save a smaller copy; dimo uses only {side} a side."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise DimoError(f"Cannot read the picture {path}: {error}. Use a PNG or JPEG file.") from None


def bare_png(path: Path) -> bytes:
    """A file that gives the same bare pixels, and tells nothing else: no place, camera, author or comment."""
    encoded = io.BytesIO()
    Image.fromarray(bare_pixels(path)).save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


@lru_cache(4)
def _decoded(path: Path, side: int, heeds_profile: bool, *_version: int) -> np.ndarray:
    with _opened(path) as picture:
        if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
            levels = np.asarray(picture)
            alpha = np.where(levels == picture.info.get("transparency", -1), 0, 255)
            small = Image.fromarray(np.dstack([(levels >> 8).clip(0, 255), alpha]).astype(np.uint8))
            small.info = {"exif": picture.getexif().tobytes()}
        elif picture.mode in ("1", "P") or "transparency" in picture.info:  # these do not shrink smoothly
            small = picture.convert("RGBA")
        else:
            small = picture
        if max(small.size) > side * min(small.size):  # `thumbnail` would leave a strip no pixels
            small = small.resize((side, 1) if small.width > small.height else (1, side))
        small.thumbnail((side, side))
        small = ImageOps.exif_transpose(small)
        pixels = np.array((_in_srgb(small) if heeds_profile else small).convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0  # what was erased from a picture often lies on under its transparency
    pixels.flags.writeable = False
    return pixels


def _in_srgb(picture: Image.Image) -> Image.Image:
    from PIL import ImageCms

    with suppress(KeyError, ImageCms.PyCMSError):  # it has no profile, or one that does not fit it
        own, mode = io.BytesIO(picture.info["icc_profile"]), "RGBA" if picture.mode == "RGBA" else "RGB"
        intent, srgb = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, own, srgb, intent, mode) or picture
    return picture


def _opened(path: Path) -> Image.Image:
    Image.init()
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(path, formats=[kind for kind in Image.ID if kind != "EPS"])  # EPS is a program
