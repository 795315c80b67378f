"""The drawing process. It reads its orders from the supervisor, and answers with a heartbeat."""

import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from dimo.errors import DimoError
from dimo.exhibit.host import Host
from dimo.exhibit.invitation import Invitation
from dimo.exhibit.lock import Lock
from dimo.exhibit.messages import Beat, Orders
from dimo.exhibit.playlist import DEFAULT_PLAYLIST, Playlist, find_target, load_playlist
from dimo.exhibit.rotation import Rotation, last_resort
from dimo.storage import shipped
from dimo.ui import live
from dimo.ui.app import App
from dimo.ui.part import Part
from dimo.ui.window import WindowError, find_monitor, screen_size, start_glfw
from dimo.venue import Venue, load_venue

BEAT_SECONDS = 0.5
CLOSING_SECONDS = 3.0

log = logging.getLogger("dimo.exhibit")
dismissed = threading.Event()
T = TypeVar("T")


def tell(**message: object) -> None:
    try:
        sys.stdout.write(f"{json.dumps(message)}\n")
        sys.stdout.flush()
    except OSError:
        dismissed.set()


class ToSupervisor(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(log=[record.levelno, self.format(record)[:4000]])


class Heart(Part):
    def __init__(self, app: App, host: Host) -> None:
        super().__init__(app)
        self._host = host
        self._frames, self._beat_at = -1, app.now
        self._last = Beat()

    def update(self) -> None:
        self.app.is_running &= not dismissed.is_set()
        self._frames += 1
        if self._frames:  # a picture has been shown
            self.beat()

    def beat(self) -> None:
        app, host, fps = self.app, self._host, self._last.fps
        if is_due := app.now - self._beat_at >= BEAT_SECONDS or self._last.state == "starting":
            fps = round(self._frames / max(app.now - self._beat_at, 1e-3), 1)
            self._frames, self._beat_at = 0, app.now
        if is_due or (host.state, host.rotation.entry.preset) != (self._last.state, self._last.entry):
            self._last = Beat(
                host.state,
                os.getpid(),
                host.rotation.entry.preset,
                app.show.preset.name,
                0.0 if app.is_dark else fps,
                app.show.count,
                app.show.scale,
                app.company.visitors,
                sum(player.ghost for player in app.show.players),
                host.camera.status if host.camera else "off",
            )
            tell(beat=asdict(self._last))


def or_else(action: Callable[[], T], default: T, *, is_strict: bool = False) -> T:
    try:
        return action()
    except DimoError as error:
        if is_strict:
            raise
        log.warning("%s Going on without it.", error)
        return default


def chosen_rotation(orders: Orders) -> Rotation:
    path = or_else(lambda: find_target(orders.target), None, is_strict=orders.is_strict)
    paths = [path, find_target(None), shipped("presets") / "playlists" / f"{DEFAULT_PLAYLIST}.toml"]
    playlists = (or_else(partial(load_playlist, each), None) for each in dict.fromkeys(paths) if each)
    playlist = next(filter(None, playlists), Playlist((last_resort(),)))
    playlist = replace(playlist, path=path or playlist.path)  # the one to watch, even if it is not yet sound
    rotation = Rotation(playlist, orders.changes, orders.seed)
    rotation = or_else(rotation.checked, Rotation(playlist, {}, orders.seed), is_strict=orders.is_strict)
    rotation.warn_of_missing()
    rotation.resume_at(orders.resume)
    for preset, is_broken in orders.skip.items():
        rotation.rest(preset, time.perf_counter(), is_broken=is_broken)
    return rotation


@contextmanager
def opened(orders: Orders, rotation: Rotation, monitor: str | None) -> Iterator[App]:
    """The window, with the first preset that this machine can show."""
    with ExitStack() as stack:
        while True:
            start_glfw()
            preset = rotation.advance(time.perf_counter())
            tell(beat=asdict(Beat(entry=rotation.entry.preset, preset=preset.name)))
            try:
                app = stack.enter_context(
                    live.open_app(
                        preset,
                        screen_size(monitor),
                        count=orders.count,
                        seed=orders.seed,
                        monitor=monitor,
                        fullscreen=True,
                        greets=False,
                        fits_count=len(rotation.playlist.entries) > 1,
                    )
                )
                break
            except WindowError:
                raise
            except DimoError as error:
                # Leaving presets out is no cure for a count that the user should lower.
                if rotation.entry.preset == last_resort().preset or (
                    orders.is_strict and "--count" in str(error)
                ):
                    raise
                log.warning("%s %s is left out.", error, preset.name)
                rotation.rest(rotation.entry.preset, time.perf_counter())
        yield app


def draw(orders: Orders) -> None:
    rotation, venue = chosen_rotation(orders), or_else(load_venue, Venue())
    monitor = orders.monitor or venue.monitor
    start_glfw()
    if not find_monitor(monitor):
        log.warning("Monitor %s is not connected. It will be taken when it is.", monitor or 0)
    with opened(orders, rotation, monitor) as app:
        app.flip = (venue.flip_x, venue.flip_y)
        lock = app.add(Lock(app))
        if orders.tuio is not None:
            or_else(partial(live.add_tuio, app, orders.tuio), None, is_strict=orders.is_strict)
        or_else(lambda: live.add_tuning(app, orders.osc), None, is_strict=orders.is_strict)
        lock.guard(*app.parts)
        host = app.add(Host(app, rotation, lock, venue, orders.camera))
        app.add(Invitation(app, host))
        host.announce = app.add(Heart(app, host)).beat
        try:
            app.run()
        except DimoError as error:  # no mistake in the command, so another start may do better
            tell(failure=str(error))
            return
        if not dismissed.is_set():
            tell(quit=True)


def taken_input() -> int:
    """The pipe, moved off the standard input: on Windows, a read waiting there stops DLLs loading."""
    pipe = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def outlive_no_supervisor(pipe: int) -> None:
    """The input closes when the supervisor says so, and also when it is killed."""
    while os.read(pipe, 4096):
        pass
    dismissed.set()
    time.sleep(CLOSING_SECONDS)
    os._exit(1)


def main() -> None:
    logging.basicConfig(handlers=[ToSupervisor()], format="%(message)s", level=logging.WARNING)
    logging.getLogger("dimo").setLevel(logging.INFO)
    orders = Orders(**json.loads(sys.stdin.readline()))
    threading.Thread(
        target=outlive_no_supervisor, args=(taken_input(),), name="dimo-orders", daemon=True
    ).start()
    status = 1
    try:
        draw(orders)
        status = 0
    except DimoError as error:
        tell(refusal=str(error))
    except Exception:
        log.info("The drawing process failed.", exc_info=True)
    os._exit(status)  # a camera thread that hangs inside OpenCV would abort the interpreter's shutdown


if __name__ == "__main__":
    main()
