"""Where the words and the logo lie on the picture. They are made at the canvas's size, so as to be crisp."""

import logging
import math
from pathlib import Path

from dimo.errors import DimoError
from dimo.presets.dressing import Dressing
from dimo.render.canvas import Canvas
from dimo.render.stamps import Placed, Stamp
from dimo.show.words import Words

# As shares of the picture's shorter side.
HEIGHTS = {"call": 0.045, "caption": 0.032}
MARGIN, SHIFT = 0.05, 0.015
# As shares of its width and of its height.
WIDEST, TALLEST = 0.84, {"call": 0.36, "caption": 0.18}
COARSEST = 360  # pixels; on a coarser canvas the words keep this one's size, to stay legible

Box = tuple[int, int, int, int]  # left, top, right, bottom

log = logging.getLogger(__name__)


class Layout:
    def __init__(self, canvas: Canvas, dressing: Dressing) -> None:
        self._canvas, self._dressing = canvas, dressing
        self._made: dict[tuple[str, str], Stamp | None] = {}  # by kind, and words or file
        self._made_for: object = None

    def arrange(self, words: Words) -> None:
        """Hands the canvas its stamps. The hint is made early, so that no frame waits as someone steps up."""
        canvas, dressing = self._canvas, self._dressing
        if (occasion := (canvas.size, canvas.is_on_paper)) != self._made_for:
            self._made_for, self._made = occasion, {}
        wanted = [("call", text) for text in (words.call.text, words.texts[0], words.invitation)]
        wanted += [("caption", words.caption.text), ("caption", words.texts[1]), ("logo", dressing.logo)]
        self._made = {key: self._made[key] if key in self._made else self._make(*key) for key in wanted}
        placed: list[Placed] = []
        logo_box = None
        if logo := self._made["logo", dressing.logo]:
            logo_box = self._box(logo.size, dressing.logo_place)
            placed.append((logo, logo_box[:2], 1.0))
        seam = self._seam(logo_box)
        for kind, line in (("call", words.call), ("caption", words.caption)):
            if line.opacity and (stamp := self._made[kind, line.text]):
                across, down = (round(SHIFT * min(canvas.size) * math.sin(n * line.turn)) for n in (2.4, 1.7))
                left = self._box(stamp.size, dressing.words_place)[0]
                top = seam - stamp.size[1] if kind == "call" else seam
                placed.append((stamp, (left + across, top + down), line.opacity**2 * (3 - 2 * line.opacity)))
        canvas.stamps.show(placed, filter(None, self._made.values()))

    def _seam(self, logo: Box | None) -> int:
        """The row between the call and the caption. Together they step aside for the logo."""
        (call_width, above), (caption_width, below) = map(self._largest, ("call", "caption"))
        block = max(call_width, caption_width), above + below
        left, top, right, bottom = self._box(block, self._dressing.words_place)
        gap = round(0.6 * MARGIN * min(self._canvas.size))
        if logo and left - gap < logo[2] and right + gap > logo[0] and top < logo[3] and bottom > logo[1]:
            top = logo[3] + gap if "top" in self._dressing.logo_place else logo[1] - gap - block[1]
        return top + above

    def _largest(self, kind: str) -> tuple[int, int]:
        sizes = [stamp.size for (own, _), stamp in self._made.items() if stamp and own == kind] or [(0, 0)]
        return max(width for width, _ in sizes), max(height for _, height in sizes)

    def _box(self, size: tuple[int, int], place: str) -> Box:
        margin = round(MARGIN * min(self._canvas.size))
        spare_x, spare_y = (whole - own for whole, own in zip(self._canvas.size, size, strict=True))
        left = margin if "left" in place else spare_x - margin if "right" in place else spare_x // 2
        top = margin if "top" in place else spare_y - margin if "bottom" in place else spare_y // 2
        return left, top, left + size[0], top + size[1]

    def _make(self, kind: str, source: str) -> Stamp | None:
        if not source.strip():
            return None
        from dimo.render.lettering import Typeface, lettering  # Pillow is slow to import
        from dimo.render.logo import logo_stamp

        canvas, dressing = self._canvas, self._dressing
        try:
            if kind == "logo":
                return logo_stamp(Path(source), canvas.size, dressing.logo_size, canvas.is_on_paper)
            side, (width, height) = dressing.words_place.partition("_")[2], canvas.size
            room = WIDEST * (min(width, 1.2 * height) if side else width), TALLEST[kind] * height
            pixels = HEIGHTS[kind] * dressing.words_size * max(min(canvas.size), COARSEST)
            face = Typeface(dressing.font, dressing.lines)
            return lettering(source, face, pixels, room, side, canvas.is_on_paper)
        except DimoError as error:  # a preset's own words, or a file that has gone since it was checked
            log.warning("%s The picture goes on without it.", error)
            return None
