"""Opening hours, by the machine's own clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from dimo.errors import DimoError, nearest

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY = 24 * 60

Span = tuple[int, int]  # minutes from midnight; the end may lie in the next day


@dataclass(frozen=True)
class Hours:
    days: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)  # by date, weekday or "daily"

    def is_open(self, moment: datetime) -> bool:
        minute, today = 60 * moment.hour + moment.minute, moment.date()
        return any(
            start <= minute + DAY * back < end
            for back in (0, 1)
            for start, end in self._spans(today - timedelta(back))
        )

    def next_opening(self, moment: datetime) -> datetime | None:
        """None if there is none within a year."""
        for later in range(367):
            midnight = datetime.combine(moment.date() + timedelta(later), time())
            starts = (midnight + timedelta(minutes=start) for start, _ in self._spans(midnight.date()))
            if opening := min((start for start in starts if start > moment), default=None):
                return opening
        return None

    def _spans(self, day: date) -> tuple[Span, ...]:
        for key in (day.isoformat(), DAYS[day.weekday()], "daily"):
            if key in self.days:
                return self.days[key]
        # Whoever lists the days that are open means the rest to be closed, and the other way round.
        return () if any(self.days.get(name) for name in DAYS) else ((0, DAY),)


def closed_until(opening: datetime | None) -> str:
    if not opening:
        return "closed, with no opening hours in the coming year"
    return f"closed until {opening:%H:%M on %A} {opening.day} {opening:%B}"


def parse_hours(raw: object) -> Hours:
    days: dict[str, tuple[Span, ...]] = {}
    for key, spans in (raw if isinstance(raw, dict) else {"daily": raw}).items():
        text = ",".join(map(str, spans)) if isinstance(spans, list) else str(spans)
        for day in _days(key):
            if day in days:
                raise DimoError(f"hours: {day} is given twice. Remove one.")
            days[day] = () if text.strip().lower() == "closed" else tuple(map(_span, text.split(",")))
    return Hours(days)


def _days(key: str) -> list[str]:
    """One day, or those of a range such as mon-fri."""
    ends = re.fullmatch(r"\s*([a-z]+)\s*[-\u2013]\s*([a-z]+)\s*", key.lower())
    if not ends or "daily" in (named := [_day(end) for end in ends.groups()]):
        return [_day(key)]
    first, last = map(DAYS.index, named)
    return [DAYS[(first + later) % 7] for later in range((last - first) % 7 + 1)]


def _day(key: str) -> str:
    word = key.strip().lower()
    if whole := [name for name in (*DAYS, "daily") if len(word) >= 3 and name.startswith(word)]:
        return whole[0]
    try:
        return date.fromisoformat(word).isoformat()
    except ValueError:
        remedy = nearest(word, (*DAYS, "daily", "a date such as 2030-12-25"))
        raise DimoError(f"hours: {key!r:.40} is not a day. {remedy}") from None


def _span(text: str) -> Span:
    clock = r"\s*([0-9]{1,2})(?:[:.]([0-5][0-9]))?\s*(am|pm)?\s*"
    found = re.fullmatch(f"{clock}(?:[-\u2013\u2014]|to){clock}", text.lower())
    refusal = DimoError(
        f'hours: {text.strip()!r:.40} is not clear. Write "10:00-18:00", on the 24-hour clock, or "closed".'
    )
    if not found or bool(found[3]) != bool(found[6]):
        raise refusal
    start, end = (_minute(*found.groups()[at : at + 3]) for at in (0, 3))
    # 9-5 and 9:00-5:00 are more often a working day than a night.
    is_vague = not found[3] and end < start < 13 * 60 and (len(found[4]) == 1 or int(found[4]) >= 10)
    if is_vague or start == end or start >= DAY or end > DAY:
        raise refusal
    return start, end if end > start else end + DAY


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * (half == "pm") if half and int(hour) <= 12 else int(hour)
    return 60 * hours + int(minute or 0)
