"""Adds the records up. What they cannot tell is None."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, groupby
from typing import Any

from dimo.exhibit.ledger import HOURS, PRESETS, STAYS, read_months
from dimo.exhibit.visits import read_visits

Figures = dict[str, Any]
Counts = Sequence[int]  # in the order of HOURS.figures

ROUNDING_SECONDS = 2  # by which a day and the sum of its hours may differ
VISITS, PEAK, PLAYED = map(HOURS.figures.index, ("visits", HOURS.peak, "seconds_played"))


@dataclass
class Report:
    total: Figures
    years: list[Figures]
    months: list[Figures]
    days: list[Figures]  # those with any record
    hours_of_day: list[Figures]
    week: list[list[float | None]]  # mean visits by weekday, from Monday, and hour
    stays: list[Figures]
    presets: list[Figures]  # the one that holds a visit longest comes first
    hours: dict[str, dict[int, Counts]]  # by day

    def hours_of(self, day: str) -> list[Figures] | None:
        hours = self.hours.get(day)
        return [{"hour": hour, **_figures(hours[hour])} for hour in sorted(hours)] if hours else None


def read_report() -> Report:
    hours = _read_hours()
    counts = {day: _summed(rows.values()) for day, rows in hours.items()}
    play = read_visits()
    for day, row in counts.items():  # visits.csv may have been locked, or saved over by an older copy
        visits, minutes = play.get(day, (0, 0.0))
        has_more = 60 * minutes > row[PLAYED] + ROUNDING_SECONDS  # the day of an upgrade
        play[day] = max(visits, row[VISITS]), minutes if has_more else row[PLAYED] / 60
    days = sorted(play)

    def over(some: list[str]) -> Figures:
        known = _summed(counts[day] for day in some if day in counts)
        visits, minutes = sum(play[day][0] for day in some), sum(play[day][1] for day in some)
        return _figures(known) | {
            "visits": visits,
            "minutes_played": round(minutes, 2),
            "visits_without_detail": visits - (known[VISITS] if known else 0),
        }

    def by(name: str, letters: int) -> list[Figures]:
        return [{name: key, **over(list(some))} for key, some in groupby(days, lambda day: day[:letters])]

    week: list[list[list[Counts]]] = [[[] for _ in range(24)] for _ in range(7)]
    for day, rows in hours.items():
        weekday = week[date.fromisoformat(day).weekday()]
        for hour, row in rows.items():
            weekday[hour].append(row)
    by_hour = (_summed(chain(*weekdays)) for weekdays in zip(*week, strict=True))
    return Report(
        over(days),
        by("year", 4),
        by("month", 7),
        by("date", 10),
        [{"hour": hour, **_figures(row)} for hour, row in enumerate(by_hour) if row],
        [
            [sum(row[VISITS] for row in rows) / len(rows) if rows else None for rows in weekday]
            for weekday in week
        ],
        _stays(_summed(counts.values())),
        _presets(),
        hours,
    )


def _read_hours() -> dict[str, dict[int, Counts]]:
    days: dict[str, dict[int, Counts]] = defaultdict(dict)
    for columns in read_months(HOURS):
        rows = zip(*(columns[name] for name in HOURS.figures), strict=True)
        for day, hour, row in zip(columns["date"], columns["hour"], rows, strict=True):
            hours = days[day]
            hours[hour] = _summed([hours[hour], row]) if hour in hours else row
    return dict(days)


def _summed(rows: Iterable[Counts]) -> Counts:
    """Empty if there are none."""
    return [(max if at == PEAK else sum)(column) for at, column in enumerate(zip(*rows, strict=True))]


def _figures(counts: Counts) -> Figures:
    if not counts:
        return dict.fromkeys(_figures([0] * len(HOURS.figures)))
    visits, most, played, up, down, crashes, cuts, losses, stayed = counts[: -len(STAYS)]
    return {
        "visits": visits,
        "minutes_played": _minutes(played),
        "most_players": most,
        "mean_stay_seconds": round(stayed / visits) if visits else None,
        "seconds_up": up,
        "seconds_down": down,
        "uptime": up * 10_000 // (up + down) / 10_000 if up + down else None,  # 1 only if it was never down
        "faults": crashes + cuts + losses,
        "crashes": crashes,
        "power_cuts": cuts,
        "camera_losses": losses,
    }


def _minutes(seconds: int) -> float:
    return round(seconds / 0.6) / 100  # several times as quick as round(..., 2)


def _stays(counts: Counts) -> list[Figures]:
    if not counts:
        return []
    edges, at_least = [0, *STAYS, None], [counts[VISITS], *counts[-len(STAYS) :], 0]
    return [
        {
            "from_seconds": edges[at],
            "to_seconds": edges[at + 1],
            "visits": max(at_least[at] - at_least[at + 1], 0),
        }
        for at in range(len(STAYS) + 1)
    ]


def _presets() -> list[Figures]:
    sums: dict[str, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    for columns in read_months(PRESETS):
        for name, visits, played, shown in zip(*map(columns.__getitem__, PRESETS.columns[1:]), strict=True):
            before = sums[name]
            sums[name] = before[0] + visits, before[1] + played, before[2] + shown
    presets: list[Figures] = []
    for name, (visits, played, shown) in sorted(sums.items()):
        presets.append({
            "preset": name,
            "visits": visits,
            "seconds_per_visit": round(played / visits) if visits else None,
            "minutes_played": _minutes(played),
            "minutes_shown": _minutes(shown),
        })  # fmt: skip
    return sorted(presets, key=lambda preset: -(preset["seconds_per_visit"] or 0))
