"""Commands that change how the piece runs, and leave nothing to undo or save."""

from dimo.control.commands import command
from dimo.control.controller import Controller
from dimo.control.pacing.rate_keeper import Timing
from dimo.inputs.inputs import GHOSTS
from dimo.presets.dressing import Dressing


@command("space", help="Pause")
def pause(control: Controller) -> str:
    control.is_paused = not control.is_paused
    return "Paused" if control.is_paused else "Playing"


@command("b", help="Black out, or bring the picture back", over_osc=True)
def blackout(control: Controller, is_on: bool | None = None) -> str:
    dimmer = control.show.dimmer
    dimmer.is_blacked_out = not dimmer.is_blacked_out if is_on is None else is_on
    return "Blacked out. B brings the picture back" if dimmer.is_blacked_out else "The picture is back"


@command("r", help="Start the scene afresh")
def reset(control: Controller) -> None:
    control.show.reset()


@command("g", help="Ghosts on or off")
def ghosts(control: Controller) -> str:
    control.inputs.ghosts_alone = 0 if control.inputs.ghosts_alone else control.show.ghosts or GHOSTS
    return "Ghosts on" if control.inputs.ghosts_alone else "Ghosts off"


def call_ghosts(control: Controller, count: int | None) -> None:
    """As `--ghosts` does. None leaves the usual number."""
    if count is not None:
        control.inputs.ghosts_alone = control.show.ghosts = count


def carry_on(control: Controller, ghosts: int, is_count_automatic: bool) -> None:
    """Ends a pause, and puts back what an artist may have left switched off."""
    control.is_paused, control.inputs.ghosts_alone = False, ghosts
    if is_count_automatic and not control.is_count_automatic:
        control.release_count(to_automatic=True)


def resize(control: Controller, size: tuple[int, int]) -> None:
    control.show.resize(size, control.show.scale)


def set_bits(control: Controller, bits: int) -> None:
    control.show.bits = bits


def dress(control: Controller, dressing: Dressing) -> None:
    control.show.dress(dressing)


def invite(control: Controller, is_wanted: bool) -> None:
    if control.show.words:
        control.show.words.is_inviting = is_wanted


def keep_rate(control: Controller, timing: Timing) -> None:
    if control.keeper and not control.is_paused:
        control.keeper.see(control.show.stage.preset, timing)
        control.take_rung()


def redraw(control: Controller) -> None:
    """Shows a change of view in a scene that is paused."""
    if control.is_paused:
        control.show.advance(0, control.show.players)
