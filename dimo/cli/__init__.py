"""The `dimo` command. Each subcommand keeps its heavy imports inside it, so that `--help` is quick."""

import logging
import os
import sys
import threading
from pkgutil import resolve_name
from typing import Annotated

import typer

from dimo.cli.terminal import make_printing_harmless
from dimo.errors import DimoError

app = typer.Typer(
    help="Millions of particles that swirl round glowing batons. With no command, dimo opens the demo.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS = (
    "demo",
    "exhibit",
    "calibrate",
    "render",
    "track",
    "simulate",
    "play",
    "presets",
    "settings",
    "status",
    "report",
    "autostart",
    "doctor",
    "bench",
)
for name in COMMANDS:
    module = "listing" if name in ("presets", "settings") else name
    app.command()(resolve_name(f"dimo.cli.{module}:{name}"))


@app.callback(invoke_without_command=True, subcommand_metavar="COMMAND [ARGS]...")
def _options(
    version: Annotated[bool, typer.Option("--version", help="Print dimo's version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"dimo {metadata.version('dimo')}")
        raise typer.Exit


def with_command(words: list[str]) -> list[str]:
    """`dimo`, `dimo --camera 0` and `dimo fire` are the demo, and `dimo help render` is its --help."""
    first = words[0] if words else "-"
    if first in ("-h", "--help", "--version", *COMMANDS):
        return words
    if first == "help":
        return [*words[1:], "--help"]
    if first.startswith("-"):
        return ["demo", *words]
    from dimo.presets import find_preset

    return ["demo", *words] if find_preset(first) else words


def main() -> None:
    make_printing_harmless()
    logging.basicConfig(format="dimo: %(message)s", level=logging.WARNING)
    code = 0
    try:
        app(with_command(sys.argv[1:]), prog_name="dimo")
    except DimoError as error:
        print(f"dimo: {error}", file=sys.stderr)
        code = 1
    except OSError as error:  # such as a home folder that may not be read, or output to a full disk
        print(f"dimo: {error}. Check the folder, its permissions and its space.", file=sys.stderr)
        code = 1
    except SystemExit as end:
        code = int(end.code or 0)
    # A camera thread that hangs inside OpenCV would abort the interpreter's shutdown.
    if any(thread.name == "dimo-capture" for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)
