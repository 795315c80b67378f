"""Wires a window together: its Show, its sources of players, and its parts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dimo.control.pacing.rate_keeper import RateKeeper
from dimo.control.preset_files import Precompiler, Reloader
from dimo.errors import DimoError
from dimo.gpu import Gpu
from dimo.presets import Preset
from dimo.show import Show
from dimo.system.ending import PATIENCE_SECONDS, ending_postponed
from dimo.ui.app import App
from dimo.ui.desktop import start_glfw
from dimo.ui.device_news import DeviceNews
from dimo.ui.help import Help
from dimo.ui.keys import CommandKeys, WindowKeys
from dimo.ui.monitors import find_monitor, monitor_names
from dimo.ui.panel.keys import TuningKeys
from dimo.ui.panel.panel import Panel, PanelSwitch
from dimo.ui.panel.prompt import Prompt
from dimo.ui.scene_parts import SceneParts
from dimo.ui.sound import Sound
from dimo.ui.window import Window
from dimo.venue import Venue, load_venue

LARGEST_WINDOW = 16384


@contextmanager
def open_app(
    preset: Preset,
    size: tuple[int, int],
    *,
    count: str = "auto",
    seed: int = 0,
    monitor: str | None = None,
    fullscreen: bool = False,
    venue: Venue | None = None,
    greets: bool = True,
    fits_count: bool = False,
    heeds_signals: bool = True,
) -> Iterator[App]:
    """A window with a Show, ghosts, the governor, the basic keys and the help.

    In fullscreen the picture goes to the projectors of the `venue`, or else of the stored one.
    With `fits_count`, a count beyond the scene's limits is brought within them, and not refused.
    Without `heeds_signals`, `kill` ends the process at once.
    """
    if max(size) > LARGEST_WINDOW:
        raise DimoError(
            f"A window of {size[0]}x{size[1]} does not fit: the most is {LARGEST_WINDOW}. Lower --size."
        )
    with ExitStack() as on_failure:
        window = Window(size, monitor, is_framed=not fullscreen)
        on_failure.callback(window.close)
        window.fullscreen = fullscreen
        keeper = RateKeeper(Gpu(window.ctx), count, preset, size, window.refresh_rate)
        first_count = keeper.rung.count if fits_count or count == "auto" else count
        app = App(window, Show(preset, size, first_count, seed, ctx=window.ctx), keeper)
        on_failure.pop_all()
    with ExitStack() as stack:
        if heeds_signals:
            app.signals = stack.enter_context(ending_postponed(patience=PATIENCE_SECONDS))
        stack.enter_context(app)
        app.screens.monitor, app.screens.venue = monitor, venue or _stored_venue(app)
        app.add(CommandKeys(app))
        app.add(WindowKeys(app))
        app.add(Help(app, greets=greets))
        yield app


def _stored_venue(app: App) -> Venue:
    try:
        return load_venue()
    except DimoError as error:
        app.say(f"{error} Until then, no projectors are used.")
        return Venue()


def check_monitor(monitor: str | None) -> None:
    start_glfw()
    if monitor is not None and not find_monitor(monitor):
        listed = ", ".join(f"{number} ({name})" for number, name in enumerate(monitor_names()))
        raise DimoError(f"There is no monitor {monitor!r:.60}. Choose from {listed}.")


def add_camera(app: App, source: str | None, venue: Venue) -> None:
    from dimo.inputs.camera import Camera  # OpenCV is slow to import
    from dimo.ui.camera_view import CameraView

    camera = Camera(source, venue)
    app.inputs.sources.append(camera)
    app.add(CameraView(app, camera))


def add_osc(app: App, address: str) -> None:
    from dimo.control.osc import Osc

    app.loop.senders.append(osc := Osc(address, app.control))
    app.callback(osc.close)


def add_music(app: App, source: str) -> None:

    app.inputs.listen(source)
    assert app.inputs.music
    app.add(DeviceNews(app, "Music", app.inputs.music))


def add_midi(app: App, name: str) -> None:
    from dimo.control.midi import Midi

    app.midi = midi = Midi(name, app.control)
    app.loop.senders.append(midi)
    app.callback(midi.close)
    app.add(DeviceNews(app, "MIDI", midi.port))


def add_osc_out(app: App, address: str) -> None:
    from dimo.inputs.udp import parse_address
    from dimo.outputs.osc import OscOutput

    app.loop.outputs.insert(0, output := OscOutput(app.show, *parse_address(address, "--osc-out")))
    app.callback(output.close)


def add_sound(app: App, is_on: bool | None, speaker: str | None, venue: Venue | None = None) -> Sound:
    app.control.is_sound_on = (venue or Venue()).wants_sound(is_on, speaker)
    sound: Sound = app.add(Sound(app, speaker, venue))
    app.add(DeviceNews(app, "Sound", sound))
    return sound


def add_tuning(app: App) -> Panel:
    """What an artist works with. Add it after the parts that have keys, so that typing reaches none."""
    app.control.drafts.are_kept = True
    app.loop.senders.append(Reloader(app.control))
    if not app.show.gpu.is_software:  # which compiles a shader only when it first runs
        app.loop.senders.append(Precompiler(app.show))
    prompt = Prompt(app)
    keys = TuningKeys(app, prompt)
    panel = Panel(app, keys, prompt)
    for part in (SceneParts(app), PanelSwitch(panel), keys, panel, prompt):
        app.add(part)
    return panel
