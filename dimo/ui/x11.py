"""Asks an X11 window manager for what GLFW cannot, in the messages of freedesktop.org's EWMH."""

import ctypes
import struct
from ctypes import c_long, c_ulong, c_void_p

CLIENT_MESSAGE, TO_THE_MANAGER = 33, 1 << 19 | 1 << 20
ALL_WORKSPACES = 0xFFFFFFFF
FOR_THE_USER = 2  # managers turn down a program that asks for the keyboard on its own account


def show_everywhere(display_address: int, window: int) -> None:
    _ask(display_address, window, b"_NET_WM_DESKTOP", ALL_WORKSPACES, FOR_THE_USER)


def bring_forward(display_address: int, window: int) -> None:
    """On whichever workspace is showing."""
    show_everywhere(display_address, window)
    _ask(display_address, window, b"_NET_ACTIVE_WINDOW", FOR_THE_USER, 0)


def _ask(display_address: int, window: int, name: bytes, *values: int) -> None:
    xlib, display = ctypes.CDLL("libX11.so.6"), c_void_p(display_address)
    xlib.XInternAtom.restype = xlib.XDefaultRootWindow.restype = c_ulong
    root = c_ulong(xlib.XDefaultRootWindow(display))
    atom = xlib.XInternAtom(display, name, False)
    message = struct.pack("iLiPLLi2L", CLIENT_MESSAGE, 0, True, 0, window, atom, 32, *values)
    event = ctypes.create_string_buffer(message, 24 * ctypes.sizeof(c_long))
    xlib.XSendEvent(display, root, False, c_long(TO_THE_MANAGER), event)
    xlib.XFlush(display)
