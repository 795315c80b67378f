"""Ghost players, who keep the piece alive when nobody else does."""

import math
import random

from dimo.players import COLOURS, Report, Sighting

GHOST_COLOURS = (COLOURS["cyan"], COLOURS["magenta"], COLOURS["yellow"])


class Ghosts:
    """Each wanders on a smooth path of its own that never repeats. Set `count` to call or dismiss them."""

    def __init__(self, count: int = 3, seed: int = 0) -> None:
        self.count, self.speed = count, 1.0
        self._polled_at = self._behind = 0.0  # the seconds that they have lost by going slowly
        luck = random.Random(seed)
        self._phases = [[luck.uniform(0, math.tau) for _ in range(4)] for _ in GHOST_COLOURS]

    def _sighting(self, ghost: int, now: float, aspect: float) -> Sighting:
        a, b, c, d = self._phases[ghost]
        pace = 1 + 0.17 * ghost
        # A shared slow turn keeps them apart; the rest is their own.
        angle = 0.13 * now + math.tau * ghost / len(GHOST_COLOURS) + 0.45 * math.sin(0.29 * pace * now + a)
        reach = 0.5 + 0.14 * math.sin(0.37 * pace * now + b)
        x = aspect * (reach * math.cos(angle) + 0.07 * math.sin(0.83 * pace * now + c))
        y = 0.85 * reach * math.sin(angle) + 0.11 * math.sin(0.71 * pace * now + d)
        return Sighting(x, y, GHOST_COLOURS[ghost], key=ghost, ghost=True)

    def poll(self, now: float, aspect: float) -> list[Report]:
        ghosts = range(min(self.count, len(GHOST_COLOURS)))
        self._behind += (now - self._polled_at) * (1 - self.speed)
        self._polled_at, time = now, now - self._behind
        return [Report(now, tuple(self._sighting(ghost, time, aspect) for ghost in ghosts), exact=True)]

    def close(self) -> None:
        pass
