"""The steps of `dimo calibrate`: what each says, and what its keys do."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from dimo.errors import DimoError
from dimo.inputs.camera import Camera
from dimo.inputs.feeds import is_file, is_stream, webcams
from dimo.inputs.tracking.batons import Scan
from dimo.inputs.tracking.learning import baton_of, lamps_of
from dimo.system.storage import back_up
from dimo.ui.app import App
from dimo.ui.calibration.step import Step, choosing, lasting_names, turned
from dimo.ui.calibration.tasks import Masking, Reaching, Task, Watching, area_of
from dimo.ui.calibration.wall_steps import WallSteps
from dimo.ui.camera_view import CameraPicture
from dimo.ui.monitors import monitor_names
from dimo.venue import FOLLOW, MAX_AREAS, Point, Venue, load_venue, save_venue, venue_path, venue_text

EXPOSURES_MS = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 33.0)
SENSITIVITIES = (0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0)
PROJECTIONS = {
    (False, False): "from the front",
    (True, False): "from the rear",
    (True, True): "front, upside down",
    (False, True): "rear, upside down",
}

log = logging.getLogger(__name__)


def _editing(adding: str, add: Callable[[], None], removing: str, remove: Callable[[], None]) -> dict:
    return {"enter": (adding, add), "backspace": (removing, remove)}


class Setup:
    """The venue being made. Every change takes effect and is saved at once."""

    def __init__(self, app: App, venue: Venue, camera: Camera) -> None:
        self.app, self.venue, self.camera = app, venue, camera
        self.picture = CameraPicture(app)
        self.task: Task | None = None
        self.wall: WallSteps | None = None  # while that page is open
        self._history: list[Venue] = []
        self._stored = load_venue()
        self._given = (
            [camera.source] if camera.source and (is_file(camera.source) or is_stream(camera.source)) else []
        )
        app.inputs.sources.append(camera)
        app.flip, app.screens.venue = venue.flip, venue

    @property
    def follow(self) -> str:
        return self.venue.follow or "batons"

    def steps(self) -> list[Step]:
        return self.wall.steps() if self.wall else [*map(self._unless_needless, self._all_steps())]

    def _unless_needless(self, step: Step) -> Step:
        if self.follow == "auto" or step.only_for in (None, self.follow):
            return step
        advice = f"This is only for {step.only_for}, and the camera follows {self.follow}."
        return replace(step, state="not needed", advice=advice, actions={}, only_for=None)

    def _all_steps(self) -> list[Step]:
        venue, calibration = self.venue, self.venue.calibration
        facing = "faces the visitors" if calibration.mirror else "is behind the visitors"
        return [
            Step(
                "Camera",
                Path(self.camera.name).name if self.camera.source in self._given else self.camera.name,
                f"Choose the camera. It {facing}: the picture should move as they do on the screen.",
                choosing(self._turn_camera) | {"enter": ("mirror or not", self._mirror)},
            ),
            Step(
                "Monitor",
                venue.monitor or "the primary one",
                "Choose the operator's monitor, if the projectors leave several."
                if venue.projectors
                else "Choose the monitor or projector that the exhibit fills. F11 tries it.",
                choosing(self._turn_monitor),
            ),
            Step(
                "Projection",
                PROJECTIONS[venue.flip],
                "Flip the show if the projector is behind the screen or hangs upside down.",
                choosing(self._turn_projection),
            ),
            Step(
                "Follow",
                self.follow,
                "Bodies play with bare hands in a lit room, and batons in a dim one. "
                "Auto follows bodies until batons appear.",
                choosing(lambda by: self.change(follow=turned(FOLLOW.options, self.follow, by))),
            ),
            Step(
                "Sensitivity",
                f"{calibration.sensitivity or 1:g}",
                "What moves is amber, a body is blue, and a ring is a player. Raise it until a wave at the "
                "back gets a ring. Lower it if the empty room does.",
                choosing(self._turn_sensitivity, "lower", "higher"),
                "bodies",
            ),
            Step(
                "Exposure",
                f"{calibration.exposure_ms:g} ms" if calibration.exposure_ms else "the camera's own",
                "Shorten it until the room is dark and a baton, where visitors stand, is still bright.",
                choosing(self._turn_exposure, "shorter", "longer"),
                "batons",
            ),
            Step(
                "Empty room",
                f"{len(calibration.lamps)} known" if calibration.lamps else "no lamps known",
                "With the batons off and the lights as they will be, learn the lamps. They never play.",
                _editing("learn", self._learn_room, "forget", lambda: self.calibrate(lamps=())),
                "batons",
            ),
            Step(
                "Batons",
                ", ".join(baton.colour for baton in calibration.batons) or "none taught",
                "Red, green and blue need no teaching. Teach another colour, or a white light, by waving it.",
                _editing("teach", self._teach, "forget the last", lambda: self._drop("batons")),
                "batons",
            ),
            Step(
                "Masks",
                str(len(calibration.masks) or "none"),
                "Mask out screens, mirrors, windows and doorways. Drag on the picture, or use the keys.",
                _editing("add", self._mask, "remove the last", lambda: self._drop("masks")),
            ),
            Step(
                "Reach",
                "marked" if calibration.corners else "the whole picture",
                "Mark the four corners that a child can reach. They become the corners of the screen.",
                _editing("mark", self._reach, "clear", lambda: self.calibrate(corners=None)),
            ),
            Step(
                "Projectors",
                str(len(venue.projectors) or "none set up"),
                "Spread the picture over several projectors or screens, or square up one that is keystoned.",
                {"enter": ("set up", self._open_wall)},
            ),
            Step("Try it", "", "Wave: the swarm should follow you into every corner. Esc ends.", {}),
        ]

    def change(self, **changes: Any) -> None:
        self._history.append(self.venue)
        self._apply(self.venue.with_changes(**changes))

    def calibrate(self, **changes: Any) -> None:
        self.change(calibration=self.venue.calibration.with_changes(**changes))

    def undo(self) -> None:
        if not self._history:
            raise DimoError("There is nothing to undo.")
        self._apply(self._history.pop())

    def keep_camera(self) -> None:
        """Saves the camera that is in use, by a name that holds from any folder and after a replug.

        A recording takes the place of a live camera only when it is chosen with the keys.
        """
        source = self.camera.source
        if source in self._given:
            source = source if is_stream(str(source)) else str(Path(str(source)).absolute())
            self._given = [source]
        elif self.camera.name in lasting_names(webcams()):
            source = self.camera.name
        self.camera.source = source
        has_live_camera = not is_file(self.venue.camera) if self.venue.camera else bool(webcams())
        if source and is_file(source) and has_live_camera:
            self.app.say("Calibrating on a recording. The exhibit keeps its live camera.")
        else:
            self.venue = self.venue.with_changes(camera=source)
        if self.venue != self._stored:
            self.save()

    def save(self) -> None:
        if backup := back_up(venue_path(), venue_text(self._stored)):
            log.warning("The venue had been edited by hand. That version is kept as %s.", backup)
        save_venue(self.venue)
        self._stored = self.venue

    def _mask(self) -> None:
        if len(self.venue.calibration.masks) >= MAX_AREAS:
            raise DimoError(f"{MAX_AREAS} masks is the most. Remove some and draw a larger one.")
        self.task = Masking(self.picture, self._take_mask)

    def _apply(self, venue: Venue) -> None:
        before, self.venue = self.venue, venue
        if venue.camera != before.camera:
            self._open_camera()
        screens = self.app.screens
        screens.venue, screens.monitor = venue, venue.monitor
        if self.wall:
            screens.fullscreen = bool(venue.projectors)
        elif venue.monitor != before.monitor:
            screens.fullscreen = screens.fullscreen
        self.camera.calibration = venue.calibration
        self.app.flip = venue.flip
        self.save()

    def _open_wall(self) -> None:
        self.wall = WallSteps(self)
        if self.venue.projectors:
            self.app.screens.fullscreen = True

    def _open_camera(self) -> None:
        self.camera.close()
        self.app.inputs.sources.remove(self.camera)
        self.camera = Camera(None, self.venue, required=False)
        self.app.inputs.sources.append(self.camera)

    def _turn_camera(self, by: int) -> None:
        choices = [*self._given, *lasting_names(webcams())]
        if not choices:
            raise DimoError("No camera is connected. Plug one in, or start with --camera and a stream's URL.")
        chosen = turned(choices, self.camera.source, by)
        self.change(camera=chosen)
        if self.camera.source != chosen:  # from a recording back to the venue's own camera
            self._open_camera()
        if is_file(str(chosen)):
            self.app.say("The exhibit will loop this recording in place of a camera. Ctrl+Z undoes that.")

    def _mirror(self) -> None:
        if self.venue.calibration.corners:
            raise DimoError("The corners under Reach decide which way is left. Clear them first.")
        self.calibrate(mirror=not self.venue.calibration.mirror)

    def _turn_monitor(self, by: int) -> None:
        self.change(
            monitor=turned([None, *lasting_names(list(enumerate(monitor_names())))], self.venue.monitor, by)
        )

    def _turn_projection(self, by: int) -> None:
        flip_x, flip_y = turned(list(PROJECTIONS), self.venue.flip, by)
        self.change(flip_x=flip_x, flip_y=flip_y)

    def _turn_exposure(self, by: int) -> None:
        now = self.venue.calibration.exposure_ms
        self.calibrate(exposure_ms=turned(sorted({*EXPOSURES_MS, now}), now, by))

    def _turn_sensitivity(self, by: int) -> None:
        now = self.venue.calibration.sensitivity or 1.0
        further = [each for each in SENSITIVITIES[::by] if (each - now) * by > 0]
        if further:
            self.calibrate(sensitivity=further[0])

    def _drop(self, name: str) -> None:
        self.calibrate(**{name: getattr(self.venue.calibration, name)[:-1]})

    def _learn_room(self) -> None:
        self.task = Watching(("Switch the batons off.", "Watching the room..."), self._take_lamps)

    def _take_lamps(self, scans: list[Scan]) -> None:
        self.calibrate(lamps=lamps_of(scans))
        self.app.say(f"Learnt the room. Fixed lights: {len(self.venue.calibration.lamps) or 'none'}.")

    def _teach(self) -> None:
        self.task = Watching(("Take one baton to where visitors stand.", "Wave it!"), self._take_baton)

    def _take_baton(self, scans: list[Scan]) -> None:
        baton = baton_of(scans)
        others = [other for other in self.venue.calibration.batons if other.colour != baton.colour]
        self.calibrate(batons=(*others, baton))
        self.app.say(f"Learnt a {baton.colour} baton.")

    def _take_mask(self, points: list[Point]) -> None:
        self.calibrate(masks=(*self.venue.calibration.masks, area_of(points)))

    def _reach(self) -> None:
        self.task = Reaching(self.picture, lambda points: self.calibrate(corners=points))
