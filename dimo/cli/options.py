"""The options that mean the same in every command, and how they are read."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from dimo.errors import DimoError
from dimo.players import MAX_PLAYERS
from dimo.system.passwords import off_the_command_line

if TYPE_CHECKING:
    from dimo.presets import Preset

MOST_SECONDS = 1e15  # a count of frames must fit in 64 bits


def checked_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= MOST_SECONDS:
        raise DimoError(f"--seconds must be more than 0 and at most {MOST_SECONDS:g}, not {seconds:g}.")
    return seconds


def checked_count(count: str) -> str:
    from dimo.presets.counts import parse_count

    return "auto" if count.strip().lower() == "auto" else str(parse_count(count))


def checked_ghosts(count: int | None) -> int | None:
    if count is not None and not 0 <= count <= MAX_PLAYERS:
        raise DimoError(f"--ghosts must be from 0 to {MAX_PLAYERS}, not {count}.")
    return count


def checked_follow(follow: str | None) -> str | None:
    if follow is None:
        return None
    from dimo.venue import FOLLOW

    return FOLLOW.parse(follow)


def seconds_option(help: str) -> Any:
    return Option(metavar="S", callback=checked_seconds, help=help)


def count_option(help: str) -> Any:
    return Option(metavar="N", callback=checked_count, help=help)


PresetName = Annotated[str, Argument(metavar="[PRESET]", help="A name from `dimo presets`, or a file.")]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a setting from `dimo settings`. Repeatable."),
]
Count = Annotated[str, count_option("How many particles: a number such as 500k or 2M, or auto.")]
Size = Annotated[str, Option(metavar="WxH", help="The picture's size in pixels.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same run.")]
Seconds = Annotated[float | None, seconds_option("End after this many seconds.")]
CameraSource = Annotated[
    str | None,
    Option(
        metavar="SOURCE",
        callback=off_the_command_line,
        help="Play with hands or batons: a camera's number or name, a video or picture, or a stream's URL.",
    ),
]
Follow = Annotated[
    str | None,
    Option(
        metavar="auto|batons|bodies",
        callback=checked_follow,
        help="What the camera follows. auto is bodies until batons appear.",
    ),
]
Ghosts = Annotated[
    int | None, Option(metavar="N", callback=checked_ghosts, help="How many ghosts play when nobody does.")
]
Monitor = Annotated[
    str | None,
    Option("--monitor", metavar="NAME", help="The monitor for fullscreen: its number, from 0, or its name."),
]
Fullscreen = Annotated[bool, Option("--fullscreen", help="Fill the monitor.")]
TuioAddress = Annotated[
    str | None,
    Option(metavar="[HOST:]PORT", help="Take players from TUIO 1.1 cursors. Loopback without a HOST."),
]
OscAddress = Annotated[
    str | None,
    Option(metavar="[HOST:]PORT", help="Take settings and presets over OSC. Loopback without a HOST."),
]
Listen = Annotated[
    str | None,
    Option(metavar="SOURCE", help="Move to music: a microphone or input by name or number, or a sound file."),
]
MidiName = Annotated[
    str | None,
    Option(metavar="NAME", help="Take knobs and pads from a MIDI controller, by part of its name."),
]
Sound = Annotated[
    bool | None, Option("--sound/--no-sound", help="Play the piece's sound.", show_default=False)
]
Speaker = Annotated[
    str | None, Option(metavar="NAME", help="Play the sound on this speaker: its number or part of its name.")
]
OscOut = Annotated[
    str | None,
    Option(metavar="[HOST:]PORT", help="Send players and events over OSC. Loopback without a HOST."),
]
Remote = Annotated[
    str | None,
    Option(metavar="[HOST:]PORT", help="Serve the staff's page. For phones, give a HOST such as 0.0.0.0."),
]
OwnInputs = Annotated[
    list[str] | None,
    Option("--input", metavar="NAME[=TEXT]", help="Take players from a module of dimo/inputs. Repeatable."),
]
Dress = Annotated[
    str | None,
    Option(
        metavar="PLAYLIST",
        help="Wear a playlist's words, logo, colours and finish. `default` has the hints and captions.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7*]\s*(\d{1,9})\s*", text)
    if not found or not (int(found[1]) and int(found[2])):
        raise DimoError(
            f"{text!r:.40} is not a size. Write the width and height in pixels: --size 1920x1080."
        )
    return int(found[1]), int(found[2])


def parse_changes(changes: Iterable[str] | None) -> dict[str, str]:
    for change in changes or ():
        if "=" not in change:
            raise DimoError(f"--set {change:.60} has no value. Write it as in --set swarm.max_speed=6.")
    return dict(change.split("=", 1) for change in changes or ())


def named_inputs(inputs: Iterable[str] | None, tuio: str | None) -> list[str]:
    return [*(inputs or ()), *([] if tuio is None else [f"tuio={tuio}"])]


def chosen_preset(name: str, changes: Iterable[str] | None) -> "Preset":
    from dimo.presets import load_preset

    return load_preset(name).with_values(parse_changes(changes))
