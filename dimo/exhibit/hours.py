"""Opening hours, by the machine's own clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from dimo.errors import DimoError, nearest

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY, NOON = 24 * 60, 12 * 60

Span = tuple[int, int]  # minutes from midnight; the end may lie in the next day


@dataclass(frozen=True)
class Hours:
    days: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)  # by date, weekday or "daily"
    special: tuple[datetime, datetime] | None = None  # open until the first, and then closed until the second

    def is_open(self, moment: datetime) -> bool:
        if self.special and moment < self.special[1]:
            return moment < self.special[0]
        minute, today = 60 * moment.hour + moment.minute, moment.date()
        return any(
            start <= minute + DAY * back < end
            for back in (0, 1)
            for start, end in self._spans(today - timedelta(back))
        )

    def next_opening(self, moment: datetime) -> datetime | None:
        """None if there is none within a year."""
        if self.special and moment < (end := self.special[1]):
            return end if self.is_open(end) else self.next_opening(end)
        for later in range(367):
            midnight = datetime.combine(moment.date() + timedelta(later), time())
            starts = (midnight + timedelta(minutes=start) for start, _ in self._spans(midnight.date()))
            if opening := min((start for start in starts if start > moment), default=None):
                return opening
        return None

    def next_closing(self, moment: datetime) -> datetime | None:
        """None if there is none by the end of tomorrow's hours."""
        midnight = datetime.combine(moment.date(), time())
        days = (midnight + timedelta(later) for later in (-1, 0, 1))
        ends = [day + timedelta(minutes=end) for day in days for _, end in self._spans(day.date())]
        ends += self.special or ()
        return min((end for end in ends if end > moment and not self.is_open(end)), default=None)

    def _spans(self, day: date) -> tuple[Span, ...]:
        for key in (day.isoformat(), DAYS[day.weekday()], "daily"):
            if key in self.days:
                return self.days[key]
        # Whoever lists the days that are open means the rest to be closed, and the other way round.
        return () if any(self.days.values()) else ((0, DAY),)


def closed_until(opening: datetime | None) -> str:
    if not opening:
        return "closed, with no opening hours in the coming year"
    return f"closed until {opening:%H:%M on %A} {opening.day} {opening:%B}"


def parse_hours(raw: object) -> Hours:
    days: dict[str, tuple[Span, ...]] = {}
    given_with: dict[str, set[str]] = {}
    table = raw if isinstance(raw, dict) else {"daily": raw}
    # The widest range first, so that a day or a range within it overrules it.
    for key, spans in sorted(table.items(), key=lambda item: -len(_days(item[0]))):
        text = ",".join(map(str, spans)) if isinstance(spans, list) else str(spans)
        named = _days(key)
        for day in named:
            if day in days and not set(named) < given_with[day]:
                raise DimoError(f"hours: {day} is given twice. Remove one.")
            days[day], given_with[day] = _spans(text.strip().lower()), set(named)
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


def _spans(text: str) -> tuple[Span, ...]:
    spans: list[Span] = []
    has_late_hour = bool(re.search(r"(?<![0-9:.])(1[3-9]|2[0-4])", text))
    for part in [] if text == "closed" else text.split(","):
        spans.append(_span(part, spans[-1] if spans else None, has_late_hour))
    return tuple(spans)


def _span(text: str, before: Span | None, has_late_hour: bool) -> Span:
    """`has_late_hour` is whether that day's hours show that they are on the 24-hour clock."""
    clock = r"\s*([0-9]{1,2})(?:[:.]([0-5][0-9]))?\s*(am|pm)?\s*"
    found = re.fullmatch(f"{clock}(?:[-\u2013\u2014]|to){clock}", text)
    unclear = f"hours: {text.strip()!r:.40} is not clear."
    refusal = DimoError(f'{unclear} Write "10:00-18:00", on the 24-hour clock, or "closed".')
    if not found or bool(found[3]) != bool(found[6]):
        raise refusal
    start, end = (_minute(*found.groups()[at : at + 3]) for at in (0, 3))
    if start == end or start >= DAY or end > DAY:
        raise refusal
    if not found[3]:
        # An hour of one digit may be one of the afternoon, as in 1-5, 8-11 and 9-5. 01:00 never is.
        is_too_early = (start < 7 * 60 and end < 13 * 60) or (start < end < NOON and not has_late_hour)
        is_out_of_turn = before is not None and start < before[1] <= start + NOON
        starts_later = len(found[1]) == 1 and start >= 60 and (is_too_early or is_out_of_turn)
        is_bare_end = len(found[4]) == 1 or end // 60 == 12 or (end >= 10 * 60 and start < 13 * 60)
        ends_later = is_bare_end and 60 <= end < min(start, 13 * 60) and start < end + NOON
        if starts_later or ends_later:
            later = _written(start + NOON * (not ends_later), end + NOON * (end < 13 * 60))
            as_it_stands = f'"{_written(start, end)}"' if end < 10 * 60 or end > start else "add am and pm"
            raise DimoError(f'{unclear} On the 24-hour clock, write "{later}" or {as_it_stands}.')
    return start, end if end > start else end + DAY


def _written(*minutes: int) -> str:
    return "-".join(f"{minute // 60 % 24:02}:{minute % 60:02}" for minute in minutes)


def _minute(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * (half == "pm") if half and int(hour) <= 12 else int(hour)
    return 60 * hours + int(minute or 0)
