"""Which of a playlist's presets comes next, and when."""

import math
import random
from collections.abc import Iterator, Mapping
from pathlib import Path

from dimo.errors import DimoError
from dimo.exhibit.faults import StandingFaults
from dimo.exhibit.playlist import Entry, Playlist
from dimo.presets import DEFAULT_PRESET, Preset, find_preset, load_preset
from dimo.settings import plain_name
from dimo.storage import shipped

REST_SECONDS = 3600.0  # how long a preset that fails is left out
LULL_SECONDS = 5.0  # a shorter pause is not the end of play


def last_resort() -> Entry:
    """By its path, since a file of the user's may hide the name."""
    return Entry(str(shipped("presets") / f"{DEFAULT_PRESET}.toml"))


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
        self.faults = faults or StandingFaults()
        self._luck = random.Random(seed)
        self._round: list[Entry] = []
        self._rests: dict[str, tuple[float, bool]] = {}
        self._since = self._played_at = -math.inf

    def rest(self, preset: str, now: float, *, is_broken: bool = True) -> None:
        """Leaves a preset out for a while. One that is only suspected still plays if nothing else can."""
        self._rests[preset] = (now + REST_SECONDS, is_broken)

    def leave_out(self, entry: Entry, error: DimoError, now: float) -> None:
        self._note(entry, error)
        self.rest(entry.preset, now)

    def resume_at(self, preset: str | None) -> None:
        self._round = self._new_round()
        names = [entry.preset for entry in self._round]
        at = names.index(preset) if preset in names else 0
        self._round = self._round[at:] + (self._round[:at] if self.playlist.shuffle else [])

    def replace(self, playlist: Playlist) -> None:
        """Takes up an edited playlist. The present preset stays if it is still listed."""
        self.playlist, self._rests = playlist, {}
        self.faults.clear("playlist")
        self.faults.clear("preset")
        self.warn_of_missing()
        self.resume_at(self.entry.preset)
        if self._round[0].preset == self.entry.preset:
            self.entry = self._round.pop(0)
        else:
            self._since = self._played_at = -math.inf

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
        self._since = now
        for entry in self._candidates(now):
            try:
                preset = self.load(entry)
            except DimoError as error:
                self.leave_out(entry, error, now)
            else:
                self.faults.clear("preset", entry.preset)
                self.faults.clear("last resort")
                self.entry = entry
                return preset
        self.faults.note(
            "last resort", None, "No listed preset can play.", f"The shipped {DEFAULT_PRESET} does."
        )
        self.entry = last_resort()
        return load_preset(self.entry.preset)

    def load(self, entry: Entry) -> Preset:
        preset = load_preset(entry.preset)
        for _ in range(2):  # a change of force or palette brings new settings with it
            own = {key: raw for key, raw in self._changes.items() if plain_name(key) in preset.settings}
            preset = preset.with_values(own) if own else preset
        return preset

    def warn_of_missing(self) -> None:
        """Says now, while someone is there to read it, which presets would fail when their turn came."""
        for entry in {entry.preset: entry for entry in self.playlist.entries}.values():
            path = find_preset(entry.preset)
            try:
                if not (path and path.is_relative_to(shipped("presets"))):  # those would only slow the start
                    load_preset(entry.preset)
            except DimoError as error:
                self._note(entry, error)

    def looks(self) -> Iterator[Preset]:
        """Every preset that can be read, with the changes made."""
        for entry in self.playlist.entries:
            try:
                load_preset(entry.preset)
            except DimoError:
                continue
            yield self.load(entry)

    def checked(self) -> "Rotation":
        """Refuses a --set that no preset of the playlist has, or a value that one of them cannot take."""
        looks = list(self.looks()) if self._changes else []
        for key, raw in self._changes.items():
            if looks and not any(plain_name(key) in look.settings for look in looks):
                table = plain_name(key).partition(".")[0]
                max(looks, key=lambda look: look.scene == table).with_values({key: raw})
        return self

    def _note(self, entry: Entry, error: DimoError) -> None:
        name = Path(entry.preset).stem
        instead = "That preset is left out." if name in str(error) else f"The preset {name:.60} is left out."
        self.faults.note("preset", entry.preset, error, instead)

    def _candidates(self, now: float) -> Iterator[Entry]:
        self._rests = {preset: rest for preset, rest in self._rests.items() if rest[0] > now}
        for _ in range(2):
            while self._round:
                if (entry := self._round.pop(0)).preset not in self._rests:
                    yield entry
            self._round = self._new_round()
        yield from (entry for entry in self.playlist.entries if not self._rests[entry.preset][1])

    def _new_round(self) -> list[Entry]:
        entries = list(self.playlist.entries)
        if self.playlist.shuffle:
            self._luck.shuffle(entries)
            if entries[0] == self.entry:
                entries.append(entries.pop(0))
        return entries
