"""How projectors' regions share out the picture, and what may be wrong with them."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from dimo.venue.calibration import Area, goes_round
from dimo.venue.projectors import WHOLE_FRAME, Projector

REMEDY = "under Projectors in `dimo calibrate`."


class Flaw(NamedTuple):
    text: str
    instead: str  # what a window does about it
    is_grave: bool = True  # it cannot have been meant


def flaws(projectors: Sequence[Projector]) -> list[Flaw]:
    found = [
        Flaw(
            f"The corners of projector {number} are folded: they cross or lie in a line. "
            f"Give them in order from the top left, clockwise, or move them {REMEDY}",
            "Its whole frame serves.",
        )
        for number, projector in enumerate(projectors)
        if not goes_round(projector.corners)
    ]
    if projectors and (gap := _gap([projector.region for projector in projectors])):
        (left, top, right, bottom), is_between = gap
        text = (
            f"The projectors' regions leave a gap, from {left:g} to {right:g} across and {top:g} to "
            f"{bottom:g} down. Widen a region, or set the overlap {REMEDY}"
        )
        found.append(Flaw(text, "That part of the picture is not shown.", is_between))
    return found


def unfolded(projector: Projector) -> Projector:
    return projector if goes_round(projector.corners) else projector.with_changes(corners=WHOLE_FRAME)


def _gap(regions: Sequence[Area]) -> tuple[Area, bool] | None:
    """A part that no region covers, and whether it lies among them rather than round them."""
    across, down = (sorted({0.0, 1.0, *(edge for each in regions for edge in each[n::2])}) for n in (0, 1))
    lefts, tops, rights, bottoms = zip(*regions, strict=True)
    bounds = min(lefts), min(tops), max(rights), max(bottoms)
    cells = ((x[0], y[0], x[1], y[1]) for x, y in product(pairwise(across), pairwise(down)))
    gaps = [(cell, _holds(bounds, cell)) for cell in cells if not any(_holds(each, cell) for each in regions)]
    return max(gaps, key=lambda gap: gap[1], default=None)


def _holds(outer: Area, inner: Area) -> bool:
    return all(outer[axis] <= inner[axis] and inner[axis + 2] <= outer[axis + 2] for axis in (0, 1))


def overlaps(region: Area, regions: Sequence[Area]) -> list[float]:
    """How far neighbours reach in over its left, top, right and bottom edges."""
    depths = [0.0] * 4
    for other in regions:
        shared = [min(region[n + 2], other[n + 2]) - max(region[n], other[n]) for n in (0, 1)]
        for edge in range(4) if min(shared) > 0 else ():
            if other[edge % 2] < region[edge] < other[edge % 2 + 2]:
                depths[edge] = max(depths[edge], shared[edge % 2])
    return depths


def even_regions(count: int, rows: int, overlap: tuple[float, float]) -> list[Area]:
    """In reading order. `overlap` is the share of a region that a neighbour covers, across and down."""

    def spans(parts: int, share: float) -> list[tuple[float, float]]:
        length = 1 / (parts - (parts - 1) * share)
        starts = (part * length * (1 - share) for part in range(parts))
        return [(round(start, 6), round(start + length, 6)) for start in starts]

    cells = product(spans(rows, overlap[1]), spans(count // rows, overlap[0]))
    return [(left, top, right, bottom) for (top, bottom), (left, right) in cells]
