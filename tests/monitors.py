"""Desktops with several monitors, in a row, that can be unplugged: on X11, and on Wayland."""

import io
import os
import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.desktop import DIMO, Desktop, wait_for

XORG = Path("/usr/lib/xorg/Xorg")
XORG_CONFIG = """
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 65536
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
EndSection
"""


class X11Monitors(Desktop):
    """Xvfb has only one monitor, so this is Xorg with its dummy driver."""

    def __init__(self, count, size):
        if not XORG.with_name("modules").joinpath("drivers/dummy_drv.so").exists():
            pytest.skip("Xorg's dummy driver is not installed")
        self._folder, self.size, self._plugged = tempfile.TemporaryDirectory(), size, []
        super().__init__()
        self.names = [f"DUMMY{number}" for number in range(count)]
        width, height = size
        timings = (width, width + 1, width + 2, width + 4, height, height + 1, height + 2, height + 4)
        self._xrandr("--newmode", "small", 60e-6 * (width + 4) * (height + 4), *timings)
        for number, name in enumerate(self.names):
            self._xrandr("--addmode", name, "small")
            self.plug(number, True)
        self._xrandr("--output", self.names[0], "--primary")

    def _server_command(self, _):
        (config := Path(self._folder.name, "xorg.conf")).write_text(XORG_CONFIG)
        return XORG, "-config", config, "-logfile", config.with_name("log"), "-sharevts", "-novtswitch"

    def _xrandr(self, *words):
        subprocess.run(["xrandr", *map(str, words)], env=self.env(), check=True, stdout=subprocess.DEVNULL)

    def plug(self, number, is_in):
        """The others close up, as on a real desktop."""
        self._plugged = sorted({*self._plugged, number} if is_in else {*self._plugged} - {number})
        words = [] if is_in else ["--output", self.names[number], "--off"]
        for each in self._plugged:
            words += "--output", self.names[each], "--mode", "small", "--pos", f"{self._left_of(each)}x0"
        self._xrandr(*words)
        self._xrandr("--query")  # only a probe finds that it is connected

    def point_on(self, number, x, y):
        self.xdotool("mousemove", self._left_of(number) + x, y)

    def shown_on(self, number):
        left = self._left_of(number)
        return self.screenshot(whole_screen=True)[:, left : left + self.size[0]]

    def _left_of(self, number):
        return self._plugged.index(number) * self.size[0]

    def __exit__(self, *_):
        super().__exit__()
        self._folder.cleanup()


class SwayMonitors(Desktop):
    """Sway's monitors are windows on a virtual X11 screen, so xdotool is its keyboard and mouse."""

    def __init__(self, count, size):
        if not (shutil.which("sway") and shutil.which("grim")):
            pytest.skip("Sway or grim is not installed")
        self._folder, self.size, self._wayland = tempfile.TemporaryDirectory(), size, {}
        super().__init__((count * size[0] + 100, size[1] + 100))
        self.names = [f"X11-{number + 1}" for number in range(count)]
        folder = Path(self._folder.name)
        places = (f"output {name} position {n * size[0]} 0" for n, name in enumerate(self.names))
        (folder / "config").write_text("\n".join(["xwayland disable", *places, ""]))
        wayland = {"XDG_RUNTIME_DIR": str(folder), "SWAYSOCK": f"{folder}/orders"}
        env = self.env() | wayland | {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"}
        user = {} if os.getuid() else {"user": 65534, "group": 65534}  # Sway will not run as root
        os.chown(folder, user.get("user", -1), -1)
        self._sway = subprocess.Popen(
            ["sway", "-c", folder / "config"],
            env=env | {"WLR_X11_OUTPUTS": str(count)},
            stderr=subprocess.DEVNULL,
            **user,
        )
        socket = wait_for(lambda: next(folder.glob("wayland-?"), None), 10)
        self._wayland = wayland | {"WAYLAND_DISPLAY": socket.name}
        self._windows = {}
        for number in range(count):
            self._take_window(number)

    def _take_window(self, number):
        self._windows[number] = window = wait_for(partial(self._window_of, self.names[number]), 10)[1]
        self.xdotool("windowsize", window, *self.size, "windowmove", window, number * (self.size[0] + 9), 0)
        wait_for(lambda: self.shown_on(number).shape[1::-1] == self.size, 10)

    def _window_of(self, name):
        tree = subprocess.run(["xwininfo", "-root", "-tree"], env=self.env(), capture_output=True, text=True)
        return re.search(rf'(0x\w+) "wlroots - {name}"', tree.stdout)

    def _client_env(self):
        env = self.env() | self._wayland
        return {name: env[name] for name in env.keys() - {"DISPLAY", "PYGLFW_LIBRARY_VARIANT"}}

    def _ask(self, *words):
        return subprocess.run(words, env=self._client_env(), capture_output=True, timeout=20).stdout

    def start(self, *words, **options):
        program = subprocess.Popen([*DIMO, *map(str, words)], env=self._client_env(), text=True, **options)
        self._programs.append(program)
        wait_for(lambda: program.poll() is not None or b'"dimo"' in self._ask("swaymsg", "-t", "get_tree"))
        return program

    def plug(self, number, is_in):
        """It comes back under another name."""
        if is_in:
            self._ask("swaymsg", "create_output")
            self.names[number] = f"X11-{len(self.names) + 1}"
            self._take_window(number)
        else:
            self.xdotool("windowactivate", "--sync", self._windows[number], "key", "alt+F4")

    def point_on(self, number, x, y):
        self.xdotool("mousemove", "--window", self._windows[number], x, y)

    def shown_on(self, number):
        picture = self._ask("grim", "-t", "ppm", "-o", self.names[number], "-")
        return np.asarray(Image.open(io.BytesIO(picture))) if picture else np.zeros((1, 1, 3), np.uint8)

    def __exit__(self, *_):
        self.end_programs()
        self._sway.kill()
        self._sway.wait()
        super().__exit__()
        self._folder.cleanup()
