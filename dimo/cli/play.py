"""`dimo play`: a stored gravity run, in a window or to a file."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dimo.cli import options
from dimo.cli.render import Bits, Looping, NoFlashGuard
from dimo.errors import DimoError

LIVE_COUNT = "2"  # the scene's own run is never shown


def play(
    path: Annotated[Path, Argument(metavar="RUN.otj", help="A run from `dimo simulate` or from Orrery.")],
    at: Annotated[
        float | None, Option(metavar="TIME", help="Start at this time, in the run's own units.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A .mp4, a .mov or frames/%04d.png from --at on, or a .png at --at or else of the end.",
        ),
    ] = None,
    preset: Annotated[
        str | None, Option(metavar="NAME", help="The gravity preset to show it with, in place of its own.")
    ] = None,
    changes: options.Changes = None,
    count: Annotated[str, options.count_option("Show no more bodies than this. auto shows all.")] = "auto",
    size: Annotated[str | None, Option(metavar="WxH", help="The picture's size in pixels.")] = None,
    seconds: Annotated[
        float | None,
        options.seconds_option("End the window after this many seconds, or make a film this long."),
    ] = None,
    speed: Annotated[
        float | None, Option(metavar="TIME", help="How much of the run's time passes in a second.")
    ] = None,
    fps: Annotated[float, Option(metavar="N", min=10, max=480, help="A film's frames a second.")] = 60.0,
    monitor: options.Monitor = None,
    fullscreen: options.Fullscreen = False,
    no_flash_guard: NoFlashGuard = False,
    loop: Looping = False,
    bits: Bits = None,
) -> None:
    """Replay a gravity run, over and over in a window, or to a picture or a film."""
    from dimo.presets.counts import parse_count
    from dimo.scenes.gravity.runs.companions import preset_for
    from dimo.scenes.gravity.runs.otj import Trajectory
    from dimo.scenes.gravity.runs.timeline import film_times, start_time, usual_speed

    pixels = options.parse_size(size or ("1920x1080" if out else "1280x720"))
    most = None if count == "auto" else parse_count(count)
    if most == 0:
        raise DimoError("--count must be at least 1, or auto.")
    if speed is not None and not 1e-9 <= speed <= 1e9:
        raise DimoError(f"--speed must be a number from 1e-09 to 1e+09, not {speed:g}.")
    if no_flash_guard and not out:
        raise DimoError("--no-flash-guard is for a film, with --out. A window is always guarded.")
    if (loop or bits is not None) and not out:
        raise DimoError("--loop and --bits are for a file, with --out. A window always plays over and over.")
    with Trajectory(path) as run:
        shown = preset_for(preset, run).with_values(options.parse_changes(changes))
        start = start_time(run, at)
        if out:
            from dimo.cli.recording import check_take_destination, files_read, record
            from dimo.control.controller import Controller
            from dimo.control.loop import Loop
            from dimo.outputs.take import Take, is_one_picture
            from dimo.scenes.gravity.gravity import StoredFilm
            from dimo.show import Show

            check_take_destination(out, [path, *files_read(shown)])
            is_still, last = is_one_picture(out), run.end if at is None else start
            times = [last] if is_still else film_times(run, start, seconds, speed, fps)
            take = Take(out, pixels, len(times), fps, is_loop=loop, asked_bits=bits)
            if loop:  # its first frames go into the seam
                times = film_times(run, start, (take.seam + take.frames) / fps, speed, fps)
            with Show(shown, pixels, LIVE_COUNT, flash_guard=not no_flash_guard) as show:
                show.scene.load_stored(run, most)
                frames = Loop(Controller(show), is_strict=True)
                frames.control.inputs.ghosts_alone, frames.senders = 0, [StoredFilm(show.scene, times)]
                record(frames, take)
            return

        from dimo.scenes.gravity.parts.playback import playback_parts
        from dimo.ui import wiring
        from dimo.ui.scene_parts import SceneParts

        wiring.check_monitor(monitor)
        with wiring.open_app(shown, pixels, count=LIVE_COUNT, monitor=monitor, fullscreen=fullscreen) as app:
            app.show.scene.load_stored(run, most)
            app.inputs.ghosts_alone, speed = 0, speed or usual_speed(run)
            parts = partial(playback_parts, run=run, start=start, speed=speed, is_playing=at is None)
            app.add(SceneParts(app, parts))
            app.run(seconds)
