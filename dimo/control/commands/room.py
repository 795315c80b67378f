"""Commands that suit the piece to its room. They leave nothing to undo or save."""

from typing import Any

from dimo.control.commands import command
from dimo.control.controller import Controller


def set_levels(control: Controller, brightness: float, volume: float, speed: float) -> None:
    """Each is a share of the usual."""
    control.show.dimmer.brightness, control.volume = brightness, volume
    control.show.speed = control.inputs.ghosts.speed = speed


@command()
def heed_staff(control: Controller, wishes: dict[str, Any]) -> None:
    """All that an exhibit's staff have set on their page."""
    control.heed_staff(wishes)
