"""Finds glowing things in one picture: a bright core together with its coloured fringe."""

from dataclasses import dataclass
from math import hypot, prod
from typing import NamedTuple

import cv2
import numpy as np

from dimo.inputs.tracking.glow import Glow, Room, centre, cues, measure
from dimo.inputs.tracking.hues import WHITE_TINT, Palette, hue_of, palette_of
from dimo.inputs.tracking.patches import hot_core, patches
from dimo.venue import Calibration

MAX_HEIGHT = 560  # a larger picture is halved until it is not
SURE = 0.5
DOUBTFUL = 0.12
CORES = (6, 2)  # how many patches get a second look, in a plain picture and in a cluttered one

UNCALIBRATED = Calibration()

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True, slots=True)
class Light:
    """In the picture's pixels."""

    x: float
    y: float
    box: Box
    colour: str | None  # None: of no colour that is known
    hue: float | None  # None: white
    sure: bool  # a doubtful light can keep a player going, but cannot start one


class _Verdict(NamedTuple):
    score: float
    colour: str | None
    glow: Glow


def find_lights(
    picture: np.ndarray, calibration: Calibration = UNCALIBRATED, any_colour: bool = False
) -> list[Light]:
    """The lights of a BGR picture, the likeliest first."""
    scale = 1
    while min(picture.shape[:2]) > MAX_HEIGHT:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture, scale = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 2 * scale
    if min(picture.shape[:2]) < 8:
        return []
    room, palette = Room(_masked(picture, calibration)), palette_of(calibration.batons)
    verdicts, cores = [], 0
    for outlines in patches(room, palette, any_colour):
        verdict = _judge(measure(room, outlines), room, palette, any_colour)
        if verdict.score < 0.7 and cores < CORES[room.crowding > 0.5] and _may_be_halo(verdict.glow, room):
            cores += 1
            if core := hot_core(room, outlines):
                second = _judge(measure(room, core, verdict.glow.area), room, palette, any_colour)
                verdict = second if second.score > verdict.score else verdict
        if verdict.score > DOUBTFUL:
            verdicts.append(verdict)
    return [_light(verdict, room, scale) for verdict in _distinct(verdicts, room)]


def _masked(picture: np.ndarray, calibration: Calibration) -> np.ndarray:
    height, width = picture.shape[:2]
    picture = picture.copy() if calibration.masks else picture
    for left, top, right, bottom in calibration.masks:
        picture[round(top * height) : round(bottom * height), round(left * width) : round(right * width)] = 0
    return picture


def _judge(glow: Glow, room: Room, palette: Palette, any_colour: bool) -> _Verdict:
    colour, fit = palette.match(glow.tint, glow.lit)
    if any_colour and fit < SURE:
        colour, fit = None, 1.0
    return _Verdict(fit ** (1 + glow.lit) * prod(cues(glow, room).values()), colour, glow)


def _may_be_halo(glow: Glow, room: Room) -> bool:
    return glow.value > 225 and glow.width > 0.02 * room.height and abs(glow.tint) > 45 and glow.alike < 0.01


def _distinct(verdicts: list[_Verdict], room: Room) -> list[_Verdict]:
    """Joins the pieces of one light, and drops or doubts what it only shines on."""
    kept: list[_Verdict] = []
    verdicts.sort(key=lambda each: -each.score * each.glow.luminance * each.glow.length**0.5)
    for score, colour, glow in verdicts:
        for index, (best, other, source) in enumerate(kept):
            if colour != other:
                continue
            gap = _gap(glow, source) / max(source.length, glow.length)
            if gap < 0.35 and _in_line(glow, source):  # one stick, cut in two by a finger or an arm
                kept[index] = _Verdict(best, colour, measure(room, source.outlines + glow.outlines))
                break
            if gap < _spill_reach(glow, source):
                if gap < 0.15 or score < SURE:
                    break
                score = SURE
        else:
            kept.append(_Verdict(score, colour, glow))
    return kept


def _gap(a: Glow, b: Glow) -> float:
    (ax, ay, aw, ah), (bx, by, bw, bh) = a.box, b.box
    return hypot(max(ax - bx - bw, bx - ax - aw, 0), max(ay - by - bh, by - ay - ah, 0))


def _in_line(a: Glow, b: Glow) -> bool:
    width, length = sorted(cv2.minAreaRect(np.concatenate(a.outlines + b.outlines))[1])
    return width + 1 < 1.3 * max(a.width, b.width) and length > 3.5 * width and a.value > 0.85 * b.value


def _spill_reach(glow: Glow, source: Glow) -> float:
    """Within how many lengths of a better light this one may be only its shine on a hand or the floor."""
    if glow.value < 0.75 * source.value:
        return 6.0
    return 0.7 if glow.luminance < 0.7 * source.luminance or glow.area < 0.3 * source.area else 0.0


def _light(verdict: _Verdict, room: Room, scale: int) -> Light:
    score, colour, glow = verdict
    x, y, w, h = (scale * side for side in glow.box)
    hue = hue_of(glow.tint) if abs(glow.tint) > WHITE_TINT or colour else None
    across, down = (scale * (place + 0.5) - 0.5 for place in centre(room, glow))
    return Light(across, down, (x, y, x + w, y + h), colour, hue, score > SURE)
