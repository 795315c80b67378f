"""The `dimo` command. Each subcommand keeps its heavy imports inside it, so that `--help` is quick."""

import logging
import os
import sys
import threading

import typer

from dimo.cli import (
    autostart,
    bench,
    calibrate,
    demo,
    doctor,
    exhibit,
    listing,
    play,
    render,
    simulate,
    status,
    track,
)
from dimo.errors import DimoError

app = typer.Typer(
    help="Millions of particles that swirl round glowing batons. With no command, dimo opens the demo.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo.demo,
    exhibit.exhibit,
    calibrate.calibrate,
    render.render,
    track.track,
    simulate.simulate,
    play.play,
    listing.presets,
    listing.settings,
    status.status,
    autostart.autostart,
    doctor.doctor,
    bench.bench,
):
    app.command()(command)


def main() -> None:
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "demo")
    logging.basicConfig(format="dimo: %(message)s", level=logging.WARNING)
    code = 0
    try:
        app(words, prog_name="dimo")
    except DimoError as error:
        print(f"dimo: {error}", file=sys.stderr)
        code = 1
    except SystemExit as end:
        code = int(end.code or 0)
    # A camera thread that hangs inside OpenCV would abort the interpreter's shutdown.
    if any(thread.name == "dimo-capture" for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)
