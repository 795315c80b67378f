"""In the drawing process: carries out the staff's wishes, and sends their page its news."""

import math
from typing import Any

from dimo.control.commands.playing import blackout
from dimo.control.commands.room import set_levels
from dimo.exhibit.heartbeat import tell
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist import Playlist
from dimo.exhibit.playlist_player import PlaylistPlayer
from dimo.exhibit.remote.live_picture import LivePicture
from dimo.exhibit.remote.wishes import Wishes
from dimo.parts.part import Part
from dimo.ui.app import App
from dimo.ui.sound import Sound


class Staff(Part):
    def __init__(self, app: App, player: PlaylistPlayer, hours: OpeningHours, wishes: dict[str, Any]) -> None:
        self.app, self._player, self._hours = app, player, hours
        self._sound = next(part for part in app.parts if isinstance(part, Sound))
        self._picture = LivePicture(app.show, lambda jpeg: tell(news={"picture": jpeg}))
        app.loop.outputs.append(self._picture)
        app.control.heed_staff = self._heed
        self._chosen = wishes["preset"]  # for as long as it plays. The rotation has begun with it
        self._wishes, self._is_blacked_out = Wishes(self._chosen), False
        self._playlist: Playlist | None = None
        self._told: dict[str, Any] = {}
        self._heed(wishes)
        app.show.dimmer.advance(math.inf)  # a wall that was dark must not light up for a moment

    def update(self) -> None:
        app, player = self.app, self._player
        if self._chosen and not player.is_asked and player.rotation.entry.preset != self._chosen:
            tell(news={"ended": self._chosen})
            self._chosen, player.is_held = None, False
        if app.show.dimmer.is_blacked_out != self._is_blacked_out:  # by a key, or over OSC
            self._is_blacked_out = app.show.dimmer.is_blacked_out
            tell(news={"is_blacked_out": self._is_blacked_out})
        if (playlist := player.rotation.playlist) is not self._playlist:
            self._playlist = playlist
            tell(news={"playlist": [entry.preset for entry in playlist.entries]})
        if (news := {"description": app.show.preset.description, "devices": self._faults()}) != self._told:
            self._told = news
            tell(news=news)

    def close(self) -> None:
        self._picture.close()

    def _heed(self, message: dict[str, Any]) -> None:
        """Acts on what has changed, so that it does not fight whoever is at the keyboard."""
        control, player = self.app.control, self._player
        self._picture.is_wanted |= message.pop("wants_picture", False)
        before, self._wishes = self._wishes, (wishes := Wishes(**message))
        control.send("staff", set_levels, *wishes.levels)
        if wishes.is_blacked_out != before.is_blacked_out:
            control.send("staff", blackout, wishes.is_blacked_out)
            self._is_blacked_out = wishes.is_blacked_out
        if wishes.preset != before.preset and wishes.preset != self._chosen:
            self._chosen, player.is_asked = wishes.preset, True
            player.rotation.request(wishes.preset)
        player.is_held = wishes.is_held and bool(self._chosen)
        self._hours.special = wishes.special_hours

    def _faults(self) -> dict[str, str]:
        app = self.app
        devices: dict[str, Any] = {
            "camera": self._hours.camera,
            "speaker": self._sound,
            "music": app.inputs.music,
            "midi": app.midi and app.midi.port,
        }
        return {name: device.fault for name, device in devices.items() if device and device.fault}
