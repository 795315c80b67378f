"""The supervisor's hold on one drawing process."""

import json
import logging
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import IO, Any

import psutil

from dimo.exhibit.hours import Hours
from dimo.exhibit.messages import Beat, Orders
from dimo.exhibit.repeats import Repeats

COMMAND = (sys.executable, "-P", "-X", "faulthandler", "-m", "dimo.exhibit.drawing")
LONGEST_LINE = 1 << 20

log = logging.getLogger(__name__)


class Child:
    def __init__(self, orders: Orders, command: Sequence[str] = COMMAND) -> None:
        self.beat = Beat()
        self.hours: Hours | None = None
        self.silent_seconds = 0.0  # the supervisor adds to it, and each beat clears it
        self.has_drawn = False
        self.has_quit = False  # at the user's wish
        self.refusal: str | None = None  # why it would not start
        self.failure: str | None = None  # why it could not go on
        self.news: dict[str, Any] = {}  # for the staff's page: the latest of each kind
        # In a group of its own, so that Ctrl+C and the closing of the console reach the supervisor alone.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **apart)
        # Two pipes, so that a driver's words never land in the middle of a message.
        self._listeners = [
            threading.Thread(target=self._listen, args=(output,), name="dimo-listener", daemon=True)
            for output in (self._process.stdout, self._process.stderr)
        ]
        for listener in self._listeners:
            listener.start()
        assert self._process.stdin
        self._input = self._process.stdin
        self.send(asdict(orders))

    def send(self, message: object) -> None:
        with suppress(OSError):
            self._input.write(json.dumps(message).encode() + b"\n")
            self._input.flush()

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    @property
    def is_frozen(self) -> bool:
        with suppress(psutil.Error):
            return psutil.Process(self.beat.pid or self._process.pid).status() == psutil.STATUS_STOPPED
        return False

    def end(self, grace_seconds: float = 0.0) -> None:
        """Asks it to close, then kills it and whatever it started."""
        family = []
        if self.exit_status is None:
            with suppress(psutil.Error):
                family = psutil.Process(self._process.pid).children(recursive=True)
        with suppress(OSError):
            self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if self.is_frozen else grace_seconds)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self._process.kill()
        with suppress(subprocess.TimeoutExpired):  # a process inside a hung driver may outlast even that
            self._process.wait(3)
        for listener in self._listeners:
            listener.join(0.5)

    def _listen(self, output: IO[bytes]) -> None:
        repeats = Repeats()
        with output:
            while line := output.readline(LONGEST_LINE):
                try:
                    self._hear(json.loads(line))
                except (ValueError, TypeError):  # a traceback, or a driver's own words
                    if not line.startswith(b'{"news"'):  # cut short by a kill. No picture goes in the log
                        repeats.hear(line)
        repeats.sum_up()

    def _hear(self, message: object) -> None:
        match message:
            case {"beat": dict(beat)}:
                self.beat, self.silent_seconds = Beat(**beat), 0.0
                self.has_drawn = self.has_drawn or self.beat.state != "starting"
            case {"hours": dict(days)}:
                self.hours = Hours(days)
            case {"log": [int(level), str(text)]}:
                log.log(level, "%s", text)
            case {"news": dict(news)}:
                self.news.update(news)
            case {"refusal": str(text)}:
                self.refusal = text
            case {"failure": str(text)}:
                self.failure = text
            case {"quit": True}:
                self.has_quit = True
            case _:
                raise ValueError(message)
