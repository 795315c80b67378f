"""A frame's time and its players."""

from collections.abc import Sequence
from dataclasses import dataclass

from dimo.players import Bodies, Player

TICKS_PER_SECOND = 60
LEAP = 1.0  # units a tick; anything faster has jumped, and did not pass through the places between


@dataclass(slots=True)
class Frame:
    """One displayed frame. At 30 Hz it holds two ticks; at 144 Hz, often none."""

    tick: int  # how many ticks had passed before this frame
    ticks: int  # how many to step now
    lag: float  # the moment to draw is this share of a tick before the newest state
    elapsed: float  # since the moment last drawn, in ticks
    players: Sequence[Player]  # each with its id, colour and velocity
    bodies: Bodies | None = None  # None: no camera is looking for any
