"""Sends the playlist's presets to the Controller as they fall due."""

import logging
from collections.abc import Callable

from dimo.control.commands.switching import switch
from dimo.errors import DimoError
from dimo.exhibit.messages import State
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist_choice import Rereader
from dimo.exhibit.rotation import Rotation
from dimo.parts.part import Part
from dimo.ui.app import App

SETTLING_FRAMES = 5  # a new scene compiles its shaders in its first frames
ASKED_SECONDS = 0.8  # for a change that someone is waiting to see

log = logging.getLogger(__name__)


class PlaylistPlayer(Part):
    def __init__(self, app: App, rotation: Rotation, hours: OpeningHours, target: str | None) -> None:
        self.app, self.rotation, self._hours = app, rotation, hours
        self.announce: Callable[[], None] = lambda: None  # called before work that may take a while
        self._stage, self._frames_to_settle = app.show.stage, SETTLING_FRAMES
        self._showing = app.show.preset.name
        self._rereader = Rereader(target, rotation)
        app.callback(self._rereader.close)
        self._way = 0  # 1 or -1 while a change is wanted
        self.is_held = False  # on the present preset
        self.is_asked = False  # for a change, which waits while the exhibit is closed or unlocked
        app.control.step_playlist = self._step
        rotation.hold(app.now)
        log.info("Showing %s", self._showing)

    @property
    def state(self) -> State:
        if self.app.is_dark:
            return "closed"
        if self._frames_to_settle or self._hours.is_closed:
            return "changing"
        return "showing" if self.app.is_locked else "unlocked"

    def update(self) -> None:
        app, show, rotation = self.app, self.app.show, self.rotation
        self._rereader.update()
        self._frames_to_settle = max(self._frames_to_settle - 1, 0)
        if show.stage is not self._stage or show.stage.preset is not show.preset:
            self._stage, self._frames_to_settle = show.stage, SETTLING_FRAMES
        if show.preset.name != self._showing:  # it gets a whole turn
            self._showing = show.preset.name
            log.info("Showing %s, which the playlist did not choose", self._showing)
            rotation.hold(app.now)
        if self._hours.is_closed or not app.is_locked:
            self._way = 0
            rotation.hold(app.now)
        elif (rotation.is_due(app.now, app.inputs.visitors > 0) and not self.is_held) or (
            self._way or self.is_asked
        ):
            self._way = self._way or 1
            self._change()

    def _step(self, way: int) -> bool:
        """False while unlocked, when an artist steps through every preset."""
        if self.app.is_locked:
            log.info(
                "Asked by %s for the %s preset.", self.app.control.sender, "next" if way > 0 else "previous"
            )
            self._way = way
        return self.app.is_locked

    def _change(self) -> None:
        app, rotation = self.app, self.rotation
        before = rotation.entry
        if not (preset := rotation.try_next(app.now, self._way)):
            return  # the next frame tries another
        if rotation.entry.preset == before.preset and preset.name == self._showing:
            self._way, self.is_asked = 0, False
            return
        self._frames_to_settle = SETTLING_FRAMES
        self.announce()
        seconds = ASKED_SECONDS if self.is_asked else rotation.entry.transition
        try:
            app.control.send("playlist", switch, preset, seconds)
        except DimoError as error:
            rotation.leave_out(rotation.entry, error, app.now)
        else:
            self._showing, self._way, self.is_asked = preset.name, 0, False
            log.info("Showing %s", preset.name)
