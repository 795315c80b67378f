"""Which of a playlist's presets comes next, and when."""

import logging
import math
import os
import random
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from dimo.errors import DimoError
from dimo.exhibit.faults import MOST_LISTED, StandingFaults
from dimo.exhibit.playlist import Entry, Playlist
from dimo.presets.preset import DEFAULT_PRESET, Preset, listed_presets, load_preset, parse_preset
from dimo.settings import plain_name
from dimo.system.storage import read_text, shipped

REST_SECONDS = 3600.0  # how long a preset that fails is left out
LULL_SECONDS = 5.0  # a shorter pause is not the end of play

log = logging.getLogger(__name__)


def last_resort() -> Entry:
    """By its path, since a file of the user's may hide the name."""
    return Entry(str(shipped("presets") / f"{DEFAULT_PRESET}.toml"))


def read_each(
    playlist: Playlist, breathe: Callable[[], None] = lambda: None, *, own_only: bool = False
) -> Iterator[tuple[Entry, Preset | DimoError]]:
    """Each of its presets once. `load_preset` lists the folders on every call, so it is tried last."""
    listed = listed_presets()
    loosely = {plain_name(name): path for name, path in listed.items()}
    for name, entry in {entry.preset: entry for entry in playlist.entries}.items():
        path = listed.get(name.lower()) or Path(name)
        if not path.is_absolute() and not os.path.lexists(path):
            path = loosely.get(plain_name(name.lower().removesuffix(".toml")), path)
        if own_only and path.is_relative_to(shipped("presets")):
            continue
        try:
            is_toml = path.is_absolute() and path.suffix.lower() == ".toml"
            yield entry, parse_preset(read_text(path), path) if is_toml else load_preset(name)
        except DimoError as error:
            yield entry, error
        breathe()


def unreadable(
    playlist: Playlist, breathe: Callable[[], None] = lambda: None
) -> Iterator[tuple[Entry, DimoError]]:
    """As many as `dimo status` lists. The rest are found when their turn comes."""
    read = read_each(playlist, breathe, own_only=True)
    return islice(((entry, error) for entry, error in read if isinstance(error, DimoError)), MOST_LISTED)


class Rotation:
    """`changes` are those of --set: each applies to the presets that have that setting."""

    def __init__(
        self,
        playlist: Playlist,
        changes: Mapping[str, str],
        seed: int = 0,
        faults: StandingFaults | None = None,
    ) -> None:
        self.playlist, self._changes = playlist, changes
        self.entry = last_resort()
        self._requested: str | None = None
        self.faults = faults or StandingFaults()
        self._luck = random.Random(seed)
        self._round: list[Entry] = []
        self._place = -1  # in the round, of the entry last tried
        self._rests: dict[str, tuple[float, bool]] = {}
        self._since = self._played_at = -math.inf

    def rest(self, preset: str, now: float, *, is_broken: bool = True) -> None:
        """Leaves a preset out for a while. One that is only suspected still plays if nothing else can."""
        self._rests[preset] = (now + REST_SECONDS, is_broken)

    def leave_out(self, entry: Entry, error: DimoError, now: float) -> None:
        self.note(entry, error)
        self.rest(entry.preset, now)

    def resume_at(self, preset: str | None) -> None:
        self._round = self._new_round()
        names = [entry.preset for entry in self._round]
        at = names.index(preset) if preset in names else 0
        if self.playlist.shuffle:
            self._round, at = self._round[at:] + self._round[:at], 0
        self._place = at - 1

    def replace(self, playlist: Playlist) -> None:
        """Takes up an edited playlist. The present preset stays if it is still listed."""
        self.playlist, self._rests = playlist, {}
        self.faults.clear("preset")
        self.resume_at(self.entry.preset)
        if self._round[self._place + 1].preset == self.entry.preset:
            self.entry = self._move(1)
        else:
            self._since = self._played_at = -math.inf

    def request(self, preset: str | None) -> None:
        """This one comes next, whether it is listed or not, unless it is being left out."""
        self._requested = preset

    def hold(self, now: float) -> None:
        """The present preset's time starts afresh."""
        self._since = now

    def is_due(self, now: float, is_playing: bool) -> bool:
        if is_playing:
            self._played_at = now
        overdue = now - self._since - self.entry.seconds
        return overdue >= (self.entry.wait if now - self._played_at < LULL_SECONDS else 0)

    def advance(self, now: float) -> Preset:
        """Moves `entry` on to the next preset that can be read, and returns it."""
        while not (preset := self.try_next(now)):
            pass
        return preset

    def try_next(self, now: float, way: int = 1) -> Preset | None:
        """Reads one preset at most, so that a run of bad ones holds up no frame. A `way` of -1 goes back."""
        self._since, requested = now, self._requested
        if not (entry := self._candidate(now, way)):
            instead = f"The shipped {DEFAULT_PRESET} does."
            self.faults.note("last resort", None, "No listed preset can play.", instead)
            self.entry = last_resort()
            return load_preset(self.entry.preset)
        try:
            preset = self.load(entry)
        except DimoError as error:
            self.leave_out(entry, error, now)
            return None
        if not self.playlist.dressing.suits(preset) and entry.preset not in (requested, *self._rests):
            log.info("Passing over %s, which is not meant for paper.", preset.name)
            self.rest(entry.preset, now, is_broken=False)
            return None
        self.faults.clear("preset", entry.preset)
        self.faults.clear("last resort")
        self.entry = entry
        return preset

    def load(self, entry: Entry) -> Preset:
        return self._changed(load_preset(entry.preset))

    def _changed(self, preset: Preset) -> Preset:
        for _ in range(2):  # a change of force or palette brings new settings with it
            own = {key: raw for key, raw in self._changes.items() if plain_name(key) in preset.settings}
            preset = preset.with_values(own) if own else preset
        return preset

    def warn_of_missing(self) -> None:
        """Says now, while someone is there to read it, which presets would fail when their turn came."""
        for entry, error in unreadable(self.playlist):
            self.note(entry, error)

    def presets(self) -> Iterator[Preset]:
        """Every preset that can be read, with the changes made."""
        return (self._changed(preset) for _, preset in read_each(self.playlist) if isinstance(preset, Preset))

    def checked(self) -> "Rotation":
        """Refuses a --set that no preset of the playlist has, or a value that one of them cannot take."""
        presets = list(self.presets()) if self._changes else []
        for key, raw in self._changes.items():
            if presets and not any(plain_name(key) in preset.settings for preset in presets):
                table = plain_name(key).partition(".")[0]
                max(presets, key=lambda preset: preset.scene == table).with_values({key: raw})
        return self

    def note(self, entry: Entry, error: DimoError) -> None:
        name = Path(entry.preset).stem
        instead = "That preset is left out." if name in str(error) else f"The preset {name:.60} is left out."
        self.faults.note("preset", entry.preset, error, instead)

    def _candidate(self, now: float, way: int) -> Entry | None:
        self._rests = {preset: rest for preset, rest in self._rests.items() if rest[0] > now}
        requested, self._requested = self._requested, None
        if requested and not self._rests.get(requested, (0, False))[1]:
            return next(
                (each for each in self.playlist.entries if each.preset == requested), Entry(requested)
            )
        for _ in range(2 * len(self.playlist.entries)):  # the rest of this round, and all of the next
            if (entry := self._move(way)).preset not in self._rests:
                return entry
        return next((entry for entry in self.playlist.entries if not self._rests[entry.preset][1]), None)

    def _move(self, way: int) -> Entry:
        self._place += way
        if not self._round or self._place >= len(self._round):
            self._round, self._place = self._new_round(), 0
        self._place %= len(self._round)
        return self._round[self._place]

    def _new_round(self) -> list[Entry]:
        entries = list(self.playlist.entries)
        if self.playlist.shuffle:
            self._luck.shuffle(entries)
            if entries[0] == self.entry:
                entries.append(entries.pop(0))
        return entries
