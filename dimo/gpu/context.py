"""Getting an OpenGL context that can run dimo."""

import sys
import threading

import moderngl

from dimo.errors import DimoError
from dimo.gpu.cards import strongest_context

GL_VERSION = 430


def no_opengl(detail: object) -> DimoError:
    if sys.platform == "darwin":
        remedy = "macOS stops at 4.1, so use a Linux or Windows machine."
    else:
        remedy = (
            "Update the graphics driver; on Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri."
        )
    return DimoError(f"dimo needs OpenGL 4.3, which this machine does not offer ({detail}). {remedy}")


class _ThreadsOwn:
    """Releases a thread's context as the thread ends."""

    def __init__(self) -> None:
        try:
            self.ctx = strongest_context(GL_VERSION)
        except Exception as error:  # glcontext raises nothing narrower
            raise no_opengl(error) from None

    def __del__(self) -> None:
        if hasattr(self, "ctx") and not sys.is_finalizing():
            self.ctx.__exit__(None, None, None)
            self.ctx.release()


_threads = threading.local()


def headless_context() -> moderngl.Context:
    """A context with no display. All of a thread's Shows share it, since it can be current in only one."""
    if not hasattr(_threads, "own"):
        _threads.own = _ThreadsOwn()
    return _threads.own.ctx


def current_context() -> moderngl.Context:
    """That of the window which is current. moderngl's `create_context` finds only the first under Wayland."""
    moderngl.init_context()
    return moderngl.get_context()
