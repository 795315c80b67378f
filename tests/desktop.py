"""A real X server and window manager for the tests that drive dimo's window."""

import os
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from PIL import ImageGrab

DIMO = [sys.executable, "-m", "dimo"]
SCREEN = (800, 600)


def wait_for(check, seconds=60):
    """Polls until `check` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, size=SCREEN):
        if sys.platform != "linux":
            pytest.skip("the window is driven through Xvfb and xdotool")
        self._programs = []
        self._server = subprocess.Popen(
            [*self._server_command(size), "-displayfd", "1", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.display = f":{int(self._server.stdout.readline())}"
        self._manager = subprocess.Popen(
            ["openbox"], env=self.env(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        wait_for(lambda: self.xdotool("get_num_desktops"))

    def _server_command(self, size):
        return "Xvfb", "-screen", "0", f"{size[0]}x{size[1]}x24"

    def env(self):
        return {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"} | {
            "DISPLAY": self.display
        }

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.env(), capture_output=True, text=True)
        return done.stdout.strip()

    def open(self, *command):
        """Starts another program, which ends with the test."""
        self._programs.append(subprocess.Popen(command, env=self.env(), stderr=subprocess.DEVNULL))
        return self._programs[-1]

    def start(self, *words, **options):
        """Starts `dimo WORDS` and returns its process once its window has the keyboard."""
        program = subprocess.Popen([*DIMO, *map(str, words)], env=self.env(), text=True, **options)
        self._programs.append(program)
        wait_for(
            lambda: (
                program.poll() is not None
                or self.xdotool("getwindowfocus", "getwindowname").startswith("dimo")
            )
        )
        return program

    def window_box(self):
        """Left, top, right and bottom of the active window's contents."""
        window = self.xdotool("getactivewindow")
        text = subprocess.run(
            ["xwininfo", "-id", window], env=self.env(), capture_output=True, text=True
        ).stdout
        facts = dict(line.strip().split(":", 1) for line in text.splitlines() if ":" in line)
        left, top = int(facts["Absolute upper-left X"]), int(facts["Absolute upper-left Y"])
        return left, top, left + int(facts["Width"]), top + int(facts["Height"])

    def point_at(self, across, down):
        """Moves the pointer to these shares of the window's width and height."""
        left, top, right, bottom = self.window_box()
        self.xdotool("mousemove", int(left + across * (right - left)), int(top + down * (bottom - top)))

    def screenshot(self, whole_screen=False):
        return np.asarray(ImageGrab.grab(None if whole_screen else self.window_box(), xdisplay=self.display))

    def end_programs(self):
        for program in self._programs:
            if program.poll() is None:
                for process in [psutil.Process(program.pid), *psutil.Process(program.pid).children(True)]:
                    process.kill()
            program.communicate()
        if self._programs:
            wait_for(lambda: not self.xdotool("search", "--name", "^dimo"))
        self._programs.clear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end_programs()
        for process in (self._manager, self._server):
            process.terminate()
            process.communicate()
