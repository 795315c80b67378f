"""Keeps the playlist's words, logo, colours and finish on the Show."""

from pathlib import Path

from dimo.control.commands.playing import dress, invite
from dimo.exhibit.rotation import Rotation
from dimo.parts.part import Part
from dimo.show.wearing import wearable
from dimo.system.watching import Watcher
from dimo.ui.app import App

WATCH_SECONDS = 2.0


class Dresser(Part):
    def __init__(self, app: App, rotation: Rotation) -> None:
        self.app, self._rotation = app, rotation
        self._given: object = None
        self._watcher, self._watched_at = Watcher(), app.now

    def update(self) -> None:
        app, faults = self.app, self._rotation.faults
        if (given := self._rotation.playlist.dressing) is not self._given or self._has_new_logo(given.logo):
            self._given = given
            usable, errors = wearable(given)
            for key, error in errors.items():
                faults.note("dressing", key, error, f"The playlist goes on without its {key}.")
            faults.clear("dressing", but=errors)
            app.control.send("playlist", dress, usable)
        if app.show.words and app.show.words.is_inviting != app.is_locked:
            app.control.send("playlist", invite, app.is_locked)

    def _has_new_logo(self, logo: str) -> bool:
        if not logo or self.app.now < self._watched_at + WATCH_SECONDS:
            return False
        self._watched_at = self.app.now
        return self._watcher.has_news([Path(logo)])
