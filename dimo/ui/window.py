"""The window: moderngl-window's, with its events in a list, on the monitor that was asked for."""

import math
import time
from functools import partial
from typing import Any

from dimo.gpu import Framebuffer
from dimo.gpu.context import no_opengl
from dimo.parts.events import BUTTONS, Button, Event, Wheel
from dimo.ui.desktop import KEY_PLACES, USUAL_RATE, DesktopWindow, Monitor, WindowError, is_wayland
from dimo.ui.keyboard import Keyboard
from dimo.ui.monitors import USUAL_SIZE, monitor_to_fill, monitors_at, rate_at

MODIFIER_KEYS = {
    modifier: [key for key, place in KEY_PLACES.items() if place in (f"left_{name}", f"right_{name}")]
    for modifier, name in (("ctrl", "control"), ("alt", "alt"), ("shift", "shift"))
}
SMALLEST = (480, 320)  # that the window can be dragged to, so that the panel fits


def _with_margin(size: tuple[int, int], monitor: Monitor) -> tuple[int, int, int, int]:
    """In the middle, with room for a frame."""
    (x, y), (across, down) = monitor.corner, monitor.size
    width, height = min(size[0], 4 * across // 5), min(size[1], 4 * down // 5)
    return x + (across - width) // 2, y + (down - height) // 2, width, height


class Window:
    def __init__(
        self,
        size: tuple[int, int],
        monitor: str | None = None,
        *,
        is_visible: bool = True,
        is_framed: bool = True,
    ) -> None:
        """A frame would light up the wall on the way to fullscreen."""
        self.monitor: str | Monitor | None = monitor  # where fullscreen goes, or else the primary one
        least = min(size[0], SMALLEST[0]), min(size[1], SMALLEST[1])
        try:
            # Never fullscreen at first: that aborts the process where OpenGL is too old.
            wnd = DesktopWindow(
                least, is_framed=is_framed, title="dimo", size=size, gl_version=(4, 3), visible=is_visible
            )
        except ValueError as error:
            raise WindowError(no_opengl(error)) from None
        self.wnd, self.ctx = wnd, wnd.ctx
        self.is_kiosk = False
        self.waits_for_display = self._was_waiting = True
        self._events: list[Event] = []
        self._keyboard = Keyboard(self._events.append)
        self._cursor = wnd.cursor_position
        self._filled: Monitor | None = None
        self._windowed_box = (*wnd.position, *wnd.size)
        self._rate, self._rate_read_at = USUAL_RATE, -math.inf
        wnd.exit_key = wnd.fullscreen_key = None  # the parts have all the keys
        wnd.key_event_func, wnd.unicode_char_entered_func = self._on_key, self._keyboard.type
        wnd.mouse_position_event_func = wnd.mouse_drag_event_func = self._on_pointer
        wnd.mouse_press_event_func = partial(self._on_button, is_down=True)
        wnd.mouse_release_event_func = partial(self._on_button, is_down=False)
        wnd.mouse_scroll_event_func = self._on_wheel
        wnd.resize_func = lambda *_: self._on_pointer(*wnd.cursor_position)
        wnd.close_func = self._on_close
        if size == USUAL_SIZE:  # another size may be meant to span several projectors
            self._fit()

    def events(self) -> list[Event]:
        self.wnd.poll_events()  # a swap does so too, but the loop may have slept since
        events = self._events.copy()
        self._events.clear()
        return events

    @property
    def size(self) -> tuple[int, int]:
        """In pixels; 0 by 0 while minimised."""
        return self.wnd.buffer_size

    @property
    def pointer(self) -> tuple[float, float] | None:
        """In pixels from the top left, or None if it is elsewhere."""
        (x, y), wnd = self._cursor, self.wnd
        is_inside = wnd.is_hovered and 0 <= x < wnd.width and 0 <= y < wnd.height
        return (x * wnd.pixel_ratio, y * wnd.pixel_ratio) if is_inside else None

    @property
    def pointer_outside(self) -> tuple[float, float] | None:
        """Its place on the desktop, if that is beyond the window's edges."""
        (x, y), (left, top) = self.wnd.cursor_position, self.wnd.position
        return None if 0 <= x < self.wnd.width and 0 <= y < self.wnd.height else (left + x, top + y)

    @property
    def refresh_rate(self) -> float:
        if time.monotonic() - self._rate_read_at > 1:  # asking costs trips to the display server
            filled = self.fullscreen and monitor_to_fill(self.monitor)
            self._rate = filled.rate if filled else rate_at(self._centre())
            self._rate_read_at = time.monotonic()
        return self._rate

    @property
    def fullscreen(self) -> bool:
        return self.wnd.fills_a_monitor

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        self._filled = monitor = monitor_to_fill(self.monitor)
        if wanted and monitor:
            if not self.fullscreen:
                box = (*self.wnd.position, *self.wnd.size)
                self._windowed_box = box if self.wnd.is_framed else _with_margin(self.wnd.size, monitor)
            self.wnd.place((0, 0, *monitor.size), monitor)
        elif self.fullscreen:
            self.wnd.place(self._windowed_box)
        self.wnd.is_framed = not wanted

    def keep_fullscreen(self) -> None:
        """Takes the monitor again if it has come back or changed, or the window has been put away."""
        self.wnd.restore()
        if not self.fullscreen or monitor_to_fill(self.monitor) != self._filled:
            if self.fullscreen:
                self.wnd.place(self._windowed_box)  # or a window manager keeps the old size
            self.fullscreen = True

    def move_to(self, monitor: Monitor) -> None:
        """As an ordinary window, except under Wayland, where only one that is fullscreen has a say."""
        self.monitor = monitor
        if is_wayland():
            self.keep_fullscreen()
            return
        self.fullscreen = False
        x, y, width, height = self.wnd.room_on(monitor)
        share = min(0.9 * width / USUAL_SIZE[0], 0.9 * height / USUAL_SIZE[1], 1.5)
        size = round(share * USUAL_SIZE[0]), round(share * USUAL_SIZE[1])
        self.wnd.place((x + (width - size[0]) // 2, y + (height - size[1]) // 2, *size))

    @property
    def is_kiosk(self) -> bool:
        """While True there is no cursor, and Alt+F4 does not close the window."""
        return not self.wnd.cursor

    @is_kiosk.setter
    def is_kiosk(self, wanted: bool) -> None:
        self.wnd.cursor = not wanted

    @property
    def is_closing(self) -> bool:
        return bool(self.wnd.is_closing)

    def framebuffer(self) -> Framebuffer:
        self.wnd.fbo.scissor = self.wnd.viewport  # moderngl does not see a resize
        return self.wnd.fbo

    def finish(self) -> None:
        """Waits for the GPU, while other threads run."""
        self.wnd.finish()

    def swap(self) -> None:
        if self.waits_for_display != self._was_waiting:
            self._was_waiting = self.waits_for_display
            self.wnd.vsync = self.waits_for_display and not is_wayland()
        self.wnd.swap_buffers()

    def close(self) -> None:
        self.wnd.destroy()

    def _centre(self) -> tuple[float, float] | None:
        """On the desktop, which Wayland does not tell."""
        x, y = self.wnd.position
        return None if is_wayland() else (x + self.wnd.width / 2, y + self.wnd.height / 2)

    def _fit(self) -> None:
        """The desktop's scaling enlarges a window, even beyond the screen."""
        if monitor := next(iter(monitors_at(self.wnd.position)), monitor_to_fill(None)):
            x, y, width, height = self.wnd.room_on(monitor)
            share = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
            if share > 0 and (self.wnd.width >= width or self.wnd.height >= height):
                size = round(share * USUAL_SIZE[0]), round(share * USUAL_SIZE[1])
                self.wnd.place((x + (width - size[0]) // 2, y + (height - size[1]) // 2, *size))

    def _modifiers(self) -> str:
        return "".join(f"{name}+" for name in MODIFIER_KEYS if getattr(self.wnd.modifiers, name))

    def _on_key(self, key: Any, action: int, _: object) -> None:
        if action == self.wnd.keys.ACTION_RELEASE:
            self._keyboard.release(key)
        elif not any(key in keys for keys in MODIFIER_KEYS.values()):
            self._keyboard.press(key, self._modifiers(), is_repeat=action != self.wnd.keys.ACTION_PRESS)

    def _on_pointer(self, x: float, y: float, *_: int) -> None:
        self._cursor = x, y

    def _on_button(self, x: float, y: float, button: int, *, is_down: bool) -> None:
        self._on_pointer(x, y)
        self._events.append(Button(BUTTONS[button - 1], is_down, self._modifiers()))

    def _on_wheel(self, _: float, clicks: float) -> None:
        # On X11, `wnd.modifiers` is what was held before the last key, which may have been Ctrl itself.
        is_pressed: Any = self.wnd.is_key_pressed
        held = (f"{name}+" for name, keys in MODIFIER_KEYS.items() if any(map(is_pressed, keys)))
        self._events.append(Wheel(clicks, "".join(held)))

    def _on_close(self) -> None:
        self.wnd.is_closing = not self.is_kiosk
