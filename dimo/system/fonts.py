"""Finds a font that has every letter of a text."""

import io
import logging
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs
from PIL import ImageFont, features

from dimo.errors import DimoError

# The built-in font has little beyond English. These come with Linux desktops or with Windows.
PREFERRED_FONTS = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "LiberationSans-Regular.ttf",
    "segoeui.ttf",
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "malgun.ttf",
)
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
NO_LETTER = "\uffff"
# Scripts that run from the right or whose letters join: Hebrew to Sinhala, Tibetan, Burmese and Khmer.
NEEDS_SHAPING = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")

log = logging.getLogger(__name__)


def font_for(text: str, pixels: int, chosen: object = None) -> Any:
    """The `chosen` font file if it can write `text`, or else the first at hand that can."""
    if NEEDS_SHAPING.search(text) and not features.check("raqm"):
        remedy = "Put fribidi.dll on the PATH" if os.name == "nt" else "Install libfribidi0 or fribidi"
        raise DimoError(
            f"The letters of {text!r:.60} cannot be joined and ordered without the FriBiDi library. "
            f"{remedy}, or use a picture of the words."
        )
    cause = ""
    if chosen:
        try:
            font = ImageFont.truetype(str(chosen), pixels)
        except (OSError, ValueError):
            raise _unreadable(chosen) from None
        if not (letter := _first_missing(font, text)):
            return font
        cause = f"The font {chosen} has no {letter!r}. "
    if not (spare := _font_at_hand(text, pixels)):
        raise DimoError(
            f"{cause}No font on this machine can write {text!r:.60}. "
            "Install one, or name a .ttf or .otf file as the font."
        )
    if cause:
        log.warning("%s%s is used in its place.", cause, spare.getname()[0])
    return spare


def font_bytes(path: Path) -> bytes:
    """The file, if it is a font."""
    try:
        ImageFont.FreeTypeFont(path)  # first, so that a huge file of another kind is not read
        return ImageFont.FreeTypeFont(io.BytesIO(path.read_bytes())).font_bytes
    except (OSError, ValueError):
        raise _unreadable(path) from None


def _unreadable(font: object) -> DimoError:
    return DimoError(f"The font {font} cannot be read. Name a .ttf or .otf file.")


def _first_missing(font: Any, text: str) -> str | None:
    placeholder = bytes(font.getmask(NO_LETTER))
    drawn = (letter for letter in dict.fromkeys(text) if not _is_unseen(letter))
    return next((letter for letter in drawn if bytes(font.getmask(letter)) == placeholder), None)


def _is_unseen(letter: str) -> bool:
    return letter.isspace() or unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


def _font_at_hand(text: str, pixels: int) -> Any:
    if not _first_missing(font := ImageFont.load_default(pixels), text):
        return font
    path = _installed_font_for(text)
    return path and ImageFont.truetype(path, pixels)


@lru_cache(256)
def _installed_font_for(text: str) -> Path | None:
    def preference(path: Path) -> tuple:
        rank = PREFERRED_FONTS.index(path.name) if path.name in PREFERRED_FONTS else len(PREFERRED_FONTS)
        return rank, bool(re.search("(?i)bold|italic|oblique|light|thin|black|mono", path.name)), path

    for path in sorted(_installed_fonts(), key=preference):
        with suppress(OSError, ValueError):
            if not _first_missing(ImageFont.FreeTypeFont(path, 24), text):
                return path
    return None


def _installed_fonts() -> Iterator[Path]:
    if os.name == "nt":
        roots = [os.environ.get("WINDIR", "C:/Windows"), f"{platformdirs.user_data_dir()}/Microsoft/Windows"]
    else:
        roots = [platformdirs.user_data_dir(), *platformdirs.site_data_dir(multipath=True).split(os.pathsep)]
    for folder in [*(Path(root, "fonts") for root in roots), Path.home() / ".fonts"]:
        yield from (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
