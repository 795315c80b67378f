"""`dimo render`: a picture or a film, with no display."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option

from dimo.cli import options
from dimo.errors import DimoError

WARMUP, LONGEST_WARMUP = 5.0, 24 * 3600.0  # seconds


def checked_warmup(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds <= LONGEST_WARMUP:
        raise DimoError(f"--warmup must be from 0 to {LONGEST_WARMUP:g} seconds, not {seconds:g}.")
    return seconds


Looping = Annotated[bool, Option("--loop", help="Make the film's end run into its start.")]
Bits = Annotated[
    int | None, Option(metavar="8|16", help="A .png's bits a channel. Take 16 to print or grade.")
]
NoFlashGuard = Annotated[
    bool, Option("--no-flash-guard", help="Leave the film as it is drawn, even where it flashes unsafely.")
]


def render(
    out: Annotated[
        Path,
        Option(
            metavar="FILE",
            help="A .mp4, a .mov or frames/%04d.png for the whole run, or a .png for its last frame.",
        ),
    ],
    preset: options.PresetName = "ribbons",
    changes: options.Changes = None,
    count: options.Count = "auto",
    size: options.Size = "1920x1080",
    seed: options.Seed = 0,
    seconds: Annotated[float, options.seconds_option("The length of the run.")] = 10.0,
    fps: Annotated[float, Option(metavar="N", min=10, max=480, help="Frames a second.")] = 60.0,
    camera: Annotated[
        str | None,
        Option(metavar="FILE", help="Play with the hands or batons in a video, in step with its own clock."),
    ] = None,
    follow: options.Follow = None,
    inputs: options.OwnInputs = None,
    listen: Annotated[
        str | None, Option(metavar="FILE", help="Move to the music in a sound file, which the film carries.")
    ] = None,
    sound: Annotated[bool, Option("--sound", help="Put the piece's sound in the film.")] = False,
    no_flash_guard: NoFlashGuard = False,
    projector: Annotated[
        int | None, Option(metavar="N", help="What the venue's projector N, from 0, is sent, at --size.")
    ] = None,
    warmup: Annotated[
        float | None,
        Option(
            metavar="S", callback=checked_warmup, help=f"Run this long first. For a film it is {WARMUP:g}."
        ),
    ] = None,
    loop: Looping = False,
    ghosts: options.Ghosts = None,
    bits: Bits = None,
    dress: options.Dress = None,
) -> None:
    """Make a picture or a film. No display is needed."""
    from dimo.cli.recording import check_take_destination, check_unread, files_read, record
    from dimo.control.commands.playing import call_ghosts
    from dimo.control.controller import Controller
    from dimo.control.loop import Loop
    from dimo.outputs.projector import show_for
    from dimo.outputs.take import Take, is_one_picture
    from dimo.presets import load_preset

    saved = load_preset(preset)
    shown, pixels = saved.with_values(options.parse_changes(changes)), options.parse_size(size)
    check_take_destination(out, [camera, listen, *files_read(saved, shown)])
    if warmup is None:
        warmup = 0.0 if is_one_picture(out) else WARMUP
    take = Take(out, pixels, max(round(seconds * fps), 1), fps, warmup, loop, sound, bits)
    show = show_for(projector)(shown, pixels, count, seed, flash_guard=not no_flash_guard)
    with show, closing(Controller(show)) as control:
        show.dress(dress)
        check_unread(out, [show.dressing.logo])
        control.send("option", call_ghosts, ghosts)
        if camera is not None:
            from dimo.inputs.footage import Footage
            from dimo.venue import load_venue

            control.inputs.sources.append(Footage(camera, load_venue().told_to_follow(follow)))
        for option in inputs or ():
            control.inputs.open(option)
        music = None
        if listen is not None:
            control.inputs.listen(listen, is_live=False)
        if listen is not None and take.is_film:
            from dimo.inputs.music.sound_file import FileTrack
            from dimo.outputs.sound import RATE

            music = FileTrack(Path(listen).expanduser(), RATE, take.frames / fps if loop else None)
        record(Loop(control), take, music)
