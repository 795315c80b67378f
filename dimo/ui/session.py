"""Chooses between X11 and Wayland. glfw picks its library as it is imported, so this comes first."""

import os
import socket
import struct
from contextlib import suppress
from ctypes.util import find_library
from pathlib import Path

NO_SEAT = (
    "This Wayland compositor has no keyboard or mouse, and GLFW 3.4.0 crashes without one. "
    "Plug one in, turn on Xwayland, or install another GLFW (on Debian 12, libglfw3-wayland)."
)


def choose_library() -> None:
    """Left alone, glfw goes by XDG_SESSION_TYPE, which kiosks and remote logins leave wrong."""
    environ = os.environ
    if not environ.get("WAYLAND_DISPLAY") or (environ.get("DISPLAY") and lacks_seat()):
        environ.setdefault("PYGLFW_LIBRARY_VARIANT", "x11")
    elif not environ.get("DISPLAY"):
        environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland")
        if lacks_seat() and (installed := find_library("glfw")):
            environ.setdefault("PYGLFW_LIBRARY", installed)


def lacks_seat() -> bool:
    """Whether there is a Wayland compositor, and it lists no input devices."""
    if not (name := os.environ.get("WAYLAND_DISPLAY")):
        return False
    with suppress(OSError), socket.socket(socket.AF_UNIX) as compositor:
        compositor.settimeout(2)
        compositor.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", "/"), name)))
        # wl_display.get_registry as object 2, then wl_display.sync as object 3, whose answer ends the list.
        compositor.sendall(struct.pack("6I", 1, 12 << 16 | 1, 2, 1, 12 << 16, 3))
        answer = b""
        while struct.pack("2I", 3, 12 << 16) not in answer and (more := compositor.recv(4096)):
            answer += more
        return b"wl_seat\0" not in answer
    return False
