"""Keeps a drawing process alive, and the records of the exhibit."""

import json
import logging
import math
import os
import signal
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from dimo.errors import DimoError
from dimo.exhibit import records
from dimo.exhibit.awake import REMEDY, staying_awake
from dimo.exhibit.child import COMMAND, Child
from dimo.exhibit.guard_tally import GuardTally
from dimo.exhibit.messages import Beat, Orders
from dimo.exhibit.recorder import Recorder
from dimo.exhibit.remote.desk import Desk
from dimo.exhibit.remote.opening import opened_remote
from dimo.system.ending import on_ending
from dimo.system.storage import home

TICK_SECONDS = 0.1
HANG_SECONDS = 10.0
BUSY_SECONDS = 60.0  # for a start or a change of scene, which may compile shaders
FROZEN_SECONDS = 2.0  # for a process that the system says is stopped
CLOSING_SECONDS = 4.0
FIRST_PAUSE, SHOWN_PAUSE, LONGEST_PAUSE = 0.1, 0.8, 30.0
SOUND_SECONDS = 30.0  # a process that lasted this long starts the back-off afresh
STRIKES, STRIKE_SECONDS = 3, 3600.0
STATUS_SECONDS, REPORT_SECONDS = 2.0, 3600.0
# The exit statuses after a kill. On Windows the killer chooses: Task Manager 1, Python the signal's number,
# PowerShell all ones, and the console its own.
KILLED = (1, 2, 9, 15, 0xFFFFFFFF, 0xC000013A) if sys.platform == "win32" else (-1, -2, -9, -15)

log = logging.getLogger(__name__)


def run_exhibit(orders: Orders, seconds: float | None = None) -> None:
    with records.sole_exhibit(), records.logging_to_file() as file, staying_awake() as means:
        supervisor = Supervisor(orders, file)
        log.info("The exhibit starts.")
        if not file.path or not file.path.is_relative_to(home()):
            log.warning("%s is full or read-only, so nothing can be kept there. Log: %s", home(), file.path)
        supervisor.is_kept_awake = bool(means)
        with on_ending(lambda _: supervisor.stop()), opened_remote(orders) as supervisor.desk:
            supervisor.run(seconds)
        log.info("The exhibit has ended.")


class Strikes:
    """How long to wait before the next start, and which presets to leave out of it."""

    def __init__(self) -> None:
        self._pause = 0.0
        self._strikes: dict[str, list[tuple[float, bool]]] = {}

    def note(self, entry: str | None, now: float, *, lasted: float, has_drawn: bool, is_own: bool) -> float:
        """Returns the pause. A process that can still draw is never kept from the screen for long."""
        if entry:
            self._strikes[entry] = [*self._strikes.get(entry, [])[1 - STRIKES :], (now, is_own)]
        self._pause = (
            FIRST_PAUSE if lasted > SOUND_SECONDS and has_drawn else max(2 * self._pause, FIRST_PAUSE)
        )
        self._pause = min(self._pause, SHOWN_PAUSE if has_drawn else LONGEST_PAUSE)
        return self._pause

    def forgive(self, entry: str | None) -> None:
        self._strikes.pop(entry or "", None)

    def skipped(self, now: float) -> dict[str, bool]:
        return {
            entry: all(is_own for _, is_own in strikes)
            for entry, strikes in self._strikes.items()
            if len(strikes) == STRIKES and now - strikes[-1][0] < STRIKE_SECONDS
        }


class Supervisor:
    def __init__(self, orders: Orders, file: records.Log, command: Sequence[str] = COMMAND) -> None:
        self.restarts = 0
        self.is_kept_awake = True
        self.desk: Desk | None = None  # between it and the staff's page
        self._orders, self._file, self._command = orders, file, command
        self._strikes, self._recorder, self._tally = Strikes(), Recorder(), GuardTally()
        self._child: Child | None = None
        self._is_stopping = False
        self._first_picture = math.inf
        self._began = self._now = self._next_start = self._child_began = time.monotonic()
        self._due = {"report": self._now + REPORT_SECONDS}
        self._last_fault: str | None = None
        self._headline: object = None

    def stop(self) -> None:
        self._is_stopping = True

    def send(self, command: str, *arguments: object) -> bool:
        """One of `dimo.control.commands`, by name. False while there is no drawing process to take it."""
        if child := self._child:
            child.send([command, *arguments])
        return bool(child)

    def run(self, seconds: float | None = None) -> None:
        """`seconds` count from the first picture."""
        try:
            while not self._is_stopping and not records.is_asked_to_stop():
                before, self._now = self._now, time.monotonic()
                # Time in which this process was itself asleep or held up is no sign of a hang.
                self._tick(min(self._now - before, 1.0))
                if seconds and self._now - self._first_picture >= seconds:
                    break
                if seconds and self._first_picture == math.inf and self.restarts >= 2 * STRIKES:
                    raise DimoError(f"The show would not start: {self._last_fault} See {self._file.path}.")
                time.sleep(TICK_SECONDS)
        finally:
            self._recorder.close()  # first, since Windows gives a closed console only five seconds
            self._tally.report()
            if self._child:
                self._child.end(CLOSING_SECONDS)

    def _tick(self, elapsed: float) -> None:
        if self.desk:
            self._serve_staff(self.desk)
        if self._child:
            self._tally.see(self._child.beat)
            self._watch(self._child, elapsed)
        elif self._now >= self._next_start:
            self._start()
        beat = self._child.beat if self._child else Beat()
        self._recorder.see(self._child, self._now, elapsed, time.time())
        if self._is_due("report", REPORT_SECONDS):
            summary = beat.state.title(), beat.preset, beat.fps, beat.count, beat.camera
            log.info("%s: %s, %.0f fps, %d particles. Camera: %s", *summary)
            self._tally.report()
        headline: tuple = (beat.state, beat.pid, beat.preset, beat.count, bool(beat.players), self.restarts)
        headline = (*headline, self.desk and self.desk.status())
        if self._is_due("status", STATUS_SECONDS) or headline != self._headline:
            self._headline = headline
            self._write_status(beat)

    def _serve_staff(self, desk: Desk) -> None:
        desk.attend(self._child, list(self._strikes.skipped(self._now)), self.restarts)
        if desk.is_asked_to_restart:
            if self._child:
                self._child.end(CLOSING_SECONDS)
            self._child, self._next_start = None, self._now
            self.restarts += 1
            desk.note_restart()
        self._orders.wishes = desk.wishes.as_json()

    def _start(self) -> None:
        self._child_began = self._now
        try:
            self._child = Child(replace(self._orders, skip=self._strikes.skipped(self._now)), self._command)
        except OSError as error:
            self._note_fault(f"The drawing process cannot be started: {error}.", None, False, False)

    def _watch(self, child: Child, elapsed: float) -> None:
        child.silent_seconds += elapsed
        beat, status = child.beat, child.exit_status
        if child.has_drawn and self._first_picture == math.inf:
            self._first_picture, self._orders.is_strict = self._now, False
            if not self.is_kept_awake:  # said only now, so that a start that is refused says one thing
                log.warning("dimo cannot keep this screen awake. %s", REMEDY)
        if beat.entry and beat.entry != self._orders.resume:
            if self._orders.resume not in self._strikes.skipped(self._now):
                self._strikes.forgive(self._orders.resume)  # it has played to its end
            self._orders.resume = beat.entry
        if status is not None:
            # A kill comes from outside, or from a want of memory: it is no proof against the preset.
            fault, is_own = f"The drawing process ended with {_status_name(status)}.", status not in KILLED
        elif child.silent_seconds > FROZEN_SECONDS and child.is_frozen:
            fault, is_own = "The drawing process was stopped.", False
        elif child.silent_seconds > (
            BUSY_SECONDS if beat.state in ("starting", "changing") else HANG_SECONDS
        ):
            fault, is_own = f"The drawing process hung for {child.silent_seconds:.0f} s.", True
        else:
            return
        child.end()
        self._child = None
        if child.has_quit:
            self.stop()
        elif child.refusal and self._orders.is_strict and not child.has_drawn:
            raise DimoError(child.refusal)
        else:
            self._note_fault(
                child.refusal or child.failure or fault,
                None if child.refusal else beat.entry,
                child.has_drawn,
                is_own,
            )

    def _note_fault(self, fault: str, entry: str | None, has_drawn: bool, is_own: bool) -> None:
        self._recorder.uptime.note_crash()
        lasted = self._now - self._child_began
        pause = self._strikes.note(entry, self._now, lasted=lasted, has_drawn=has_drawn, is_own=is_own)
        self.restarts += 1
        self._next_start, self._last_fault = self._now + pause, fault
        if self.desk:
            self.desk.note_restart(fault)
        log.warning("%s. Starting again in %.1f s.", fault.rstrip("."), pause)
        if entry and entry in self._strikes.skipped(self._now):
            log.warning(
                "%s keeps failing, and is left out for an hour if another can play.", Path(entry).stem
            )

    def _is_due(self, task: str, every: float) -> bool:
        if is_due := self._now >= self._due.get(task, 0):
            self._due[task] = self._now + every
        return is_due

    def _write_status(self, beat: Beat) -> None:
        status = asdict(beat) | {
            "calmed_times": self._tally.times,
            "calmed_seconds": round(self._tally.seconds, 1),
            "restarts": self.restarts,
            "supervisor_pid": os.getpid(),
            "uptime": round(self._now - self._began),
            "last_fault": self._last_fault,
            "skipped": [Path(entry).stem for entry in self._strikes.skipped(self._now)],
            "log": self._file.path and str(self._file.path),
            "unsaved_visits": self._recorder.visits.unsaved,
            "time": time.time(),
        }
        if self.desk:
            status |= self.desk.status()
        if self._child and self._child.silent_seconds > FROZEN_SECONDS:
            status["fps"] = 0.0
        records.write_note("status.json", json.dumps(status))


def _status_name(status: int) -> str:
    return signal.Signals(-status).name if -status in set(signal.Signals) else f"status {status}"
