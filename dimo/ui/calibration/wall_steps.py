"""The page of `dimo calibrate` on which projectors are chosen, aligned and blended."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from dimo.errors import DimoError
from dimo.render.warp import Pattern
from dimo.ui.app import App
from dimo.ui.calibration.aligning import Aligning, VenueEditor
from dimo.ui.calibration.step import Step, choosing, lasting_names, turned
from dimo.ui.calibration.tasks import Task
from dimo.ui.desktop import monitors
from dimo.ui.monitors import match_monitors
from dimo.venue import Projector
from dimo.venue.layout import even_regions, overlaps
from dimo.venue.projectors import BLACK, GAMMA, MOST_PROJECTORS, WALL_ASPECT

USUAL_OVERLAP, WIDEST_OVERLAP = 0.15, 0.5
PATTERNS = {"Gamma": Pattern("grey"), "Black level": Pattern("black"), "Try it": None}


class Editor(VenueEditor, Protocol):
    app: App
    task: Task | None


class WallSteps:
    def __init__(self, setup: Editor) -> None:
        self._setup = setup
        self._checked_for: object = None
        self._names: list[str] = []  # of the connected monitors, and the number of each one's projector
        self._numbers: dict[str, int] = {}

    @property
    def projectors(self) -> tuple[Projector, ...]:
        return self._setup.venue.projectors

    def pattern_for(self, step: Step) -> Pattern | None:
        task = self._setup.task
        return task.pattern if isinstance(task, Aligning) else PATTERNS.get(step.title, Pattern("grid"))

    def steps(self) -> list[Step]:
        self._find_monitors()
        steps = [self._monitor_step(name, self._numbers.get(name)) for name in self._names]
        for number, projector in enumerate(self.projectors):
            if number not in self._numbers.values():
                advice = "Switch it on, or drop it from the wall."
                drop = {"enter": ("drop", partial(self._toggle, "", number))}
                steps.append(Step(projector.monitor or f"Projector {number}", "not connected", advice, drop))
        return steps + self._wall_steps() if self.projectors else steps

    def _monitor_step(self, name: str, number: int | None) -> Step:
        advice = (
            "Use each monitor that is a projector. Then order them, so that the numbers on the wall read "
            "from left to right, row by row."
        )
        actions = {"enter": ("use" if number is None else "drop", partial(self._toggle, name, number))}
        if number is not None and len(self.projectors) > 1:
            actions |= choosing(partial(self._reorder, number), "earlier", "later")
        return Step(name, "not used" if number is None else f"projector {number}", advice, actions)

    def _wall_steps(self) -> list[Step]:
        first, count, wall = self.projectors[0], len(self.projectors), self._setup.app.screens.wall
        measured = self._setup.venue.wall_aspect
        layout = [
            Step("Rows", str(self._rows), "How many rows the projectors form.", choosing(self._turn_rows)),
            *(
                Step(
                    title,
                    f"{self._overlap[axis]:.0%}",
                    "Make it a little less than the beams really overlap. With screens, make it 0.",
                    choosing(partial(self._widen, axis), "less", "more"),
                    repeats=True,
                )
                for axis, title in enumerate(("Overlap across", "Overlap down"))
                if (count // self._rows, self._rows)[axis] > 1
            ),
        ]
        return [
            *(layout if count > 1 else ()),
            Step(
                "Corners",
                "moved" if any(each.corners != Projector().corners for each in self.projectors) else "",
                "Move the outer corners to the picture's, and the inner ones until the two grids are one.",
                {"enter": ("move", self._align), "backspace": ("put back", self._put_corners_back)},
            ),
            Step(
                "Shape",
                f"{wall.aspect:.2f} to 1, {'set' if measured else 'estimated'}" if wall else "",
                "Make the circles round, or match the picture's width over its height by a tape measure.",
                choosing(self._reshape, "wider circles", "narrower circles")
                | {"backspace": ("estimate", lambda: self._setup.change(wall_aspect=None))},
                repeats=True,
            ),
            Step(
                "Gamma",
                f"{first.gamma:g}",
                "Raise it if the overlap is darker than the grey round it, and lower it if brighter.",
                choosing(lambda by: self._nudge("gamma", 0.05 * by, GAMMA.limits), "lower", "higher"),
                repeats=True,
            ),
            Step(
                "Black level",
                f"{first.black:.2%}",
                "With the room dark, raise it until the overlap no longer stands out.",
                choosing(self._turn_black, "lower", "higher"),
                repeats=True,
            ),
            Step("Try it", "", "The show should cross the wall with no seam.", {}),
        ]

    def _find_monitors(self) -> None:
        """Once a second, since asking costs trips to the display server."""
        if self._checked_for != (state := (self.projectors, int(self._setup.app.now))):
            self._checked_for, connected = state, monitors()
            self._names = lasting_names([(number, each.name) for number, each in enumerate(connected)])
            found = match_monitors(self.projectors, self._setup.venue.monitor, {})[0]
            self._numbers = {self._names[connected.index(each)]: number for number, each in found.items()}

    @property
    def _rows(self) -> int:
        rows = len({projector.region[1] for projector in self.projectors})
        return rows if rows and len(self.projectors) % rows == 0 else 1

    @property
    def _overlap(self) -> tuple[float, float]:
        """The first projector's, as shares of its region. The usual one, where it has no neighbour yet."""
        regions = [projector.region for projector in self.projectors] or [Projector().region]
        first, depths = regions[0], overlaps(regions[0], regions)
        across, down = (
            USUAL_OVERLAP if size == 1 else max(depths[axis::2]) / size
            for axis, size in enumerate((first[2] - first[0], first[3] - first[1]))
        )
        return across, down

    def _lay_out(self, projectors: Sequence[Projector], rows: int, overlap: Sequence[float]) -> None:
        across, down = (min(max(round(share, 2), 0), WIDEST_OVERLAP) for share in overlap)
        regions = even_regions(len(projectors), rows, (across, down)) if projectors else []
        laid = [each.with_changes(region=region) for each, region in zip(projectors, regions, strict=True)]
        reshaped = {} if (len(laid), rows) == (len(self.projectors), self._rows) else {"wall_aspect": None}
        self._setup.change(projectors=laid, **reshaped)

    def _toggle(self, name: str, number: int | None) -> None:
        projectors = list(self.projectors)
        if number is not None:
            del projectors[number]
        elif len(projectors) == MOST_PROJECTORS:
            raise DimoError(f"{MOST_PROJECTORS} projectors is the most. Drop another first.")
        else:
            projectors.append(Projector(monitor=name))
        self._lay_out(projectors, 1, self._overlap)

    def _reorder(self, number: int, by: int) -> None:
        """Two projectors trade their parts of the picture."""
        projectors = list(self.projectors)
        other = (number + by) % len(projectors)
        for one, two in ((number, other), (other, number)):
            projectors[one] = self.projectors[two].with_changes(region=self.projectors[one].region)
        self._setup.change(projectors=projectors)

    def _turn_rows(self, by: int) -> None:
        count = len(self.projectors)
        rows = turned([rows for rows in range(1, count + 1) if count % rows == 0], self._rows, by)
        self._lay_out(self.projectors, rows, self._overlap)

    def _widen(self, axis: int, by: int) -> None:
        overlap = list(self._overlap)
        overlap[axis] += 0.01 * by
        self._lay_out(self.projectors, self._rows, overlap)

    def _align(self) -> None:
        self._setup.task = Aligning(self._setup, self._setup.app.screens)

    def _put_corners_back(self) -> None:
        self._change_each(lambda _: {"corners": Projector().corners})

    def _reshape(self, by: int) -> None:
        if wall := self._setup.app.screens.wall:
            aspect = round(self._setup.venue.wall_aspect or wall.aspect, 2) + 0.01 * by
            self._setup.change(wall_aspect=_within(aspect, WALL_ASPECT.limits))

    def _turn_black(self, by: int) -> None:
        self._nudge("black", by * (0.0001 if self.projectors[0].black < 0.002 else 0.0005), BLACK.limits)

    def _nudge(self, key: str, step: float, limits: tuple[float, float]) -> None:
        """All together, so that differences written in the venue's file stay."""
        self._change_each(lambda each: {key: _within(getattr(each, key) + step, limits)})

    def _change_each(self, changes: Callable[[Projector], dict]) -> None:
        self._setup.change(projectors=[each.with_changes(**changes(each)) for each in self.projectors])


def _within(value: float, limits: tuple[float, float]) -> float:
    return min(max(round(value, 6), limits[0]), limits[1])
