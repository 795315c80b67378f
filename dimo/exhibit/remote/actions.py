"""All that the page can ask for. Nothing in a request is used as a path, or passed on unchecked."""

import json
import logging
import time
from datetime import datetime
from pathlib import Path

from dimo.errors import DimoError
from dimo.exhibit.remote.desk import Desk
from dimo.exhibit.remote.wishes import CALM_SECONDS, DIMMEST, Wishes, lapse_after

log = logging.getLogger(__name__)


def act(desk: Desk, body: bytes, phone: str) -> None:
    """`body` is a JSON object with one key."""
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        request = None
    now, why = time.time(), f"from {phone}"
    match list(request.items()) if isinstance(request, dict) else None:
        case [("preset", str(name))]:
            desk.wish(why, preset=_choosable(desk, name))
        case [("hold", True)]:
            if not (preset := desk.wishes.preset or desk.sight.beat.entry):
                raise DimoError("Nothing is playing yet. Try again in a moment.")
            desk.wish(why, preset=preset, is_held=True)
        case [("hold", False)]:
            desk.wish(why, preset=None, is_held=False)
        case [("blackout", bool(is_on))]:
            desk.wish(why, is_blacked_out=is_on)
        case [("brightness", share)] if _is_within(share, DIMMEST, 1):
            desk.wish(why, brightness=share)
        case [("volume", share)] if _is_within(share, 0, 1):
            desk.wish(why, volume=share)
        case [("calm", bool(is_on))]:
            desk.wish(why, calm_until=now + CALM_SECONDS if is_on else None)
        case [("closes", None)]:
            desk.wish(why, closes=None)
        case [("closes", "now")]:
            desk.wish(why, closes=now)
        case [("closes", int(closes))]:
            if not now < closes <= lapse_after(desk.hours, now):
                raise DimoError("That time has passed, or is after the next opening. Choose another.")
            usual = desk.hours.next_closing(moment := datetime.fromtimestamp(now))
            is_as_usual = desk.hours.is_open(moment) and usual == datetime.fromtimestamp(closes)
            desk.wish(why, closes=None if is_as_usual else closes)
        case [("reset", True)]:
            desk.wish(why, **vars(Wishes()))
        case [("restart", True)]:
            if not desk.is_asked_to_restart:
                log.info("Staff, %s: restart.", why)
            desk.is_asked_to_restart = True
        case _:
            raise DimoError("The exhibit does not know that request. Load the page again.")


def _is_within(value: object, least: float, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most


def _choosable(desk: Desk, name: str) -> str:
    if not (choice := desk.catalogue.choices.get(name)):
        raise DimoError("That look is no longer there. Choose another.")
    if choice.preset in desk.sight.skipped:
        raise DimoError(f"{Path(choice.preset).stem} keeps failing, and is left out for now. Choose another.")
    return choice.preset
