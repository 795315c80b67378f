"""The operating system's window: its size, its monitor, and its events."""

import ctypes
import math
import os
import sys
import time
import warnings
from typing import Any

from dimo.ui import session

session.choose_library()

# ruff: noqa: E402
import glfw
import moderngl
from moderngl_window.context.glfw import Window as GlfwWindow

from dimo.errors import DimoError
from dimo.gpu.context import no_opengl
from dimo.ui.events import Button, Event, KeyPress, Typed, Wheel

KEY_NAMES = {
    getattr(glfw, name): name.removeprefix("KEY_").removeprefix("KP_").lower()
    for name in dir(glfw)
    if name.startswith("KEY_") and name != "KEY_LAST"
}
MODIFIERS = {"ctrl+": glfw.MOD_CONTROL, "alt+": glfw.MOD_ALT, "shift+": glfw.MOD_SHIFT}
MODIFIER_KEYS = {
    glfw.KEY_LEFT_CONTROL: glfw.MOD_CONTROL,
    glfw.KEY_RIGHT_CONTROL: glfw.MOD_CONTROL,
    glfw.KEY_LEFT_ALT: glfw.MOD_ALT,
    glfw.KEY_RIGHT_ALT: glfw.MOD_ALT,
    glfw.KEY_LEFT_SHIFT: glfw.MOD_SHIFT,
    glfw.KEY_RIGHT_SHIFT: glfw.MOD_SHIFT,
}
SMALLEST = (480, 320)  # that the window can be dragged to, so that the panel fits
BUTTONS = ("left", "right", "middle")
USUAL_RATE = 60  # for a monitor that does not say


class WindowError(DimoError):
    """No look could be shown here."""


def start_glfw() -> None:
    warnings.filterwarnings("ignore", category=glfw.GLFWError)  # failures are checked where they matter
    if os.fsdecode(glfw.get_version_string()).startswith("3.4.0 Wayland") and session.lacks_seat():
        raise WindowError(session.NO_SEAT)
    if not glfw.init():
        raise WindowError(
            "There is no display to open a window on. Run dimo from a desktop, "
            "or make a picture without one: dimo render --out swarm.png"
        )


def monitor_names() -> list[str]:
    return [
        os.fsencode(glfw.get_monitor_name(monitor)).decode(errors="replace")
        for monitor in glfw.get_monitors()
    ]


def describe_monitors() -> list[str]:
    modes = (glfw.get_video_mode(monitor) for monitor in glfw.get_monitors())
    return [
        f"{name}, {mode.size.width}x{mode.size.height} at {mode.refresh_rate or USUAL_RATE} Hz"
        for name, mode in zip(monitor_names(), modes, strict=False)
    ]


def screen_size(wanted: str | None) -> tuple[int, int]:
    """Of the monitor that fullscreen would go to."""
    monitor = find_monitor(wanted) or find_monitor(None)
    mode = monitor and glfw.get_video_mode(monitor)
    return (mode.size.width, mode.size.height) if mode and min(mode.size) > 0 else (1280, 720)


def find_monitor(wanted: str | None) -> Any:
    """By number, from 0, or by part of its name. None if it is not connected."""
    if wanted is None:
        return glfw.get_primary_monitor() or None
    names = [name.lower() for name in monitor_names()]
    if wanted.isdigit():
        matches = [number for number in range(len(names)) if str(number) == wanted]
    else:  # the shortest, so that DP-1 is not taken for eDP-1
        matches = [names.index(name) for name in sorted(names, key=len) if wanted.lower() in name]
    return glfw.get_monitors()[matches[0]] if matches else None


class Window:
    def __init__(self, size: tuple[int, int], monitor: str | None = None, *, is_visible: bool = True) -> None:
        start_glfw()
        self.monitor = monitor  # where fullscreen goes; the primary one if this is not connected
        glfw.window_hint(glfw.AUTO_ICONIFY, False)
        try:
            # Never fullscreen at first: that aborts the process where OpenGL is too old.
            self._window = GlfwWindow(
                title="dimo", size=size, gl_version=(4, 3), resizable=True, vsync=True, visible=is_visible
            )
        except ValueError as error:
            raise WindowError(no_opengl(error)) from None
        self.handle = self._window._window
        least_width, least_height = map(min, size, SMALLEST)
        glfw.set_window_size_limits(self.handle, least_width, least_height, glfw.DONT_CARE, glfw.DONT_CARE)
        self.ctx: moderngl.Context = self._window.ctx
        self.modifiers = ""
        self._is_kiosk = False
        self._held_screen: object = None
        self._rate, self._rate_read_at = USUAL_RATE, -math.inf
        self._events: list[Event] = []
        self._windowed_box = (*glfw.get_window_pos(self.handle), *size)
        # Asking for these costs trips to the display server, so they are read again only when they change.
        self.size = size  # in pixels; 0 by 0 while minimised
        self.pointer: tuple[float, float] | None = None  # in pixels from the top left, or None if elsewhere
        self._drawn_size: tuple[int, int] | None = None
        self._measure()
        glfw.set_framebuffer_size_callback(self.handle, self._measure)
        glfw.set_window_size_callback(self.handle, self._measure)
        glfw.set_cursor_enter_callback(self.handle, self._measure)
        glfw.set_cursor_pos_callback(self.handle, self._on_pointer)
        glfw.set_key_callback(self.handle, self._on_key)
        glfw.set_char_callback(self.handle, lambda _, code: self._events.append(Typed(chr(code))))
        glfw.set_mouse_button_callback(self.handle, self._on_button)
        glfw.set_scroll_callback(self.handle, lambda _, x, y: self._events.append(Wheel(y, self.modifiers)))

    def events(self) -> list[Event]:
        glfw.poll_events()
        events, self._events = self._events, []
        return events

    @property
    def refresh_rate(self) -> float:
        if time.monotonic() - self._rate_read_at > 1:  # asking costs a trip to the display server
            monitor = glfw.get_window_monitor(self.handle) or find_monitor(self.monitor) or find_monitor(None)
            mode = monitor and glfw.get_video_mode(monitor)
            self._rate, self._rate_read_at = (mode and mode.refresh_rate) or USUAL_RATE, time.monotonic()
        return self._rate

    @property
    def fullscreen(self) -> bool:
        return bool(glfw.get_window_monitor(self.handle))

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        monitor = find_monitor(self.monitor) or find_monitor(None)
        self._held_screen = self._screen()
        if wanted and monitor and (mode := glfw.get_video_mode(monitor)):
            if not self.fullscreen:
                self._windowed_box = (*glfw.get_window_pos(self.handle), *glfw.get_window_size(self.handle))
            glfw.set_window_monitor(self.handle, monitor, 0, 0, *mode.size, mode.refresh_rate)
        elif self.fullscreen:
            no_monitor: Any = None
            glfw.set_window_monitor(self.handle, no_monitor, *self._windowed_box, glfw.DONT_CARE)
        if sys.platform == "win32":  # which forgets vsync when the mode changes
            glfw.swap_interval(1)

    def keep_fullscreen(self) -> None:
        """Takes the monitor again if it has come back or changed, or the window has been put away."""
        if glfw.get_window_attrib(self.handle, glfw.ICONIFIED):
            glfw.restore_window(self.handle)
        if not self.fullscreen or self._screen() != self._held_screen:
            self.fullscreen = False  # or a window manager keeps the old size
            self.fullscreen = True

    def _screen(self) -> object:
        """Changes whenever the monitor for fullscreen does."""
        monitor = find_monitor(self.monitor) or find_monitor(None)
        return monitor and (
            ctypes.addressof(monitor.contents),
            glfw.get_monitor_pos(monitor),
            glfw.get_video_mode(monitor),
        )

    @property
    def is_kiosk(self) -> bool:
        """While True there is no cursor, and Alt+F4 does not close the window."""
        return self._is_kiosk

    @is_kiosk.setter
    def is_kiosk(self, wanted: bool) -> None:
        self._is_kiosk = wanted
        glfw.set_input_mode(self.handle, glfw.CURSOR, glfw.CURSOR_HIDDEN if wanted else glfw.CURSOR_NORMAL)

    @property
    def is_closing(self) -> bool:
        if self._is_kiosk:
            glfw.set_window_should_close(self.handle, False)
        return bool(self._window.is_closing)

    def framebuffer(self) -> moderngl.Framebuffer:
        screen = self.ctx.screen
        if self.size != self._drawn_size:  # moderngl does not see a resize
            self._drawn_size = self.size
            screen.viewport = screen.scissor = (0, 0, *self.size)
        return screen

    def swap(self) -> None:
        glfw.swap_buffers(self.handle)

    def close(self) -> None:
        self._window.destroy()

    def _measure(self, *_: object) -> None:
        self.size = glfw.get_framebuffer_size(self.handle)
        self._pixels_per_point = self.size[0] / max(glfw.get_window_size(self.handle)[0], 1)
        self.pointer = None
        if glfw.get_window_attrib(self.handle, glfw.HOVERED):
            self._on_pointer(None, *glfw.get_cursor_pos(self.handle))

    def _on_pointer(self, _: Any, x: float, y: float) -> None:
        x, y = x * self._pixels_per_point, y * self._pixels_per_point
        self.pointer = (x, y) if 0 <= x < self.size[0] and 0 <= y < self.size[1] else None

    def _on_key(self, _: Any, key: int, scancode: int, action: int, held: int) -> None:
        if bit := MODIFIER_KEYS.get(key):  # X11 reports what was held before the event
            self._note_modifiers(held & ~bit if action == glfw.RELEASE else held | bit)
        elif action != glfw.RELEASE:
            self._note_modifiers(held)
            # Letters follow the layout's labels. Digits and signs go by place, as some layouts shift them.
            label = glfw.get_key_name(key, scancode) or ""
            name = label if label.isascii() and label.isalpha() else KEY_NAMES.get(key, "")
            name = {"left_bracket": "[", "right_bracket": "]"}.get(name, name)
            self._events.append(KeyPress(self.modifiers + name, action == glfw.REPEAT))

    def _on_button(self, _: Any, button: int, action: int, held: int) -> None:
        self._note_modifiers(held)
        if button < len(BUTTONS):
            self._events.append(Button(BUTTONS[button], action == glfw.PRESS, self.modifiers))

    def _note_modifiers(self, held: int) -> None:
        self.modifiers = "".join(name for name, bit in MODIFIERS.items() if held & bit)
