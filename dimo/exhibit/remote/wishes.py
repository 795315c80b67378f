"""What the staff have set, and when it lapses."""

import json
import logging
from dataclasses import asdict, dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from dimo.exhibit import records
from dimo.exhibit.hours import Hours

FILE = "staff.json"
DIMMEST = 0.1  # any darker would be taken for a fault
CALM_SECONDS = 3600.0
CALM_BRIGHTNESS, CALM_VOLUME, CALM_SPEED = 0.65, 0.55, 0.5
NEW_DAY = time(4)  # stands in for the opening of an exhibit that never closes

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wishes:
    """Times are in seconds since 1970, so that a change of clocks leaves an hour an hour."""

    preset: str | None = None  # as a playlist names it
    is_held: bool = False
    is_blacked_out: bool = False
    brightness: float = 1.0
    volume: float = 1.0
    calm_until: float | None = None
    closes: float | None = None  # in place of the usual hours: open until then, and closed from then
    set_at: float = field(default=0.0, compare=False)
    lapses: float = field(default=0.0, compare=False)

    @property
    def levels(self) -> tuple[float, float, float]:
        """Brightness, volume and speed. A blackout is silent too."""
        volume = 0.0 if self.is_blacked_out else self.volume
        if self.calm_until:
            return self.brightness * CALM_BRIGHTNESS, volume * CALM_VOLUME, CALM_SPEED
        return self.brightness, volume, 1.0

    @property
    def special_hours(self) -> tuple[datetime, datetime] | None:
        if self.closes is None:
            return None
        return datetime.fromtimestamp(self.closes), datetime.fromtimestamp(self.lapses)

    def in_words(self) -> list[str]:
        said = {
            f"{'holding' if self.is_held else 'playing'} {Path(self.preset or '').stem}": self.preset,
            "blacked out": self.is_blacked_out,
            f"brightness {self.brightness:.0%}": self.brightness != 1,
            f"volume {self.volume:.0%}": self.volume != 1,
            f"calm until {clock(self.calm_until)}": self.calm_until,
            f"closing at {clock(self.closes)}": self.closes,
        }
        return [words for words, is_so in said.items() if is_so]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def clock(seconds: float | None) -> str:
    return f"{datetime.fromtimestamp(seconds):%H:%M}" if seconds else ""


def lapse_after(hours: Hours, seconds: float) -> float:
    """The next opening, or the small hours if the exhibit is then open already or never opens."""
    moment = datetime.fromtimestamp(seconds)
    opening = hours.next_opening(moment)
    if not opening or hours.is_open(opening - timedelta(minutes=1)):
        opening = datetime.combine(moment.date() + timedelta(moment.time() >= NEW_DAY), NEW_DAY)
    return opening.timestamp()


def keep_wishes(wishes: Wishes) -> None:
    if not records.write_note(FILE, json.dumps(wishes.as_json())):
        log.warning("What the staff have set cannot be kept, so a power cut would undo it. Check the disk.")


def kept_wishes() -> Wishes:
    found = [Wishes()]
    for path in (folder / FILE for folder in records.folders()):
        try:
            found.append(_checked(Wishes(**json.loads(path.read_bytes()))))
        except FileNotFoundError:
            continue
        except (OSError, ValueError, TypeError, OverflowError, RecursionError):
            log.warning("%s is damaged, so what the staff had set is undone.", path)
    return max(found, key=lambda wishes: wishes.set_at)


def _checked(wishes: Wishes) -> Wishes:
    times = (wishes.set_at, wishes.lapses, *(t for t in (wishes.calm_until, wishes.closes) if t is not None))
    if not (
        isinstance(wishes.preset, str | None)
        and {type(wishes.is_held), type(wishes.is_blacked_out)} == {bool}
        and DIMMEST <= wishes.brightness <= 1
        and 0 <= wishes.volume <= 1
        and all(0 <= each < 1e10 for each in times)
    ):
        raise ValueError
    return wishes
