"""When the show was up, when it was down in opening hours, and what broke it off."""

import json
from contextlib import suppress
from datetime import datetime

from dimo.errors import DimoError
from dimo.exhibit.hours import Hours
from dimo.exhibit.ledger import SAVE_SECONDS, Ledger, records_folder
from dimo.exhibit.messages import Beat
from dimo.system.storage import read_text, write_atomically

NOTE = "last-seen.json"
LONGEST_CUT = 100 * 24 * 3600  # seconds. After a longer one, the clock is likelier to have been wrong
BLIND_SECONDS = 5.0  # a camera that is away for this long is lost


class Uptime:
    def __init__(self, ledger: Ledger) -> None:
        self.hours = Hours()  # the last that were heard of
        self._ledger = ledger
        self._opens = datetime.min  # as the last beat said. It knows of an early closing too
        self._has_crashed = False  # since the last call of `see`
        self._is_expected = False  # the first start takes a moment, which is no downtime
        self._is_broken = False  # however many starts fail before the next picture, it is one fault
        self._blind_seconds: float | None = None  # None unless a camera has been working

    def note_crash(self) -> None:
        self._has_crashed = True

    def see(self, beat: Beat | None, seconds: float, moment: datetime) -> None:
        """`beat` is None while nothing is drawn."""
        count = self._ledger.count
        if self._has_crashed:
            count(moment, crashes=not self._is_broken)
            self._has_crashed, self._is_broken, self._is_expected = False, True, True
        if beat:
            self._is_broken, self._is_expected = False, True
            self._opens = datetime.fromisoformat(beat.opens) if beat.opens else datetime.min
            self._watch_camera(beat, seconds, moment)
            if beat.state != "closed" and not beat.opens:
                count(moment, seconds_up=seconds)
        else:
            self._blind_seconds = None  # a new process takes a while to open the camera
            if self._is_expected and self._is_open(moment):
                count(moment, seconds_down=seconds)

    def resume(self, clock: float) -> None:
        """If the last exhibit was cut off, the opening hours since then were downtime."""
        with suppress(DimoError, ValueError, LookupError, TypeError, OverflowError, OSError):
            note = json.loads(read_text(records_folder() / NOTE))
            days = dict(note["hours"]).items()
            self.hours = Hours({day: tuple((int(a), int(b)) for a, b in spans) for day, spans in days})
            self._opens = datetime.fromisoformat(note["opens"]).replace(tzinfo=None)
            if note["running_at"] is not None:
                self._count_cut(
                    int(note["running_at"] + SAVE_SECONDS), int(clock)
                )  # it may have run till then

    def leave_note(self, clock: float | None) -> None:
        """None says that the exhibit was ended on purpose."""
        note = {"running_at": clock, "hours": dict(self.hours.days), "opens": self._opens.isoformat()}
        with suppress(DimoError):  # the ledger tells of a full disk
            write_atomically(records_folder() / NOTE, json.dumps(note))

    def _count_cut(self, start: int, end: int) -> None:
        if not 0 < end - start < LONGEST_CUT:
            start = end
        is_counted = False  # a timer that cuts the mains for the night is no fault
        for minute in range(start - start % 60, end + 1, 60):
            if self._is_open(moment := datetime.fromtimestamp(minute)):
                down = min(minute + 60, end) - max(minute, start)
                self._ledger.count(moment, seconds_down=down, power_cuts=not is_counted)
                is_counted = True

    def _is_open(self, moment: datetime) -> bool:
        return moment >= self._opens and self.hours.is_open(moment)

    def _watch_camera(self, beat: Beat, seconds: float, moment: datetime) -> None:
        if beat.following or beat.camera == "off":
            self._blind_seconds = 0.0 if beat.following else None
        elif self._blind_seconds is not None:
            self._blind_seconds += seconds
            if self._blind_seconds >= BLIND_SECONDS:
                self._ledger.count(moment, camera_losses=1)
                self._blind_seconds = None
