"""Makes visits of the number of players: when they came, how many, for how long and on which presets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from dimo.exhibit.ledger import DAYS, STAYS, Ledger, visits_path
from dimo.system.sheet import Sheet

GAP_SECONDS = 20.0  # with nobody for this long, whoever comes next is a new visit
LEAST_SECONDS = 2.0  # a light that only passes is no visit, and a baton seen twice for a moment is not two

Days = dict[str, tuple[int, float]]  # visits and minutes of play


def read_visits() -> Days:
    return _by_day(zip(*Sheet(visits_path(), DAYS).read().values(), strict=True))


def with_added(days: Days, more: Days) -> Days:
    return _by_day((day, *figures) for day, figures in (*days.items(), *more.items()))


def _by_day(rows: Iterable[tuple[str, int, float]]) -> Days:
    days: Days = {}
    for day, visits, minutes in rows:
        before = days.get(day, (0, 0.0))
        days[day] = (before[0] + visits, before[1] + minutes)
    return days


@dataclass
class Visit:
    arrived: float = -math.inf
    last_seen: float = -math.inf
    played: float = 0.0  # seconds
    stayed: float = 0.0  # the seconds since its arrival that have been counted
    counted_at: datetime | None = None  # its whole stay belongs to this hour
    presets: set[str] = field(default_factory=set)


class Visits:
    """Counts as a visit goes on, so that a power cut loses only what came since the last save."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._visit = Visit()
        self._held: list[float] = []  # for how many seconds there has been a first player, a second...

    @property
    def unsaved(self) -> Days:
        rows = self._ledger.days.unsaved.items()
        return {day: (int(row["visits"]), row["minutes_played"]) for (day,), row in rows}

    def see(self, players: int, preset: str, now: float, seconds: float, moment: datetime) -> None:
        """So many have been playing for the last `seconds`. `now` is steady, and `moment` is the clock's."""
        self._held = [held + seconds for held in (self._held + [0.0] * players)[:players]]
        if not players:
            return
        if now - self._visit.last_seen >= GAP_SECONDS:
            self._visit = Visit(arrived=now - seconds)
        visit, ledger, day = self._visit, self._ledger, moment.date().isoformat()
        visit.last_seen, visit.played = now, visit.played + seconds
        if visit.played < LEAST_SECONDS:
            return
        is_new, visit.counted_at = not visit.counted_at, visit.counted_at or moment
        played = visit.played if is_new else seconds
        most = max(sum(held >= LEAST_SECONDS for held in self._held), 1)
        ledger.days.add((day,), {"visits": is_new, "minutes_played": played / 60})
        ledger.count(moment, visits=is_new, seconds_played=played, most_players=most)
        ledger.presets.add((day, preset), {"visits": preset not in visit.presets, "seconds_played": played})
        visit.presets.add(preset)
        before, visit.stayed = visit.stayed, now - visit.arrived
        reached = {column: 1 for least, column in STAYS.items() if before < least <= visit.stayed}
        ledger.count(visit.counted_at, seconds_stayed=visit.stayed - before, **reached)
