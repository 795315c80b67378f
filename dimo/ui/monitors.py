"""Which monitor is meant, and which one a window is on."""

import re
from collections.abc import Mapping, Sequence

from dimo.ui.desktop import USUAL_RATE, Monitor, is_wayland, monitors
from dimo.venue import Projector

USUAL_SIZE = (1280, 720)


def monitor_names() -> list[str]:
    return [monitor.name for monitor in monitors()]


def find_monitor(wanted: str | None) -> Monitor | None:
    """By number, from 0, or by part of its name. None if it is not connected."""
    if wanted is None or wanted.isdigit():
        return {str(number): monitor for number, monitor in enumerate(monitors())}.get(wanted or "0")
    matches = (monitor for monitor in monitors() if wanted.lower() in monitor.name.lower())
    return min(matches, key=lambda monitor: len(monitor.name), default=None)  # DP-1 is not eDP-1


def monitor_to_fill(wanted: str | Monitor | None) -> Monitor | None:
    if isinstance(wanted, Monitor):  # whose handle is good only while it is listed
        return next((monitor for monitor in monitors() if monitor == wanted), find_monitor(None))
    return find_monitor(wanted) or find_monitor(None)


def screen_size(wanted: str | None) -> tuple[int, int]:
    monitor = monitor_to_fill(wanted)
    return monitor.size if monitor and min(monitor.size) > 0 else USUAL_SIZE


def monitors_at(point: tuple[float, float]) -> list[Monitor]:
    return [
        monitor
        for monitor in monitors()
        if all(0 <= point[axis] - monitor.corner[axis] < monitor.size[axis] for axis in (0, 1))
    ]


def rate_at(point: tuple[float, float] | None) -> int:
    """Where several monitors may be showing the point, the slowest one's."""
    return min((monitor.rate for monitor in (point and monitors_at(point)) or monitors()), default=USUAL_RATE)


def second_monitor(wanted: str | None) -> Monitor | None:
    """The one that is named, if the primary one is left for an operator."""
    monitor = find_monitor(wanted) if wanted else None
    return monitor if monitor and _is_apart(monitor, monitors()[0]) else None


def spare_monitor(taken: Sequence[Monitor], wanted: str | None) -> Monitor | None:
    choices = filter(None, [find_monitor(wanted), *monitors()])
    return next((each for each in choices if all(_is_apart(each, other) for other in taken)), None)


def _is_apart(one: Monitor, other: Monitor) -> bool:
    """Not the same, nor a mirror of it. Wayland need not say where a monitor is."""
    return one != other and (is_wayland() or one.corner != other.corner)


def match_monitors(
    projectors: Sequence[Projector], first: str | None, before: Mapping[int, Monitor]
) -> tuple[dict[int, Monitor], list[str]]:
    """Each projector's monitor by the projector's number, and a message for each that has none.

    One that names no monitor keeps what it had `before`, or takes the next free: `first`, then from the left.
    """
    connected, found, absences = monitors(), dict[int, Monitor](), []
    in_order = sorted(connected, key=lambda monitor: monitor.corner[::-1])
    in_order = [*filter(None, [find_monitor(first) if first else None]), *in_order]
    # Those with the best claim choose first.
    for number in sorted(range(len(projectors)), key=lambda n: (not projectors[n].monitor, n not in before)):
        name = projectors[number].monitor
        choices = _named(name, connected) if name else sorted(in_order, key=lambda m: m != before.get(number))
        if free := [monitor for monitor in choices if monitor not in found.values()]:
            found[number] = free[0]
        elif name and choices:
            absences.append(
                f"Projector {number} stays dark, since another has its monitor, {name:.60}. "
                "Give each its own in `dimo calibrate`."
            )
        else:
            absences.append(
                f"The monitor of projector {number}{f', {name:.60},' if name else ''} is not connected. "
                "It is taken as soon as it is: switch it on, or choose another in `dimo calibrate`."
            )
    return found, absences


def _named(name: str, connected: Sequence[Monitor]) -> list[Monitor]:
    """By number or by whole words, since eDP-1 or DP-10 must not stand in while DP-1 is away."""
    if name.isdigit():
        return [monitor for number, monitor in enumerate(connected) if str(number) == name]
    words = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])", re.IGNORECASE)
    return sorted((each for each in connected if words.search(each.name)), key=lambda each: len(each.name))
