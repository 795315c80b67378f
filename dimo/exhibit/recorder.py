"""Keeps the exhibit's records from what the supervisor sees. Numbers only."""

from datetime import datetime

from dimo.exhibit.child import Child
from dimo.exhibit.ledger import SAVE_SECONDS, Ledger
from dimo.exhibit.uptime import Uptime
from dimo.exhibit.visits import Visits

STALE_SECONDS = 2.0  # with no beat for this long, the picture stands still and nobody is playing


class Recorder:
    def __init__(self) -> None:
        self._ledger = Ledger()
        self.visits, self.uptime = Visits(self._ledger), Uptime(self._ledger)
        self._saved_at: float | None = None

    def see(self, child: Child | None, now: float, seconds: float, clock: float) -> None:
        """The last `seconds`. Lengths come from the steady `now`, and dates and hours from `clock`."""
        moment = datetime.fromtimestamp(clock)
        if self._saved_at is None:
            self.uptime.resume(clock)
        beat = None
        if child and child.beat.state != "starting" and child.silent_seconds <= STALE_SECONDS:
            beat = child.beat
        are_hours_new = False
        if child and child.hours and child.hours is not self.uptime.hours:
            self.uptime.hours, are_hours_new = child.hours, True
        self.uptime.see(beat, seconds, moment)
        players, preset = 0, ""
        if beat and beat.state in ("showing", "changing") and not beat.opens:  # "unlocked" is the staff
            players, preset = beat.players, beat.preset or ""
            self._ledger.presets.add((moment.date().isoformat(), preset), {"seconds_shown": seconds})
        self.visits.see(players, preset, now, seconds, moment)
        if self._saved_at is None or now - self._saved_at >= SAVE_SECONDS or are_hours_new:
            self._saved_at = now
            self.uptime.leave_note(clock)  # first, so that no power cut is ever counted twice
            self._ledger.save()

    def close(self) -> None:
        if self._saved_at is not None:
            self.uptime.leave_note(None)
            self._ledger.save()
