"""`dimo render`: a picture or a film, with no display."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from dimo.cli import options
from dimo.errors import DimoError

if TYPE_CHECKING:
    from dimo.outputs.film import Track

NoFlashGuard = Annotated[
    bool, Option("--no-flash-guard", help="Leave the film as it is drawn, even where it flashes unsafely.")
]


def render(
    out: Annotated[
        Path, Option(metavar="FILE", help="A .mp4 for the whole run, or a .png for its last frame.")
    ],
    preset: options.PresetName = "ribbons",
    changes: options.Changes = None,
    count: options.Count = "auto",
    size: options.Size = "1920x1080",
    seed: options.Seed = 0,
    seconds: Annotated[
        float, Option(metavar="S", callback=options.checked_seconds, help="The length of the run.")
    ] = 10.0,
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
    dress: options.Dress = None,
) -> None:
    """Make a picture or a film. No display is needed."""
    from dimo.cli.recording import check_destination, check_unread, files_read, record
    from dimo.control.controller import Controller
    from dimo.control.loop import Loop
    from dimo.presets import load_preset
    from dimo.show import Show

    saved = load_preset(preset)
    shown, pixels = saved.with_values(options.parse_changes(changes)), options.parse_size(size)
    check_destination(out, [camera, listen, *files_read(saved, shown)])
    if sound and out.suffix.lower() != ".mp4":
        raise DimoError("A picture cannot carry --sound. Give --out a name that ends in .mp4.")
    show = Show(shown, pixels, count, seed, flash_guard=not no_flash_guard)
    with show, closing(Controller(show)) as control:
        show.dress(dress)
        check_unread(out, [show.dressing.logo])
        if camera is not None:
            from dimo.inputs.footage import Footage
            from dimo.venue import load_venue

            control.inputs.sources.append(Footage(camera, load_venue().told_to_follow(follow)))
        for option in inputs or ():
            control.inputs.open(option)
        tracks: list[Track] = []
        if listen is not None:
            from dimo.inputs.music.sound_file import FileTrack
            from dimo.outputs.sound import RATE

            control.inputs.listen(listen, is_live=False)
            tracks.append(FileTrack(Path(listen).expanduser(), RATE))
        if sound:
            from dimo.outputs.sound.track import VoiceTrack

            tracks.append(VoiceTrack(show))
        record(Loop(control), out, max(round(seconds * fps), 1), fps, tracks)
