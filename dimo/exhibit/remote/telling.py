"""What the page shows, in the front desk's words. Times are by the exhibit's clock, not the phone's."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from dimo.exhibit.remote.desk import Desk, Sight
from dimo.exhibit.remote.wishes import Wishes, clock, lapse_after

STUCK_SECONDS = 3.0
RECENT_SECONDS = 600.0  # for which a restart after a fault is told
STEP_SECONDS, MOST_STEPS = 1800, 48  # between the closing times on offer
TECHNICIAN = "The rest of the show goes on. Pass this on to your technician."
DEVICES = {
    "camera": ("The camera sees nothing, so visitors cannot play.", "camera"),
    "speaker": ("There is no sound.", "speaker"),
    "music": ("The show cannot hear the music.", "microphone"),
    "midi": ("The knobs and pads do nothing.", "controller"),
}


class Fault(NamedTuple):
    what: str
    remedy: str
    detail: str = ""  # for the technician
    is_over: bool = False


def page_state(desk: Desk) -> dict[str, Any]:
    sight, wishes, now = desk.sight, desk.wishes, time.time()
    state = _state(desk)
    is_drawing = state in ("playing", "blacked out", "unlocked", "stuck")
    return {
        "state": state,
        "preset": sight.beat.preset,
        "description": sight.news.get("description"),
        "picture": sight.news.get("picture") if is_drawing else None,
        "players": sight.beat.players,
        "faults": [fault._asdict() for fault in _faults(sight, state, *desk.last_failure)],
        "chosen": wishes.preset and Path(wishes.preset).stem,
        "is_held": wishes.is_held,
        "is_blacked_out": wishes.is_blacked_out,
        "brightness": wishes.brightness,
        "volume": wishes.volume,
        "has_sound": sight.beat.speaker != "off",
        "calm_until": clock(wishes.calm_until),
        "hours": _hours(desk, now),
        "lapses": None if wishes == Wishes() else _when(datetime.fromtimestamp(wishes.lapses), now),
        "catalogue": desk.catalogue.edition,
    }


def _state(desk: Desk) -> str:
    sight = desk.sight
    if desk.is_asked_to_restart or sight.beat.state == "starting":
        return "restarting" if desk.is_asked_to_restart or sight.restarts else "starting"
    if sight.silent_seconds > STUCK_SECONDS and sight.beat.state != "changing":
        return "stuck"
    if sight.beat.state == "closed" or sight.beat.opens:
        return "closed"
    if desk.wishes.is_blacked_out:
        return "blacked out"
    return "unlocked" if sight.beat.state == "unlocked" else "playing"


def _faults(sight: Sight, state: str, failure: str, failed_at: float) -> Iterator[Fault]:
    if state == "stuck":
        yield Fault("The picture has stopped.", "Wait ten seconds, and it will restart by itself.")
    if failure and state == "restarting":
        remedy = "It is starting again by itself. If it is not back in two minutes, call your technician."
        yield Fault("The show has stopped.", remedy, failure)
    for device, detail in sight.news.get("devices", {}).items():
        what, thing = DEVICES[device]
        yield Fault(what, f"Check that the {thing} is plugged in. It then comes back by itself.", detail)
    for preset in sight.skipped:
        yield Fault(f"The look {Path(preset).stem} keeps failing, and is left out for an hour.", TECHNICIAN)
    if sight.beat.faults:
        yield Fault("A look or a setting cannot be used.", TECHNICIAN, "\n\n".join(sight.beat.faults))
    if failure and state != "restarting" and time.monotonic() - failed_at < RECENT_SECONDS:
        remedy = "There is nothing to do. If it keeps happening, tell your technician."
        yield Fault("The show stopped a short while ago, and came back.", remedy, failure, is_over=True)


def _hours(desk: Desk, now: float) -> dict[str, Any]:
    moment, usual = datetime.fromtimestamp(now), desk.hours
    hours, last = replace(usual, special=desk.wishes.special_hours), lapse_after(usual, now)
    is_open = hours.is_open(moment)
    closing = hours.next_closing(moment) if is_open else None
    if is_open:
        text = f"Open until {_when(closing, now)}." if closing else "Open day and night."
    else:
        opening = hours.next_opening(moment)
        text = f"Closed until {_when(opening, now)}." if opening else "Closed, with no opening planned."
    first = moment.replace(minute=moment.minute // 30 * 30, second=0, microsecond=0).timestamp()
    steps = (int(first) + STEP_SECONDS * step for step in range(1, MOST_STEPS + 1))
    later = (closing.timestamp() if closing else now) + 3600
    return {
        "text": text,
        "is_open": is_open,
        "is_special": desk.wishes.closes is not None,
        "times": [(step, clock(step)) for step in steps if step <= last],
        "hour_later": int(later // 60 * 60) if later <= last and (closing or not is_open) else None,
    }


def _when(moment: datetime, now: float) -> str:
    today = datetime.fromtimestamp(now).date()
    days = {today: "today", today + timedelta(1): "tomorrow"}
    return f"{moment:%H:%M} {days.get(moment.date()) or f'on {moment:%A} {moment.day} {moment:%B}'}"
