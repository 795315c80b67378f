"""What moderngl-window lacks: monitors, focus, key labels and the clipboard. Only this file uses GLFW."""

import ctypes
import os
import sys
import warnings
from dataclasses import dataclass, field
from typing import Any

from dimo.ui import session, x11

session.choose_library()

# ruff: noqa: E402
import glfw
from moderngl_window.context.glfw import Window as GlfwWindow

from dimo.errors import DimoError

KEY_PLACES = {  # what each key is called on an American keyboard
    getattr(glfw, name): name.removeprefix("KEY_").lower()
    for name in dir(glfw)
    if name.startswith("KEY_") and name != "KEY_LAST"
}
USUAL_RATE = 60  # for a monitor that does not say
NULL: Any = None  # for no window or no monitor


class WindowError(DimoError):
    """No look could be shown here."""


@dataclass(frozen=True)
class Monitor:
    name: str
    corner: tuple[int, int]
    size: tuple[int, int]
    rate: int
    address: int = 0  # tells one that was unplugged and put back
    handle: Any = field(default=None, compare=False)


def start_glfw() -> None:
    warnings.filterwarnings("ignore", category=glfw.GLFWError)  # failures are checked where they matter
    if os.fsdecode(glfw.get_version_string()).startswith("3.4.0 Wayland") and session.lacks_seat():
        raise WindowError(session.NO_SEAT)
    if not glfw.init():
        raise WindowError(
            "There is no display to open a window on. Run dimo from a desktop, "
            "or make a picture without one: dimo render --out swarm.png"
        )


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY")) and "Wayland" in os.fsdecode(glfw.get_version_string())


def monitors() -> list[Monitor]:
    """The primary one is first."""
    return [
        Monitor(
            os.fsencode(glfw.get_monitor_name(handle)).decode(errors="replace"),
            glfw.get_monitor_pos(handle),
            (mode.size.width, mode.size.height),
            mode.refresh_rate or USUAL_RATE,
            ctypes.addressof(handle.contents),
            handle,
        )
        for handle in glfw.get_monitors()
        if (mode := glfw.get_video_mode(handle))
    ]


def key_label(key: int) -> str:
    """What a key types in the present layout, with nothing held."""
    return (glfw.get_key_name(key, 0) or "").lower()


def clipboard() -> str:
    return os.fsencode(glfw.get_clipboard_string(NULL) or "").decode(errors="replace")


class _AnyWindow:
    handle: Any

    @property
    def fills_a_monitor(self) -> bool:
        return bool(glfw.get_window_monitor(self.handle))

    @property
    def is_focused(self) -> bool:
        return bool(glfw.get_window_attrib(self.handle, glfw.FOCUSED))

    def make_current(self) -> None:
        glfw.make_context_current(self.handle)

    def restore(self) -> None:
        if glfw.get_window_attrib(self.handle, glfw.ICONIFIED):
            glfw.restore_window(self.handle)

    def fill(self, monitor: Monitor) -> None:
        """Some X11 window managers fill the monitor that the window is on, whichever is asked for."""
        if not is_wayland() and len(glfw.get_monitors()) > 1:
            (x, y), (width, height) = monitor.corner, monitor.size
            box = x + width // 8, y + height // 8, 3 * width // 4, 3 * height // 4
            glfw.set_window_monitor(self.handle, NULL, *box, glfw.DONT_CARE)
        glfw.set_window_monitor(self.handle, monitor.handle, 0, 0, *monitor.size, monitor.rate)


class DesktopWindow(GlfwWindow, _AnyWindow):
    def __init__(self, least_size: tuple[int, int], *, is_framed: bool, **options: Any) -> None:
        start_glfw()
        glfw.window_hint(glfw.DECORATED, is_framed)
        glfw.window_hint(glfw.AUTO_ICONIFY, False)
        # Wayland never tears, and would hold the swap of a window that is out of sight for ever.
        super().__init__(vsync=not is_wayland(), **options)
        self.handle = glfw.get_current_context()
        # moderngl's own finish keeps the interpreter while it waits, and would starve the camera's threads.
        self.finish = ctypes.cast(glfw.get_proc_address("glFinish"), ctypes.CFUNCTYPE(None))
        self.is_hovered = bool(glfw.get_window_attrib(self.handle, glfw.HOVERED))
        glfw.set_window_size_limits(self.handle, *least_size, glfw.DONT_CARE, glfw.DONT_CARE)
        glfw.set_framebuffer_size_callback(self.handle, self.measure)  # a change of scale resizes only this
        self.measure()

    def measure(self, *_: object) -> None:
        self.glfw_window_resize_callback(self.handle, *glfw.get_window_size(self.handle))

    def glfw_cursor_enter(self, window: Any, enter: int) -> None:
        self.is_hovered = bool(enter)
        self.glfw_mouse_event_callback(window, *self.cursor_position)

    @property
    def cursor_position(self) -> tuple[float, float]:
        """From the window's corner, even if it is outside."""
        return glfw.get_cursor_pos(self.handle)

    def poll_events(self) -> None:
        glfw.poll_events()

    @property
    def is_framed(self) -> bool:
        return bool(glfw.get_window_attrib(self.handle, glfw.DECORATED))

    @is_framed.setter
    def is_framed(self, wanted: bool) -> None:
        glfw.set_window_attrib(self.handle, glfw.DECORATED, wanted)

    def room_on(self, monitor: Monitor) -> tuple[int, int, int, int]:
        """The corner and the size that leave space for the task bar and the window's own frame."""
        x, y, width, height = glfw.get_monitor_workarea(monitor.handle)
        left, top, right, bottom = glfw.get_window_frame_size(self.handle)
        return x + left, y + top, width - left - right, height - top - bottom

    def place(self, box: tuple[int, int, int, int], monitor: Monitor | None = None) -> None:
        """Fullscreen, if given a monitor. moderngl-window's own knows only the primary one."""
        if monitor:
            self.fill(monitor)
        else:
            glfw.set_window_monitor(self.handle, NULL, *box, glfw.DONT_CARE)
        if sys.platform == "win32":  # which forgets vsync when the mode changes
            self.vsync = self.vsync

    def bring_forward(self) -> None:
        """Wayland lets no window do so, and would only show a notice each time."""
        if is_wayland() or self.is_focused:
            return
        if sys.platform == "linux":
            x11.bring_forward(glfw.get_x11_display(), glfw.get_x11_window(self.handle))
        glfw.focus_window(self.handle)


class SharingWindow(_AnyWindow):
    """Fills a monitor, shares the main window's textures, and hands that its keys and buttons."""

    def __init__(self, main: DesktopWindow, monitor: Monitor) -> None:
        glfw.window_hint(glfw.DECORATED, False)
        glfw.window_hint(glfw.FOCUS_ON_SHOW, False)
        glfw.window_hint(glfw.FOCUSED, False)
        glfw.window_hint(glfw.FLOATING, not is_wayland())  # nothing covers it, though it lacks the focus
        glfw.window_hint(glfw.SCALE_TO_MONITOR, False)
        self.handle = handle = glfw.create_window(*monitor.size, "dimo projector", None, main.handle)
        if not handle:
            raise WindowError(f"No window can be opened on {monitor.name}. Connect it to the same card.")
        self.fill(monitor)
        self._cursor: tuple[float, float] | None = None
        self._has_cursor = True
        self._waits: bool | None = None
        glfw.set_key_callback(handle, main.glfw_key_event_callback)
        glfw.set_char_callback(handle, main.glfw_char_callback)
        glfw.set_mouse_button_callback(handle, main.glfw_mouse_button_callback)
        glfw.set_scroll_callback(handle, main.glfw_mouse_scroll_callback)
        glfw.set_window_close_callback(handle, main.glfw_window_close)
        glfw.set_cursor_pos_callback(handle, self._on_pointer)
        glfw.set_cursor_enter_callback(handle, self._on_enter)
        glfw.set_framebuffer_size_callback(handle, self._measure)
        self._measure()

    @property
    def pointer(self) -> tuple[float, float] | None:
        """In pixels from the top left, or None if it is elsewhere."""
        if self._cursor and all(0 <= self._cursor[axis] < self._extent[axis] for axis in (0, 1)):
            ratio = self.size[0] / self._extent[0]
            return self._cursor[0] * ratio, self._cursor[1] * ratio
        return None

    @property
    def has_cursor(self) -> bool:
        return self._has_cursor

    @has_cursor.setter
    def has_cursor(self, wanted: bool) -> None:
        if wanted != self._has_cursor:
            self._has_cursor = wanted
            glfw.set_input_mode(
                self.handle, glfw.CURSOR, glfw.CURSOR_NORMAL if wanted else glfw.CURSOR_HIDDEN
            )

    def keep_showing(self) -> None:
        self.restore()
        if sys.platform == "linux" and not is_wayland():
            x11.show_everywhere(glfw.get_x11_display(), glfw.get_x11_window(self.handle))

    def swap(self, *, waits: bool) -> None:
        if waits != self._waits:
            self._waits = waits
            glfw.swap_interval(waits and not is_wayland())
        glfw.swap_buffers(self.handle)

    def destroy(self) -> None:
        glfw.destroy_window(self.handle)

    def _measure(self, *_: object) -> None:
        self.size, self._extent = glfw.get_framebuffer_size(self.handle), glfw.get_window_size(self.handle)

    def _on_pointer(self, _: object, x: float, y: float) -> None:
        self._cursor = x, y

    def _on_enter(self, _: object, is_inside: int) -> None:
        self._cursor = glfw.get_cursor_pos(self.handle) if is_inside else None
