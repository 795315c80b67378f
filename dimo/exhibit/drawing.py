"""The drawing process. It reads its orders from the supervisor, and answers with a heartbeat."""

import json
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from dimo.control.commands.playing import call_ghosts
from dimo.control.loop import Commands
from dimo.errors import CountError, DimoError
from dimo.exhibit.dresser import Dresser
from dimo.exhibit.faults import StandingFaults
from dimo.exhibit.heartbeat import Heartbeat, ToSupervisor, dismissed, tell
from dimo.exhibit.lock import Lock
from dimo.exhibit.messages import FAILED, Beat, Orders
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist import Entry, Playlist
from dimo.exhibit.playlist_choice import chosen_playlist
from dimo.exhibit.playlist_player import PlaylistPlayer
from dimo.exhibit.rehearsal import rehearse
from dimo.exhibit.remote.staff import Staff
from dimo.exhibit.rotation import Rotation, last_resort
from dimo.system.storage import read_text
from dimo.ui import wiring
from dimo.ui.app import App
from dimo.ui.desktop import WindowError, start_glfw
from dimo.ui.monitors import find_monitor, screen_size
from dimo.venue import Venue, load_venue

CLOSING_SECONDS = 3.0
# More particles hardly show, and without them a large card has room for a crowd or a costlier preset.
MOST_A_PIXEL = 48

log = logging.getLogger("dimo.exhibit")
T = TypeVar("T")


def or_else(
    faults: StandingFaults, action: Callable[[], T], default: T, instead: str, *, is_strict: bool = False
) -> T:
    try:
        return action()
    except DimoError as error:
        if is_strict:
            raise
        faults.note("start", instead, error, instead)
        return default


def chosen_rotation(orders: Orders, playlist: Playlist, faults: StandingFaults) -> Rotation:
    rotation, plain = (Rotation(playlist, changes, orders.seed, faults) for changes in (orders.changes, {}))
    rotation = or_else(faults, rotation.checked, plain, "Every --set is ignored.", is_strict=orders.is_strict)
    rotation.warn_of_missing()
    rotation.resume_at(orders.resume)
    rotation.request((orders.wishes or {}).get("preset"))
    for preset, is_broken in orders.skip.items():
        rotation.rest(preset, time.perf_counter(), is_broken=is_broken)
    return rotation


@contextmanager
def opened(orders: Orders, rotation: Rotation, monitor: str | None, venue: Venue) -> Iterator[App]:
    """The window, with the first preset that this machine can show."""
    with ExitStack() as stack:
        while True:
            start_glfw()
            preset = rotation.advance(time.perf_counter())
            tell(beat=asdict(Beat(entry=rotation.entry.preset, preset=preset.name)))
            try:
                app = stack.enter_context(
                    wiring.open_app(
                        preset,
                        screen_size(monitor),
                        count=orders.count,
                        seed=orders.seed,
                        monitor=monitor,
                        fullscreen=True,
                        venue=venue,
                        greets=False,
                        fits_count=rotation.playlist.entries != (rotation.entry,),
                        heeds_signals=False,
                    )
                )
                break
            except WindowError:
                raise
            except DimoError as error:
                # Leaving presets out is no cure for a count that the user should lower.
                if rotation.entry.preset == last_resort().preset or (
                    orders.is_strict and isinstance(error, CountError)
                ):
                    raise
                rotation.leave_out(rotation.entry, error, time.perf_counter())
        yield app


def announce_rehearsal(app: App, entry: Entry) -> None:
    tell(beat=asdict(Beat(entry=entry.preset, preset=Path(entry.preset).stem)))
    app.waiting_events += app.window.events()  # or the desktop would call the window hung


def draw(orders: Orders, commands: Commands) -> None:
    faults = StandingFaults()
    rotation = chosen_rotation(orders, chosen_playlist(orders, faults), faults)
    instead = "Until the exhibit starts again, it has no calibration and no saved camera or monitor."
    venue = or_else(faults, load_venue, Venue(), instead).told_to_follow(orders.follow)
    if orders.camera_from:
        instead = "The venue's camera serves until you run `dimo autostart` again."
        orders.camera = or_else(faults, partial(read_text, Path(orders.camera_from)), None, instead)
    monitor = orders.monitor or venue.monitor
    start_glfw()
    if not venue.projectors and not find_monitor(monitor):
        log.warning("Monitor %s is not connected. It will be taken when it is.", monitor or 0)
    with opened(orders, rotation, monitor, venue) as app:
        app.flip, app.screens.report = venue.flip, partial(faults.replace, "projectors")
        app.control.send("option", call_ghosts, orders.ghosts)
        app.add(Lock(app))
        app.keeper.limit(MOST_A_PIXEL)
        if not app.show.gpu.is_software and not orders.resume:  # after a fault, a quick return matters more
            app.control.send("playlist", rehearse, rotation, partial(announce_rehearsal, app))
        extras = [(option, partial(app.inputs.open, option)) for option in orders.inputs]
        extras += [] if orders.osc is None else [("osc", partial(wiring.add_osc, app, orders.osc))]
        if music := orders.listen or venue.listen:  # only a mistake in the command ends the start
            add_music, is_strict = (
                partial(wiring.add_music, app, music),
                orders.is_strict and bool(orders.listen),
            )
            or_else(faults, add_music, None, "The exhibit runs without music.", is_strict=is_strict)
        if midi := orders.midi or venue.midi:
            wiring.add_midi(app, midi)
        if orders.osc_out is not None:
            extras.append(("osc out", partial(wiring.add_osc_out, app, orders.osc_out)))
        for option, add in extras:
            instead = f"The exhibit runs without {option.partition('=')[0].upper()}."
            or_else(faults, add, None, instead, is_strict=orders.is_strict)
        wiring.add_tuning(app)
        hours = app.add(OpeningHours(app, rotation, venue, orders.camera, is_restart=bool(orders.resume)))
        sound = wiring.add_sound(app, orders.sound, orders.speaker, venue)
        sound.is_hushed = lambda: hours.is_closed
        player = app.add(PlaylistPlayer(app, rotation, hours, orders.target))
        if orders.wishes is not None:
            app.add(Staff(app, player, hours, orders.wishes))
        app.add(Dresser(app, rotation))
        player.announce = app.add(Heartbeat(app, player, hours, sound)).beat
        app.loop.posted = commands
        try:
            app.run()
        except DimoError as error:  # no mistake in the command, so another start may do better
            tell(failure=str(error))
            return
        if not dismissed.is_set():
            tell(quit=True)


def taken_input() -> BinaryIO:
    """The pipe, moved off the standard input: on Windows, a read waiting there stops DLLs loading."""
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def listen(pipe: BinaryIO, commands: Commands) -> None:
    """The input closes when the supervisor says so, and also when it is killed."""
    for line in pipe:
        commands.put(("supervisor", *json.loads(line)))
    dismissed.set()
    time.sleep(CLOSING_SECONDS)
    os._exit(1)


def main() -> None:
    logging.basicConfig(handlers=[ToSupervisor()], format="%(message)s", level=logging.WARNING)
    logging.getLogger("dimo").setLevel(logging.INFO)
    pipe, commands = taken_input(), Commands()
    orders = Orders(**json.loads(pipe.readline()))
    threading.Thread(target=listen, args=(pipe, commands), name="dimo-orders", daemon=True).start()
    status = FAILED
    try:
        draw(orders, commands)
        status = 0
    except DimoError as error:
        tell(refusal=str(error))
    except ImportError as error:
        tell(refusal=f"A library that dimo needs is missing or damaged ({error}). Install dimo again.")
    except Exception:
        log.info("The drawing process failed.", exc_info=True)
    os._exit(status)  # a camera thread that hangs inside OpenCV would abort the interpreter's shutdown


if __name__ == "__main__":
    main()
