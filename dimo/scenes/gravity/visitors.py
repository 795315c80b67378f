"""The players as masses among the stars."""

from collections.abc import Sequence

import numpy as np

from dimo.players import MAX_PLAYERS, Player
from dimo.render.view import View
from dimo.scenes import TICKS_PER_SECOND
from dimo.scenes.gravity.census import Census
from dimo.scenes.gravity.simulation import ALONE, ZERO, Outside
from dimo.scenes.gravity.system import Values

TETHER_SECONDS = 3.0


class Visitors:
    def __init__(self) -> None:
        self.have_pulled = False

    def outside(
        self, players: Sequence[Player], view: View, cores: np.ndarray, census: Census, values: Values
    ) -> Outside:
        weighed = [(player.x, player.y, mass) for player in players if (mass := _mass(player, values))]
        self.have_pulled |= bool(weighed)
        if not self.have_pulled:
            return ALONE
        visitors = np.zeros((MAX_PLAYERS, 4), np.float32)
        if weighed:
            places, seen = np.array(weighed), view.to_places(cores[:, 0])
            visitors[: len(places), 3] = places[:, 2]
            # A player has no depth of their own, and takes that of the galaxy that they look near to.
            nearness = (np.square(places[:, None, :2] - seen[:, :2]).sum(axis=2) + 0.05) ** -2
            places[:, 2] = nearness @ seen[:, 2] / nearness.sum(axis=1)
            visitors[: len(places), :3] = view.to_positions(places)
        size = values["gravity.player_size"] * view.half_height
        return Outside(len(weighed), visitors, size, _tether(census, values))


def _mass(player: Player, values: Values) -> float:
    share = values["gravity.ghost_mass"] if player.ghost else 1.0
    return values["gravity.player_mass"] * share * player.strength * player.presence


def _tether(census: Census, values: Values) -> tuple[float, ...]:
    """A player who kept ahead of a view that follows the galaxy would speed it up without end."""
    time = TETHER_SECONDS * TICKS_PER_SECOND * values["gravity.dt"] * values["gravity.steps"]
    if values["gravity.halo"] or not time:
        return ZERO
    return tuple(-census.velocity / time)
