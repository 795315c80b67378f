"""`dimo autostart`: the exhibit starts at login."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from dimo.cli import options
from dimo.cli.exhibit import Target
from dimo.errors import trying_to


def autostart(
    target: Target = None,
    changes: options.Changes = None,
    count: options.Count = "auto",
    seed: options.Seed = 0,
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
    remove: Annotated[bool, Option("--remove", "--undo", help="No longer start at login.")] = False,
    only_print: Annotated[
        bool, Option("--print", "--dry-run", help="Print the file, and write nothing.")
    ] = False,
) -> None:
    """Start `dimo exhibit`, with these options, whenever this user logs in."""
    from dimo.exhibit.autostart import camera_path, entry_path, entry_text
    from dimo.inputs.udp import parse_address
    from dimo.presets.counts import parse_count
    from dimo.system.passwords import holds_password
    from dimo.system.storage import write_atomically

    path = entry_path()
    if remove:
        _remove(path, only_print)
        if not only_print:
            camera_path().unlink(missing_ok=True)
        return
    # A mistake is best found now, while someone is there to read of it.
    programme = _programme(target, options.parse_changes(changes))
    for option, address in (("--tuio", tuio), ("--osc", osc), ("--osc-out", osc_out), ("--remote", remote)):
        if address is not None:
            parse_address(address, option)
    secret = camera if camera and holds_password(camera) else None
    camera = None if secret else camera
    given = {
        "count": None if count == "auto" else parse_count(count),
        "seed": seed or None,
        "camera": Path(camera).absolute() if camera and os.path.isfile(camera) else camera,  # noqa: PTH113
        "camera-from": secret and camera_path(),
        "follow": follow,
        "ghosts": ghosts,
        "tuio": tuio,
        "osc": osc,
        "listen": listen and _checked_music(listen),
        "midi": midi,
        "monitor": monitor,
        "speaker": speaker,
        "osc-out": osc_out,
        "remote": remote,
    }
    words = [f"--{name}={value}" for name, value in given.items() if value is not None]
    words += [] if sound is None else ["--sound" if sound else "--no-sound"]
    words += [f"--input={_checked_input(option)}" for option in inputs or ()]
    text = entry_text([*words, *programme])
    if only_print:
        print(f"# {path}\n{text}", end="")
    else:
        if secret:
            write_atomically(camera_path(), secret, private=True)
        write_atomically(path, text)
        if not secret:
            camera_path().unlink(missing_ok=True)
        print(f"Wrote {path}\nThe exhibit now starts at login. Have the system log this user in by itself.")


def _checked_music(source: str) -> str:
    from dimo.inputs.music import open_music, sound_path

    if not (path := sound_path(source)):
        return source
    open_music(source).close()
    return str(path.absolute())


def _programme(target: str | None, changes: dict[str, str]) -> list[str]:
    """The words for what to play, checked. Files get whole paths, since a login starts in another folder."""
    from dimo.exhibit.playlist import find_target, listed_playlists, load_playlist
    from dimo.exhibit.rotation import Rotation
    from dimo.presets import listed_presets
    from dimo.settings import plain_name

    path = find_target(target)
    rotation = Rotation(load_playlist(path), changes).checked()
    files = {named for preset in rotation.presets() for named in preset.paths.items()} if changes else set()
    words = []
    for key, value in changes.items():
        file = Path(value.strip()).absolute()
        words.append(f"--set={key}={file if (plain_name(key), file) in files else value}")
    if target:
        words.append(target if target.lower() in listed_playlists() | listed_presets() else str(path))
    return words


def _checked_input(option: str) -> str:
    """It is found but not opened, since a running exhibit may have its port or device."""
    from dimo.inputs.inputs import find_input

    find_input(name := option.partition("=")[0])
    text = option[len(name) + 1 :]
    return f"{name}={Path(text).absolute()}" if os.path.isfile(text) else option  # noqa: PTH113


def _remove(path: Path, only_print: bool) -> None:
    if not os.path.lexists(path):
        print("The exhibit was not set to start at login.")
    elif only_print:
        print(f"Would remove {path}")
    else:
        with trying_to("remove", path, "Delete it yourself."):
            path.unlink()
        print(f"Removed {path}")
