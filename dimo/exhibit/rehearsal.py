"""Plays a moment of every preset before the first picture, so that no change has to wait for a compiler.

A card's driver stops all drawing while it compiles. It has a cache, so only a first start is slow.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from dimo.control.controller import Controller
from dimo.errors import DimoError
from dimo.exhibit.playlist import Entry
from dimo.exhibit.rotation import Rotation
from dimo.players import Player

LONGEST_SECONDS = 30.0


def rehearse(control: Controller, rotation: Rotation, announce: Callable[[Entry], None]) -> None:
    """A command. `announce` is told of each entry first, so that one that hangs the driver gets the blame."""
    show, first, end = control.show, control.show.preset, time.perf_counter() + LONGEST_SECONDS
    for entry in {entry.preset: entry for entry in rotation.playlist.entries}.values():
        if time.perf_counter() > end:
            break
        announce(entry)
        with suppress(DimoError):  # it is reported when its turn comes
            show.load(rotation.load(entry))
            for place in (0.0, 0.05, 0.1):
                show.step([Player(place, 0.0)])
                show.picture()
    announce(rotation.entry)
    show.load(first)
    show.reset()
