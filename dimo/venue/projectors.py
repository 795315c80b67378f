"""A venue's projectors: each one's part of the picture, and where that lands in its own frame."""

from dataclasses import dataclass

from dimo.errors import DimoError
from dimo.settings import Number, Parsed, Table, declared, parse_list
from dimo.venue.calibration import FRACTION, Area, Corners
from dimo.venue.names import parse_name

MOST_PROJECTORS = 6
SMALLEST_REGION = 0.01
WHOLE_PICTURE: Area = (0.0, 0.0, 1.0, 1.0)
WHOLE_FRAME: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))

PLACE = Number("a share of the frame", 0.0, "A corner may lie somewhat outside", (-1, 2))
GAMMA = Number("gamma", 2.2, "Its light grows as this power of what it is sent", (1, 4))
BLACK = Number("black", 0.0, "The light of its black, as a share of its white's", (0, 0.05))
WALL_ASPECT = Number("wall_aspect", None, "The picture's width over its height, as measured", (0.05, 20))


def _region(raw: object) -> Area:
    left, top, right, bottom = region = parse_list(raw, FRACTION.parse, 4, 4)
    if min(right - left, bottom - top) < SMALLEST_REGION:
        raise DimoError(f"it is [left, top, right, bottom], at least {SMALLEST_REGION} wide and high.")
    return region


def _corners(raw: object) -> Corners:
    """Folded ones are taken, so that the rest of the venue serves. wall.py finds and mends them."""
    return parse_list(raw, lambda corner: parse_list(corner, PLACE.parse, 2, 2), 4, 4)


@dataclass(frozen=True)
class Projector(Table):
    """Places are as the audience sees them, whatever the venue's flips."""

    monitor: str | None = declared(Parsed("monitor", None, "With none, the next that is free", parse_name))
    region: Area = declared(Parsed("region", WHOLE_PICTURE, "Its part of the picture", _region))
    corners: Corners = declared(Parsed("corners", WHOLE_FRAME, "Where that lands in its frame", _corners))
    gamma: float = declared(GAMMA)
    black: float = declared(BLACK)


def parse_projectors(raw: object) -> tuple[Projector, ...]:
    if isinstance(raw, dict):  # [projectors], where [[projectors]] was meant
        raw = [raw]
    if not isinstance(raw, list | tuple) or len(raw) > MOST_PROJECTORS:
        raise DimoError(f"write each as a [[projectors]] table, {MOST_PROJECTORS} at most.")
    projectors = []
    for number, table in enumerate(raw):
        try:
            projectors.append(Projector.parse(table))
        except DimoError as error:
            raise DimoError(f"number {number}: {error}") from None
    return tuple(projectors)
