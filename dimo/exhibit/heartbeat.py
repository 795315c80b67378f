"""What the drawing process tells the supervisor."""

import json
import logging
import os
import sys
import threading
from dataclasses import asdict

from dimo.exhibit.messages import Beat
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist_player import PlaylistPlayer
from dimo.parts.part import Part
from dimo.ui.app import App
from dimo.ui.sound import Sound

BEAT_SECONDS = 0.5

dismissed = threading.Event()
_telling = threading.RLock()  # or one thread's line could land in the middle of another's long one


def tell(**message: object) -> None:
    line = f"{json.dumps(message)}\n"
    try:
        with _telling:
            sys.stdout.write(line)
            sys.stdout.flush()
    except OSError:
        dismissed.set()


class ToSupervisor(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(log=[record.levelno, self.format(record)[:4000]])


class Heartbeat(Part):
    def __init__(self, app: App, player: PlaylistPlayer, hours: OpeningHours, sound: Sound) -> None:
        self.app, self._player, self._hours = app, player, hours
        self._sound = sound
        self._frames, self._beat_at = -1, app.now
        self._last = Beat()
        self._told_hours: object = None

    def update(self) -> None:
        self.app.is_running &= not dismissed.is_set()
        if (days := self._player.rotation.playlist.hours.days) is not self._told_hours:
            self._told_hours = days
            tell(hours=dict(days))  # so that a failure in closed hours is not counted as downtime
        self._frames += 1
        if self._frames:  # a picture has been shown
            self.beat()

    def beat(self) -> None:
        app, hours, rotation, fps = self.app, self._hours, self._player.rotation, self._last.fps
        if is_due := app.now - self._beat_at >= BEAT_SECONDS or self._last.state == "starting":
            fps = round(self._frames / max(app.now - self._beat_at, 1e-3), 1)
            self._frames, self._beat_at = 0, app.now
        if is_due or (self._player.state, rotation.entry.preset) != (self._last.state, self._last.entry):
            self._last = Beat(
                self._player.state,
                os.getpid(),
                rotation.entry.preset,
                app.show.preset.name,
                0.0 if app.is_dark else fps,
                app.show.count,
                app.show.scale,
                0 if app.is_dark else app.inputs.visitors,
                0 if app.is_dark else sum(player.ghost for player in app.show.players),
                hours.camera.status if hours.camera else "off",
                str(rotation.playlist.path or "") or None,
                hours.opens.isoformat() if hours.opens else None,
                rotation.faults.texts(),
                app.show.guard.times,
                app.show.guard.seconds,
                following=hours.camera.following if hours.camera and hours.camera.scan else None,
                listen=app.inputs.music.status if app.inputs.music else None,
                midi=app.midi.port.status if app.midi else None,
                speaker=self._sound.status,
                is_speaker_faulty=bool(self._sound.fault),
            )
            tell(beat=asdict(self._last))
