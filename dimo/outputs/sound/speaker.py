"""The output that plays the piece aloud. It never waits for the speaker."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Full, Queue
from typing import IO, Any

from dimo.outputs.sound import Cue
from dimo.outputs.sound.composer import Composer
from dimo.show import Show

COMMAND = (sys.executable, "-P", "-m", "dimo.outputs.sound.playback")
RESTART_SECONDS = 2.0
BACKLOG = 8  # cues; a note that would be later than that is better lost


class Speaker:
    def __init__(self, show: Show, name: str | None = None, volume: float = 1.0) -> None:
        self._name, self._volume = name, volume
        self.share = 1.0  # of that volume
        self._playing_on = self.fault = ""
        self._composer = Composer(show)
        self._cues = Queue[Cue | None](BACKLOG)
        self._input: IO[bytes] | None = None  # of a playback process that is ready
        self._closing = threading.Event()
        threading.Thread(target=self._send, name="dimo-cues", daemon=True).start()
        threading.Thread(target=self._keep, name="dimo-speaker", daemon=True).start()

    @property
    def status(self) -> str:
        return self.fault or self._playing_on or "opening"

    def present(self, show: Show) -> None:
        if cue := self._composer.cue():
            with suppress(Full):
                self._cues.put_nowait(cue._replace(volume=self.share))

    def close(self) -> None:
        """The sound fades out by itself."""
        self._closing.set()
        self._composer.close()
        with suppress(Full):
            self._cues.put_nowait(None)

    def _send(self) -> None:
        coming: list[tuple[int, str]] = []  # kept until there is a process to hear of it
        while (cue := self._cues.get()) and not self._closing.is_set():
            coming = cue.coming or coming
            if pipe := self._input:
                _write(pipe, cue._replace(coming=coming))
                coming = []
        if pipe := self._input:
            pipe.close()

    def _keep(self) -> None:
        while not self._closing.is_set():
            with suppress(OSError):
                self._follow()
            self.fault = self.fault or "The sound's process ended, and is being started again."
            self._closing.wait(RESTART_SECONDS)

    def _follow(self) -> None:
        """Runs one playback process to its end."""
        # Apart, so that Ctrl+C does not cut it off, and Linux gives it a share of the CPU of its own.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        # ALSA writes a screenful about every card that is not there.
        with subprocess.Popen(
            COMMAND, stderr=subprocess.DEVNULL, env=environment, **pipes, **apart
        ) as process:
            assert process.stdin and process.stdout
            _write(process.stdin, [self._name, self._volume])
            for line in process.stdout:
                self._input = process.stdin
                if self._closing.is_set():
                    break
                speaker, fault = json.loads(line)
                if speaker or fault:
                    self._playing_on, self.fault = speaker, fault
                if speaker and (self._name or "").isdecimal():  # which may be another's after it is unplugged
                    self._name = speaker
        self._input = None


def _write(pipe: IO[bytes], message: object) -> None:
    with suppress(OSError, ValueError):  # the process has ended
        pipe.write(json.dumps(message).encode() + b"\n")
