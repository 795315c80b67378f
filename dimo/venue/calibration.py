"""What is known of the camera's view. Places are fractions of its picture, from the top left, unmirrored."""

from dataclasses import dataclass

from dimo.errors import DimoError
from dimo.players import COLOURS
from dimo.settings import Choice, Number, Parsed, Table, Toggle, declared, parse_list

MAX_AREAS = 64
FRACTION = Number("a place", 0.0, "A share of the picture's width or height", (0, 1))

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]  # where the screen's are, clockwise from its top left
Area = tuple[float, float, float, float]  # left, top, right, bottom


def _fractions(raw: object, count: int = 2) -> tuple[float, ...]:
    return tuple(round(value, 4) for value in parse_list(raw, FRACTION.parse, count, count))


def _areas(raw: object) -> tuple[Area, ...]:
    areas = parse_list(raw, lambda area: _fractions(area, 4), 0, MAX_AREAS)
    if any(left >= right or top >= bottom for left, top, right, bottom in areas):
        raise DimoError(
            "an area is [left, top, right, bottom], with left before right and top before bottom."
        )
    return areas


def goes_round(corners: Corners) -> bool:
    """Either way, without crossing, bending inwards or lying in a line."""
    a, b, c, d = (complex(*corner) for corner in corners)
    sides = (b - a, c - b, d - c, a - d)
    turns = [(sides[index - 1].conjugate() * side).imag for index, side in enumerate(sides)]
    return min(turns) > 0.002 or max(turns) < -0.002


def _corners(raw: object) -> Corners:
    corners = parse_list(raw, _fractions, 4, 4)
    if not goes_round(corners):
        raise DimoError("the four corners must go round an area, without crossing or lying in a line.")
    return corners


@dataclass(frozen=True)
class Baton(Table):
    colour: str = declared(Choice("colour", "", "What it plays in", tuple(COLOURS)))
    hue: float | None = declared(Number("hue", None, "As the camera sees it; none, if white", (0, 360)))


def _batons(raw: object) -> tuple[Baton, ...]:
    return parse_list(raw, Baton.parse, 0, len(COLOURS))


@dataclass(frozen=True)
class Calibration(Table):
    exposure_ms: float = declared(Number("calibration.exposure_ms", 8.0, "0 is the camera's own", (0, 100)))
    mirror: bool = declared(Toggle("calibration.mirror", True, "It faces the visitors; corners overrule it"))
    corners: Corners | None = declared(Parsed("calibration.corners", None, "What a baton reaches", _corners))
    masks: tuple[Area, ...] = declared(Parsed("calibration.masks", (), "Nothing here is a player", _areas))
    lamps: tuple[Area, ...] = declared(Parsed("calibration.lamps", (), "Lights of the empty room", _areas))
    batons: tuple[Baton, ...] = declared(Parsed("calibration.batons", (), "The taught lights", _batons))
    sensitivity: float | None = declared(
        Number("calibration.sensitivity", None, "At 2, half as much of a body's movement plays", (0.25, 4))
    )
