"""The paths that the players have taken since the air last moved."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from dimo.players import Player
from dimo.players.frame import LEAP, Frame

TREMBLE = 2e-4  # and anything slower is at rest
LAP = 256.0  # the distance travelled starts again after this, while a shader's floats are still fine enough
BUSY, BUSTLE_TICKS = 0.075, 90  # one lively player's speed, and how long the crowd's is averaged over
BRISK = 0.008  # the speed that leaves two thirds of a full wake


@dataclass(slots=True)
class Stroke:
    """A straight path through the air, in a Player's units. Points are complex numbers, x + yj."""

    player: Player
    start: complex
    end: complex
    velocity: complex  # a tick, beside the wind's
    weight: float  # from 0 to 1: less for a ghost, for a player who is fading, and in a crowd
    length: float  # through the air, so that in a wind a player at rest has one
    travelled: float  # the player's earlier strokes together, for patterns that run along a path

    @property
    def vigour(self) -> float:
        """How fresh a wake it leaves, from 0 to 1."""
        return -self.weight * math.expm1(-abs(self.velocity) / BRISK)


class Strokes:
    def __init__(self) -> None:
        self._places: dict[int | None, complex] = {}
        self._travelled: dict[int | None, float] = {}
        self._elapsed = 0.0
        self._bustle = 0.0  # all the players' speeds together, lately

    def follow(self, frame: Frame, wind: complex, ghost_weight: float, hush: float) -> Iterator[Stroke]:
        """Frames with no tick give none: their part of the way goes into the next stroke."""
        self._elapsed += frame.elapsed
        if not frame.ticks:
            return
        before, elapsed = self._places, self._elapsed
        self._places, self._elapsed = {p.id: complex(p.x, p.y) for p in frame.players}, 0.0
        self._travelled = {number: self._travelled.get(number, 0.0) % LAP for number in self._places}
        share = (BUSY / max(self._bustle, BUSY)) ** (hush / 2)
        self._bustle *= math.exp(-elapsed / BUSTLE_TICKS)
        for player in frame.players:
            end = self._places[player.id]
            start = before.get(player.id, end)
            velocity = (end - start) / elapsed - wind
            weight = min(player.presence, 1) * (ghost_weight if player.ghost else 1)
            if TREMBLE < abs(velocity) < LEAP and weight > 0:
                length = abs(velocity) * elapsed
                yield Stroke(player, start, end, velocity, weight * share, length, self._travelled[player.id])
                self._travelled[player.id] += length
                self._bustle += weight * length / BUSTLE_TICKS
