"""What is made of a camera's pictures. Every source shows each one to those ANALYSERS that are needed."""

from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from dimo.inputs.bodies.choice import AutoFollow
from dimo.inputs.bodies.tracker import BodyTracker, bodies_on_screen, players_on_screen
from dimo.inputs.tracking.batons import Scan, Spotter, on_screen
from dimo.inputs.tracking.body_scan import BodyScan
from dimo.players import Bodies, Report
from dimo.venue import Calibration


class Analyser(Protocol):
    def __init__(self, still: bool) -> None:
        """One is made for each file or connection. A `still` picture cannot show movement."""

    def see(self, picture: np.ndarray, time: float, calibration: Calibration, any_colour: bool) -> Any:
        """What the BGR picture shows. Other threads read the result, and other analysers the picture."""

    def report(self, seen: Any, calibration: Calibration, aspect: float, /) -> Report:
        """Where the players of such a result are on the screen. It is called on the drawing thread."""

    def tidy(self) -> None:
        """Any work that the last result did not need. A live camera calls it once that has been sent on."""


class Batons(Spotter):
    report = staticmethod(on_screen)

    def tidy(self) -> None:
        """Batons leave nothing for later."""


class People:
    """The silhouette and flow are laid on the wall in `see`, so that the drawing thread need not."""

    def __init__(self, still: bool) -> None:
        self._tracker = BodyTracker()
        self._aspect: float | None = None  # the wall's, when it last asked

    def see(
        self, picture: np.ndarray, time: float, calibration: Calibration, any_colour: bool
    ) -> tuple[BodyScan, Bodies | None]:
        self._tracker.sensitivity = calibration.sensitivity or 1.0
        scan = self._tracker.see(picture, time, calibration)
        return scan, bodies_on_screen(scan, calibration, self._aspect) if self._aspect else None

    def report(self, seen: tuple[BodyScan, Bodies | None], calibration: Calibration, aspect: float) -> Report:
        self._aspect = aspect
        return replace(players_on_screen(seen[0], calibration, aspect), bodies=seen[1])

    def tidy(self) -> None:
        self._tracker.tidy()


ANALYSERS: list[type[Analyser]] = [Batons, People]


class Frame(NamedTuple):
    """What each analyser saw in one picture."""

    scan: Scan
    seen: dict[Analyser, Any]

    @property
    def time(self) -> float:
        return self.scan.time

    def report(self, calibration: Calibration, aspect: float) -> Report:
        reports = [analyser.report(seen, calibration, aspect) for analyser, seen in self.seen.items()]
        sightings = tuple(sighting for report in reports for sighting in report.sightings)
        return Report(
            self.time, sightings, bodies=next((each.bodies for each in reports if each.bodies), None)
        )


class Analysis:
    """Of one file or connection. `follow` may be changed at any time."""

    def __init__(self, follow: str) -> None:
        self.follow = follow
        self.auto = AutoFollow()
        self._analysers: dict[type[Analyser], Analyser] = {}

    @property
    def following(self) -> str:
        """Batons or bodies."""
        return self.auto.follows if self.follow == "auto" else self.follow

    def exposure_ms(self, calibration: Calibration) -> float:
        """Batons want a dark picture. Bodies want the camera's own exposure, which is 0."""
        return calibration.exposure_ms if self.following == "batons" else 0.0

    def see(
        self,
        picture: np.ndarray,
        time: float,
        calibration: Calibration,
        still: bool,
        any_colour: bool = False,
    ) -> Frame:
        # Under auto a baton plays from its first sighting, before the choice has turned to batons.
        needed: dict[type[Analyser], bool] = {
            Batons: self.follow != "bodies",
            People: self.following == "bodies" and self.auto.is_settled(time) and not still,
        }
        running = self._analysers = {
            kind: self._analysers.get(kind) or kind(still) for kind in ANALYSERS if needed.get(kind, True)
        }
        seen = {each: each.see(picture, time, calibration, any_colour) for each in running.values()}
        scan = seen[running[Batons]] if Batons in running else Scan(time, picture, [], [])
        if People in running:
            scan = replace(scan, bodies=seen[running[People]][0])
        if self.follow == "auto":
            self.auto.see(time, bool(scan.batons))
        return Frame(scan, seen)

    def tidy(self) -> None:
        for analyser in self._analysers.values():
            analyser.tidy()
