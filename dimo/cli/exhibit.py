"""`dimo exhibit`: fullscreen, on the camera, supervised."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dimo.cli import options

Target = Annotated[
    str | None,
    Argument(metavar="[PRESET or PLAYLIST]", help="A name or a file. Without one, the default playlist."),
]


def exhibit(
    target: Target = None,
    changes: options.Changes = None,
    count: options.Count = "auto",
    seed: options.Seed = 0,
    seconds: options.Seconds = None,
    camera: options.CameraSource = None,
    follow: options.Follow = None,
    ghosts: options.Ghosts = None,
    tuio: options.TuioAddress = None,
    inputs: options.OwnInputs = None,
    osc: options.OscAddress = None,
    listen: options.Listen = None,
    midi: options.MidiName = None,
    monitor: options.Monitor = None,
    sound: options.Sound = None,
    speaker: options.Speaker = None,
    osc_out: options.OscOut = None,
    remote: options.Remote = None,
    unattended: Annotated[
        bool, Option("--unattended", help="Keep trying when the display, a file or a port is not there yet.")
    ] = False,
    fullscreen: Annotated[bool, Option("--fullscreen", hidden=True)] = True,
    camera_from: Annotated[Path | None, Option(hidden=True)] = None,  # for `dimo autostart`
) -> None:
    """Run the installation, for weeks. Ctrl+Shift+L unlocks the keys, and Ctrl+Shift+Q ends it."""
    from dimo.exhibit.messages import Orders
    from dimo.exhibit.supervisor import run_exhibit

    orders = Orders(target, options.parse_changes(changes), count, seed, camera, monitor, osc)
    orders.follow, orders.ghosts = follow, ghosts
    orders.inputs = options.named_inputs(inputs, tuio)
    orders.listen, orders.midi = listen, midi
    orders.is_strict, orders.is_at_terminal = not unattended, os.isatty(0) and os.isatty(2)
    orders.camera_from = str(camera_from) if camera_from else None
    orders.sound, orders.speaker, orders.osc_out = sound, speaker, osc_out
    orders.remote = remote
    run_exhibit(orders, seconds)
