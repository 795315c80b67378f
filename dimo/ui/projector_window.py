"""A further window, which fills a projector's monitor and only shows frames that are already made."""

from collections.abc import Iterator
from contextlib import contextmanager

from dimo.gpu import Gpu, Texture
from dimo.gpu.context import current_context
from dimo.render.screen import Screen
from dimo.ui.desktop import Monitor, SharingWindow
from dimo.ui.window import Window


class ProjectorWindow:
    def __init__(self, main: Window, monitor: Monitor) -> None:
        self.monitor, self._main = monitor, main
        self.wnd = SharingWindow(main.wnd, monitor)
        with self._current():
            self._gpu = Gpu(current_context())
            self._screen = Screen(self._gpu)

    def present(self, frame: Texture | None, flip: tuple[bool, bool], *, waits: bool) -> None:
        """Black, without a frame. The main window must have finished its work on that."""
        with self._current():
            target = self._gpu.ctx.screen
            target.viewport = target.scissor = (0, 0, *self.wnd.size)
            if frame:
                self._screen.cover(frame, flip)
            else:
                target.clear(0, 0, 0, 1)
            self.wnd.swap(waits=waits)
            self._main.finish()  # or the next frame might be written while this one is read

    def close(self) -> None:
        with self._current():
            self._gpu.release()
        self.wnd.destroy()

    @contextmanager
    def _current(self) -> Iterator[None]:
        self.wnd.make_current()
        try:
            yield
        finally:
            self._main.wnd.make_current()
