"""Keeps the playlist's words, logo, colours and finish on the Show."""

from pathlib import Path

from dimo.control.commands.playing import dress, invite
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.rotation import Rotation
from dimo.parts.part import Part
from dimo.show.wearing import wearable
from dimo.system.watching import Watcher
from dimo.ui.app import App

WATCH_SECONDS = 2.0


class Dresser(Part):
    def __init__(self, app: App, rotation: Rotation, hours: OpeningHours) -> None:
        self.app, self._rotation, self._hours = app, rotation, hours
        self._given: object = None
        self._watcher, self._watched_at = Watcher(), app.now

    def update(self) -> None:
        app, faults, camera = self.app, self._rotation.faults, self._hours.camera
        if (given := self._rotation.playlist.dressing) is not self._given or self._has_new_logo(given.logo):
            self._given = given
            usable, errors = wearable(given)
            for key, error in errors.items():
                faults.note("dressing", key, error, f"The playlist goes on without its {key}.")
            faults.clear("dressing", but=errors)
            app.control.send("playlist", dress, usable)
        worn, follows_bodies = app.show.dressing, camera and camera.following == "bodies"
        invitation = (follows_bodies and worn.invitation_for_bodies) or worn.invitation
        if app.show.words and (wanted := invitation if app.is_locked else "") != app.show.words.invitation:
            app.control.send("playlist", invite, wanted)

    def _has_new_logo(self, logo: str) -> bool:
        if not logo or self.app.now < self._watched_at + WATCH_SECONDS:
            return False
        self._watched_at = self.app.now
        return self._watcher.has_news([Path(logo)])
