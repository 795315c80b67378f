"""Outside the playlist's hours the screen is black and the camera and the microphone are off."""

import logging
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from slimgui import imgui

from dimo.exhibit.hours import closed_until
from dimo.exhibit.rotation import Rotation
from dimo.parts.labels import ink, label
from dimo.parts.part import Part
from dimo.ui.app import App
from dimo.venue import Venue

if TYPE_CHECKING:
    from dimo.inputs.camera import Camera
    from dimo.ui.camera_view import CameraView

NOTICE_SECONDS = 4.0  # for which an exhibit that starts closed says so on the screen

log = logging.getLogger(__name__)


class OpeningHours(Part):
    works_while_locked = True

    def __init__(
        self, app: App, rotation: Rotation, venue: Venue, camera: str | None, *, is_restart: bool = False
    ) -> None:
        self.app, self._rotation, self._venue, self._source = app, rotation, venue, camera
        self.camera: Camera | None = None
        self.is_closed = self._has_drawn = False
        self._is_restart = is_restart
        self.opens: datetime | None = None  # while closed
        self.special: tuple[datetime, datetime] | None = None  # the staff's, as in Hours
        self._notice_left = 0.0  # seconds
        self._view: CameraView | None = None

    def update(self) -> None:
        app, now = self.app, datetime.now()
        hours = replace(self._rotation.playlist.hours, special=self.special)
        is_closed = app.is_locked and not hours.is_open(now)
        opens = hours.next_opening(now) if is_closed else None
        self._notice_left -= min(app.frame_seconds, 0.5)
        if is_closed and not self._has_drawn:  # whoever started it would take the black screen for a fault
            log.warning("The exhibit is %s. Ctrl+Shift+L shows it all the same.", closed_until(opens))
            self._notice_left = 0.0 if self._is_restart else NOTICE_SECONDS
        elif (is_closed, opens) != (self.is_closed, self.opens):
            log.info("The exhibit is %s.", closed_until(opens) if is_closed else "open")
        self.is_closed, self.opens = is_closed, opens
        app.screens.is_blank = is_closed
        app.is_dark = is_closed and self._notice_left <= 0
        if app.inputs.music:
            app.inputs.music.is_resting = is_closed
        if self._has_drawn:  # the picture need not wait for OpenCV
            self._keep_camera()
        self._has_drawn = True

    @property
    def has_overlay(self) -> bool:
        return self.is_closed

    def overlay(self) -> None:
        imgui.get_background_draw_list().add_rect_filled((0, 0), imgui.get_io().display_size, ink((0, 0, 0)))
        with label("closed", (0.5, 0.5), self._notice_left):
            imgui.text(f"The exhibit is {closed_until(self.opens)}.")

    def _keep_camera(self) -> None:
        if not self.is_closed and not self.camera:
            from dimo.inputs.camera import Camera
            from dimo.ui.camera_view import CameraView

            self._view = view = self._view or self.app.add(CameraView(self.app, None))
            view.camera = self.camera = Camera(self._source, self._venue, required=False)
            self.app.inputs.sources.append(self.camera)
        elif self.is_closed and self.camera:
            self.app.inputs.sources.remove(self.camera)
            self.camera.close()
            self.camera = None
