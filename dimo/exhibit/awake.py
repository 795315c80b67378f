"""Keeps the machine and its screen from sleeping."""

import logging
import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wakepy import keep

NUDGE_SECONDS = 30.0
REMEDY = "Turn off screen blanking, the screen lock and suspend in the system's power settings."


@contextmanager
def staying_awake() -> Iterator[str | None]:
    """Gives the name of the means that worked, if any did."""
    logging.getLogger("wakepy").setLevel(logging.ERROR)
    with keep.presenting(on_fail="pass") as mode:
        if mode.active:
            yield str(mode.active_method)
            return
    if not _nudge_x11():
        yield None
        return
    done = threading.Event()

    def keep_nudging() -> None:
        while not done.wait(NUDGE_SECONDS):
            _nudge_x11()

    threading.Thread(target=keep_nudging, name="dimo-awake", daemon=True).start()
    try:
        yield "xset"
    finally:
        done.set()


def _nudge_x11() -> bool:
    """A bare X server has no desktop to ask, but its idle timer can be set back. No setting changes."""
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY") and shutil.which("xset"):
        with suppress(OSError, subprocess.SubprocessError):
            return subprocess.run(["xset", "s", "reset"], capture_output=True, timeout=5).returncode == 0
    return False
