"""What `dimo doctor` looks at. Each check gives findings, and each bad finding a remedy."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from dimo.errors import DimoError
from dimo.exhibit.autostart import entry_path
from dimo.exhibit.awake import REMEDY, staying_awake
from dimo.exhibit.playlist import listed_playlists, load_playlist
from dimo.exhibit.records import is_running, read_status
from dimo.inputs.devices import Device
from dimo.presets import listed_presets, load_preset
from dimo.system.storage import home, shipped
from dimo.venue import Venue, load_venue, venue_path
from dimo.venue.layout import flaws

CAMERA_SECONDS = 15.0
SLOW_CAMERA = 20  # frames a second
LITTLE_SPACE = 100e6


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]  # a problem keeps the exhibit from running as it is set up
    text: str
    remedy: str = ""


def findings(
    camera: str | None, listen: str | None, midi: str | None, sound: bool | None, speaker: str | None
) -> Iterator[tuple[str, Finding]]:
    venue = Venue()
    with suppress(DimoError):
        venue = load_venue()
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "Monitors": lambda: monitors(venue),
        "Wall": lambda: wall(venue),
        "Graphics": graphics,
        "Camera": lambda: cameras(camera, venue),
        "Music": lambda: music(listen or venue.listen),
        "MIDI": lambda: midi_controllers(midi or venue.midi),
        "Speaker": lambda: speakers(sound, speaker, venue),
        "Sleep": sleep,
        "Files": files,
        "Start": start,
    }
    for topic, check in checks.items():
        try:
            yield from ((topic, finding) for finding in check())
        except DimoError as error:
            yield topic, Finding("problem", str(error))


def monitors(venue: Venue) -> Iterator[Finding]:
    from dimo.ui import desktop
    from dimo.ui.monitors import find_monitor, match_monitors

    desktop.start_glfw()
    for number, monitor in enumerate(desktop.monitors()):
        width, height = monitor.size
        yield Finding("ok", f"{number}: {monitor.name}, {width}x{height} at {monitor.rate} Hz")
    lit, absences = match_monitors(venue.projectors, venue.monitor, {})
    yield from (Finding("ok", f"Projector {number} is on {lit[number].name}.") for number in sorted(lit))
    yield from (Finding("warning", text) for text in absences)
    if not venue.projectors and not find_monitor(venue.monitor):
        yield Finding(
            "warning",
            f"The monitor {venue.monitor or 0} is not connected.",
            "Switch it on, or choose another with `dimo calibrate`.",
        )


def wall(venue: Venue) -> Iterator[Finding]:
    for flaw in flaws(venue.projectors):
        yield Finding("problem" if flaw.is_grave else "warning", flaw.text)


def graphics() -> Iterator[Finding]:
    """On the window's own driver, which on a laptop need not be the one that draws without a display."""
    from dimo.gpu import cards
    from dimo.gpu.context import GL_VERSION
    from dimo.show import Show
    from dimo.ui.desktop import start_glfw
    from dimo.ui.window import Window

    best = max(cards.card_names(GL_VERSION), key=cards.strength, default="")
    window = None
    with suppress(DimoError):  # having no display is the monitors' finding
        start_glfw()
        try:
            window = Window((64, 64), is_visible=False)
        except DimoError as error:
            is_card = best and cards.strength(best)
            yield Finding("problem", str(error), cards.how_to_choose(best) if is_card else "")
            return
    try:
        with Show(
            shipped("presets") / "ribbons.toml", (64, 64), 2000, ctx=window.ctx if window else None
        ) as show:
            show.step()
            driver = f"{show.gpu.name}, OpenGL {show.gpu.version}"
            if not show.image().any():
                yield Finding("problem", f"{driver}, draws nothing.", "Update the graphics driver.")
            elif cards.strength(best) == cards.STRONG > cards.strength(driver):
                yield Finding("warning", f"{driver}, is in use, not {best}.", cards.how_to_choose(best))
            elif show.gpu.is_software:
                yield Finding(
                    "warning",
                    f"{driver}, is software rendering: few particles, and a soft picture.",
                    "Install the graphics card's driver, and log in at the machine itself, not remotely.",
                )
            else:
                yield Finding("ok", driver)
    finally:
        if window:
            window.close()


def cameras(source: str | None, venue: Venue) -> Iterator[Finding]:
    from dimo.inputs.camera import Camera
    from dimo.inputs.feeds import is_file, is_stream, webcams

    for webcam in webcams():
        yield Finding("ok", f"{webcam.number}: {webcam.name}")
    if is_running():
        yield Finding("ok", "The exhibit is running and has the camera: see `dimo status`.")
        return
    try:
        camera = Camera(source, venue)
    except DimoError as error:
        yield Finding("warning", str(error), "Until then the exhibit runs on ghosts.")
        return
    with closing(camera):
        deadline, pictures = time.monotonic() + CAMERA_SECONDS, 0
        while pictures < 20 and not camera.fault and time.monotonic() < deadline:
            pictures += len(camera.frames(wait=0.2))
        if not camera.scan:
            yield Finding("warning", camera.fault or f"{camera.name} sends no pictures.", "Check its cable.")
        elif is_file(camera.source or ""):
            if source:
                yield Finding("ok", f"{camera.status}, a recording")
            else:
                text = f"The venue's camera is a recording, which the exhibit loops: {camera.status}."
                yield Finding("warning", text, "For visitors to play, choose a camera in `dimo calibrate`.")
        elif camera.fps < SLOW_CAMERA:
            remedy = (
                "Raise the rate in the camera's own settings, and connect it by cable."
                if is_stream(camera.source or "")
                else "Use a USB port with no hub, and shorten the exposure in `dimo calibrate`."
            )
            yield Finding("warning", f"{camera.status}.", f"Players will lag. {remedy}")
        else:
            yield Finding("ok", f"{camera.status}, exposure {camera.exposure}, following {camera.following}")


def music(source: str | None) -> Iterator[Finding]:
    """It opens only an input that was asked for."""
    from dimo.inputs.music import open_music, sound_path
    from dimo.inputs.music.microphone import Microphone, sound_inputs

    with suppress(DimoError):  # which matters only if one is wanted
        yield from (Finding("ok", f"{number}: {each['name']}") for number, each in enumerate(sound_inputs()))
    if source and sound_path(source):
        open_music(source).close()
        yield Finding("ok", f"{source} can be read.")
    elif source:
        yield _tried(Microphone(source))


def midi_controllers(name: str | None) -> Iterator[Finding]:
    from dimo.control.midi_map import load_map
    from dimo.inputs.midi_port import MidiPort, controllers

    with suppress(DimoError):
        yield from (Finding("ok", f"{number}: {each}") for number, (each, _) in enumerate(controllers()))
    if name:
        yield _tried(MidiPort(name))
        load_map()


def _tried(device: Device) -> Finding:
    with closing(device):
        device.start()
        deadline = time.monotonic() + CAMERA_SECONDS
        while not (device.is_open or device.fault) and time.monotonic() < deadline:
            time.sleep(0.05)
        if device.is_open:
            return Finding("ok", f"{device.name} can be opened.")
    remedy = "The exhibit may hold it: see `dimo status`." if is_running() else "The show runs without it."
    return Finding("warning", device.fault or f"{device.name} does not answer.", remedy)


def speakers(is_on: bool | None, name: str | None, venue: Venue) -> Iterator[Finding]:
    from dimo.outputs.sound import devices

    for number, speaker in enumerate(devices.speakers()):
        yield Finding("ok", f"{number}: {speaker['name']}")
    remedy = "The show runs without it, and takes it up when it is there."
    if (status := read_status()) and status.get("is_speaker_faulty"):
        yield Finding("warning", status["speaker"], remedy)
    elif venue.wants_sound(is_on, name):
        try:
            speaker = devices.find_speaker(name or venue.speaker)
            if not status:  # or the exhibit may have it
                devices.open_speaker(speaker).close()
            yield Finding("ok", f"The sound plays on {speaker['name']}, at volume {venue.volume:g}.")
        except DimoError as error:
            yield Finding("warning", str(error), remedy)


def sleep() -> Iterator[Finding]:
    with staying_awake() as means:
        pass
    if means:
        yield Finding("ok", f"The screen is kept awake by {means}.")
    else:
        yield Finding("warning", "dimo cannot keep this screen awake.", REMEDY)


def files() -> Iterator[Finding]:
    from dimo.control.pacing.capacity import load_capacity
    from dimo.exhibit.report.figures import read_report
    from dimo.show.wearing import check_dressing

    yield _home()
    presets, playlists = listed_presets(), listed_playlists()
    readers: list[Callable[[], object]] = [load_venue, load_capacity, read_report]
    readers += [partial(load_preset, name) for name in presets]
    for path in playlists.values():
        readers.append(partial(load_playlist, path))
        with suppress(DimoError):
            playlist = load_playlist(path)
            readers += [partial(_load_entry, path, entry.preset) for entry in playlist.entries]
            readers.append(partial(check_dressing, playlist.dressing))
    faults = []
    for reader in readers:
        try:
            reader()
        except DimoError as error:
            faults.append(Finding("problem", str(error)))
    yield from faults or [Finding("ok", "The venue and every preset and playlist can be read.")]
    if not os.path.lexists(venue_path()):
        yield Finding("warning", "This room has not been calibrated.", "Run `dimo calibrate`.")


def _load_entry(playlist: Path, preset: str) -> None:
    try:
        if preset.lower() not in listed_presets():  # those are read anyway
            load_preset(preset)
    except DimoError as error:
        raise DimoError(f"{playlist}: {error}") from None


def _home() -> Finding:
    nearest = next(folder for folder in (home(), *home().parents) if os.path.lexists(folder))
    remedy = (
        "The show runs, but keeps no calibration or counts. Make room, or set DIMO_HOME to another folder."
    )
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"dimo")
    except OSError as error:
        return Finding("problem", f"{home()} cannot be written: {error.strerror}.", remedy)
    if (free := shutil.disk_usage(nearest).free) < LITTLE_SPACE:
        return Finding("warning", f"{home()} has only {free / 1e6:.0f} MB free.", "Make room on that disk.")
    return Finding("ok", f"{home()}, with {free / 1e9:.1f} GB free")


def start() -> Iterator[Finding]:
    if os.path.lexists(entry_path()):
        yield Finding("ok", f"The exhibit starts at login: {entry_path()}")
    else:
        yield Finding("warning", "The exhibit will not come back after a power cut.", "Run `dimo autostart`.")
