"""`dimo autostart`: the exhibit starts at login."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from dimo.cli import options
from dimo.cli.exhibit import Target
from dimo.errors import DimoError


def autostart(
    target: Target = None,
    changes: options.Changes = None,
    count: options.Count = "auto",
    seed: options.Seed = 0,
    camera: options.CameraSource = None,
    tuio: options.TuioAddress = None,
    osc: options.OscAddress = None,
    monitor: options.Monitor = None,
    remove: Annotated[bool, Option("--remove", "--undo", help="No longer start at login.")] = False,
    only_print: Annotated[
        bool, Option("--print", "--dry-run", help="Print the file, and write nothing.")
    ] = False,
) -> None:
    """Start `dimo exhibit`, with these options, whenever this user logs in."""
    from dimo.counts import parse_count
    from dimo.exhibit.autostart import entry_path, entry_text
    from dimo.exhibit.playlist import find_target, load_playlist
    from dimo.exhibit.rotation import Rotation
    from dimo.storage import write_atomically

    path = entry_path()
    if remove:
        _remove(path, only_print)
        return
    # A mistake is best found now, while someone is there to read of it.
    Rotation(load_playlist(find_target(target)), options.parse_changes(changes)).checked()
    given = {
        "count": None if count == "auto" else parse_count(count),
        "seed": seed or None,
        "camera": camera and _absolute(camera),
        "tuio": tuio,
        "osc": osc,
        "monitor": monitor,
    }
    words = [f"--{name}={value}" for name, value in given.items() if value is not None]
    words += [f"--set={change}" for change in changes or ()]
    text = entry_text([*words, _absolute(target)] if target else words)
    if only_print:
        print(f"# {path}\n{text}", end="")
    else:
        write_atomically(path, text)
        print(f"Wrote {path}\nThe exhibit now starts at login. Have the system log this user in by itself.")


def _absolute(name: str) -> str:
    """A file must still be found from the folder that a login starts in."""
    return str(Path(name).absolute()) if os.path.isfile(name) else name  # noqa: PTH113


def _remove(path: Path, only_print: bool) -> None:
    if not os.path.lexists(path):
        print("The exhibit was not set to start at login.")
    elif only_print:
        print(f"Would remove {path}")
    else:
        try:
            path.unlink()
        except OSError as error:
            raise DimoError(f"Cannot remove {path}: {error.strerror}. Delete it yourself.") from None
        print(f"Removed {path}")
