"""Finds a font that has every letter of a text."""

from contextlib import suppress
from typing import Any

from PIL import ImageFont

from dimo.errors import DimoError

# The built-in font has little beyond English. These come with Linux desktops or with Windows.
SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "LiberationSans-Regular.ttf",
    "segoeui.ttf",
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "malgun.ttf",
)
NO_LETTER = "\uffff"


def font_for(text: str, pixels: int, chosen: object = None) -> Any:
    """The `chosen` font file, or else the first at hand that can write `text`."""
    if chosen:
        try:
            return ImageFont.truetype(str(chosen), pixels)
        except (OSError, ValueError):
            raise DimoError(f"The font {chosen} cannot be read. Name a .ttf or .otf file.") from None
    for name in (None, *SYSTEM_FONTS):
        with suppress(OSError):
            font: Any = ImageFont.truetype(name, pixels) if name else ImageFont.load_default(pixels)
            placeholder = bytes(font.getmask(NO_LETTER))
            if all(letter.isspace() or bytes(font.getmask(letter)) != placeholder for letter in set(text)):
                return font
    raise DimoError(f"No font on this machine can write {text!r:.60}. Name a .ttf or .otf file as the font.")
