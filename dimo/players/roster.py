"""Makes players of sightings: who is who, in which colour, moving smoothly, fading in and out."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count
from math import inf, isfinite

from dimo.players import COLOURS, MAX_PLAYERS, Player, Report, Rgb, Sighting
from dimo.players.motion import Motion, pair

FADE_IN_SECONDS = 0.15
FADE_OUT_SECONDS = 0.5
HOLD_SECONDS = 0.6  # out of sight for this long, a player is still wholly there
LEAD_SECONDS = 0.015  # drawn this far ahead, which hides some of the camera's and the display's delay
MAX_PER_SOURCE = 2 * MAX_PLAYERS  # so that players who are fading leave room for those who arrive


@dataclass(slots=True, eq=False)
class Track:
    id: int
    source: Hashable
    colour: Rgb
    sighting: Sighting  # the latest
    motion: Motion
    exact: bool
    presence: float = 0.0
    left: bool = False  # its source has said so


class Roster:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._ids = count(1)
        self._now: float | None = None

    def report(self, source: Hashable, report: Report) -> None:
        sightings = [s for s in report.sightings[:MAX_PER_SOURCE] if isfinite(s.x + s.y + s.strength)]
        tracks = [track for track in self.tracks if track.source == source]
        known = _recognise(tracks, sightings, report.time)
        for track in tracks:
            track.left = track.exact or track.sighting.key is not None
        room = MAX_PER_SOURCE - len(tracks)
        for index, sighting in enumerate(sightings):
            if index in known:
                _follow(known[index], sighting, report)
            elif room > 0:
                room -= 1
                motion = Motion(complex(sighting.x, sighting.y), report.time)
                colour = sighting.colour or self._spare_colour()
                self.tracks.append(Track(next(self._ids), source, colour, sighting, motion, report.exact))

    def players(self, now: float) -> list[Player]:
        elapsed = 1 / 60 if self._now is None else max(now - self._now, 0.0)
        self._now = now
        here = []
        for track in self.tracks:
            overdue = elapsed if track.left else now - track.motion.time - HOLD_SECONDS
            if track.left or overdue > 0:
                track.presence -= min(elapsed, overdue) / FADE_OUT_SECONDS
                if track.presence <= 0:
                    continue
            else:
                track.presence = min(track.presence + elapsed / FADE_IN_SECONDS, 1.0)
            here.append(track)
        self.tracks = here
        ranked = sorted(here, key=lambda track: track.sighting.ghost)
        return [_player(track, now) for track in ranked[:MAX_PLAYERS]]

    def _spare_colour(self) -> Rgb:
        return min(COLOURS.values(), key=[track.colour for track in self.tracks].count)


def _recognise(tracks: list[Track], sightings: list[Sighting], time: float) -> dict[int, Track]:
    """The track of each sighting that has one: by its key, or else by its colour and path."""
    keyed = {track.sighting.key: track for track in tracks if track.sighting.key is not None}
    known = {index: keyed[s.key] for index, s in enumerate(sightings) if s.key in keyed}
    if nameless := [track for track in tracks if track.sighting.key is None]:
        costs = [[_mismatch(track, sighting, time) for sighting in sightings] for track in nameless]
        known |= {index: nameless[row] for index, row in pair(costs).items()}
    return known


def _mismatch(track: Track, sighting: Sighting, time: float) -> float:
    if sighting.key is not None or sighting.colour != track.sighting.colour:
        return inf
    return track.motion.mismatch(complex(sighting.x, sighting.y), time)


def _follow(track: Track, sighting: Sighting, report: Report) -> None:
    place = complex(sighting.x, sighting.y)
    if report.exact:
        track.motion.place, track.motion.time = place, report.time
    else:
        track.motion.see(place, report.time, LEAD_SECONDS)
    track.sighting, track.exact, track.left = sighting, report.exact, False
    track.colour = sighting.colour or track.colour


def _player(track: Track, now: float) -> Player:
    place = track.motion.place if track.exact else track.motion.shown(now, LEAD_SECONDS)
    sighting = track.sighting
    return Player(
        place.real, place.imag, track.colour, sighting.strength, track.presence, track.id, sighting.ghost
    )
