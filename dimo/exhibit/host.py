"""Runs the playlist in the window: its changes, its opening hours, and the camera within them."""

import logging
import math
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from dimo.errors import DimoError
from dimo.exhibit.lock import Lock
from dimo.exhibit.messages import State
from dimo.exhibit.playlist import load_playlist
from dimo.exhibit.rotation import Rotation
from dimo.ui.app import App
from dimo.ui.part import Part
from dimo.venue import Venue

if TYPE_CHECKING:
    from dimo.inputs.camera import Camera
    from dimo.ui.camera_view import CameraView

REREAD_SECONDS = 3.0
SETTLING_FRAMES = 5  # a new scene compiles its shaders in its first frames

log = logging.getLogger(__name__)


class Host(Part):
    def __init__(self, app: App, rotation: Rotation, lock: Lock, venue: Venue, camera: str | None) -> None:
        super().__init__(app)
        self.rotation, self.lock = rotation, lock
        self.camera: Camera | None = None
        self.announce: Callable[[], None] = lambda: None  # called before work that may take a while
        self._venue, self._source = venue, camera
        self._stage, self._frames_to_settle = app.show.stage, SETTLING_FRAMES
        self._showing = app.show.preset.name
        self._stamp, self._reread_at = self._playlist_stamp(), app.now
        self._view: CameraView | None = None
        self._has_drawn = False
        rotation.hold(app.now)
        log.info("Showing %s", self._showing)

    @property
    def state(self) -> State:
        if self.app.is_dark:
            return "closed"
        if self._frames_to_settle:
            return "changing"
        return "showing" if self.lock.is_locked else "unlocked"

    def update(self) -> None:
        app, show, rotation = self.app, self.app.show, self.rotation
        if app.now - self._reread_at > REREAD_SECONDS:
            self._reread()
        is_closed = self.lock.is_locked and not rotation.playlist.hours.is_open(datetime.now())
        if is_closed != app.is_dark:
            log.info("Closed until the next opening hours." if is_closed else "Open.")
        app.is_dark = is_closed
        if self._has_drawn:  # the picture need not wait for OpenCV
            self._keep_camera(not is_closed)
        self._has_drawn = True

        self._frames_to_settle = max(self._frames_to_settle - 1, 0)
        if show.stage is not self._stage or show.stage.preset is not show.preset:
            self._stage, self._frames_to_settle = show.stage, SETTLING_FRAMES
        if is_closed or not self.lock.is_locked or show.preset.name != self._showing:
            self._showing = show.preset.name  # chosen by hand or over OSC, it gets a whole turn
            rotation.hold(app.now)
        elif rotation.is_due(app.now, app.company.visitors > 0):
            self._change()

    def _change(self) -> None:
        app, rotation = self.app, self.rotation
        before = rotation.entry
        preset = rotation.advance(app.now)
        if rotation.entry.preset == before.preset and preset.name == self._showing:
            return
        self._frames_to_settle = SETTLING_FRAMES
        self.announce()
        try:
            app.show.load(preset, rotation.entry.transition)
        except DimoError as error:
            log.warning("%s %s is left out.", error, preset.name)
            rotation.rest(rotation.entry.preset, app.now)
            rotation.hold(-math.inf)
        else:
            self._showing = preset.name
            log.info("Showing %s", preset.name)

    def _keep_camera(self, is_wanted: bool) -> None:
        if is_wanted and not self.camera:
            from dimo.inputs.camera import Camera
            from dimo.ui.camera_view import CameraView

            self.camera = Camera(self._source, self._venue, required=False)
            if not self._view:
                self._view = self.app.add(CameraView(self.app, self.camera))
                self.lock.guard(self._view)
            self._view.camera = self.camera
            self.app.company.sources.append(self.camera)
        elif self.camera and not is_wanted:
            self.app.company.sources.remove(self.camera)
            self.camera.close()
            self.camera = None

    def _reread(self) -> None:
        """An edited playlist takes effect without a restart."""
        self._reread_at, path = self.app.now, self.rotation.playlist.path
        if path and (stamp := self._playlist_stamp()) != self._stamp:
            self._stamp = stamp
            try:
                self.rotation.replace(load_playlist(path))
                log.info("Read %s again.", path)
            except DimoError as error:
                log.warning("%s The playlist stays as it was.", error)

    def _playlist_stamp(self) -> int | None:
        try:
            return self.rotation.playlist.path.stat().st_mtime_ns if self.rotation.playlist.path else None
        except OSError:
            return None
