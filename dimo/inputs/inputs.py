"""Everyone who is playing: the visitors that the sources see, and ghosts to make up the numbers."""

import importlib.util
from collections.abc import Callable
from typing import TYPE_CHECKING

from dimo.errors import DimoError
from dimo.inputs.ghosts import Ghosts
from dimo.players import Bodies, Player, Report, Source
from dimo.players.roster import Roster

if TYPE_CHECKING:
    from dimo.inputs.music import Music

GHOSTS = 3
BODIES_STAY, BODIES_FADE = 0.5, 0.5  # seconds, after a camera's last picture


def find_input(name: str) -> Callable[[str], Source]:
    module = f"dimo.inputs.{name}"
    is_there = name.isidentifier() and importlib.util.find_spec(module)
    if not is_there or not (opener := getattr(importlib.import_module(module), "open_source", None)):
        raise DimoError(f"There is no input {name!r:.60}. Name one in dimo/inputs, as in tuio=3333.")
    return opener


class Inputs:
    def __init__(self, seed: int = 0) -> None:
        self.sources: list[Source] = []
        self.music: Music | None = None
        self.ghosts_alone = GHOSTS
        self.ghosts_with_visitors = 0
        self.ghost_delay = 3.0  # seconds without a visitor before the ghosts come back
        self.visitors = 0
        self.bodies: Bodies | None = None  # as of the last call of `players`
        self._newest_bodies: Report | None = None
        self.ghosts = Ghosts(seed=seed)
        self._roster = Roster()
        self._last_visit = -float("inf")

    def open(self, option: str) -> None:
        """Adds the source that `--input NAME=TEXT` names: `open_source(TEXT)` in dimo/inputs/NAME.py."""
        name, _, text = option.partition("=")
        self.sources.append(find_input(name)(text))

    def listen(self, source: str, *, is_live: bool = True) -> None:
        """To what `--listen` names."""
        from dimo.inputs.music import open_music

        self.music = open_music(source, is_live=is_live)

    def players(self, now: float, aspect: float) -> list[Player]:
        """Before time 0, as in a film's warm-up, only ghosts play."""
        is_alone = now - self._last_visit > self.ghost_delay
        self.ghosts.count = (
            self.ghosts_alone if is_alone else min(self.ghosts_with_visitors, self.ghosts_alone)
        )
        for source in (*(self.sources if now >= 0 else ()), self.ghosts):
            for report in source.poll(now, aspect):
                self._roster.report(id(source), report)
                if report.bodies:
                    self._newest_bodies = Report(now, (), bodies=report.bodies)
        players = self._roster.players(now)
        self.bodies = self._bodies_at(now)
        is_body_showing = bool(self.bodies and self.bodies.are_showing)
        self.visitors = sum(not player.ghost for player in players) or int(is_body_showing)
        if self.visitors:
            self._last_visit = now
        return players

    def _bodies_at(self, now: float) -> Bodies | None:
        newest = self._newest_bodies
        if not (newest and newest.bodies) or (late := now - newest.time - BODIES_STAY) >= BODIES_FADE:
            return None
        return newest.bodies if late <= 0 else Bodies(newest.bodies.silhouette * (1 - late / BODIES_FADE))

    def close(self) -> None:
        if self.music:
            self.music.close()
        while self.sources:
            self.sources.pop().close()
