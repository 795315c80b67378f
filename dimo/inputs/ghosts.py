"""Ghost players, who keep the piece alive when nobody else does."""

import math
import random

from dimo.players import COLOURS, MAX_PLAYERS, Report, Sighting

GHOST_COLOURS = tuple(COLOURS[name] for name in ("cyan", "magenta", "yellow", "red", "green", "blue"))
TRIO = 3  # each three share a ring
RINGS = (0.5, 0.7, 0.3, 0.6, 0.4, 0.2)


class Ghosts:
    """Each wanders on a smooth path of its own. Set `count` to call or dismiss them."""

    def __init__(self, count: int = 3, seed: int = 0) -> None:
        self.count, self.speed, self._polled_at = count, 1.0, 0.0
        self.head_start = 0.0  # seconds that they have wandered when `now` is 0
        self.period = 0.0  # seconds after which every path closes. At 0 none ever repeats
        luck = random.Random(seed)
        self._phases = [[luck.uniform(0, math.tau) for _ in range(4)] for _ in range(MAX_PLAYERS)]

    def _angle(self, speed: float, now: float, phase: float) -> float:
        """It grows at about `speed`. Where a period is too short for a whole turn, it swings instead."""
        if not self.period:
            return speed * now + phase
        turns, cycle = speed * self.period / math.tau, math.tau * now / self.period
        return phase + (round(turns) * cycle if round(turns) else turns * math.sin(cycle + 3 * phase))

    def _sighting(self, ghost: int, now: float, aspect: float) -> Sighting:
        ring, place = divmod(ghost, TRIO)
        pace = 1 + 0.17 * place + 0.05 * ring
        a, b, c, d = (
            math.sin(self._angle(speed * pace, now, phase))
            for speed, phase in zip((0.29, 0.37, 0.83, 0.71), self._phases[ghost], strict=True)
        )
        # A shared slow turn keeps them apart; the rest is their own.
        angle = self._angle(0.13, now, 0.0) + math.tau * (place + 0.38 * ring) / TRIO + 0.45 * a
        reach = RINGS[ring] + 0.14 * b
        x = aspect * (reach * math.cos(angle) + 0.07 * c)
        y = 0.85 * reach * math.sin(angle) + 0.11 * d
        return Sighting(x, y, GHOST_COLOURS[ghost % len(GHOST_COLOURS)], key=ghost, ghost=True)

    def poll(self, now: float, aspect: float) -> list[Report]:
        self.head_start -= (now - self._polled_at) * (1 - self.speed)
        self._polled_at = now
        ghosts, time = range(min(self.count, MAX_PLAYERS)), now + self.head_start
        return [Report(now, tuple(self._sighting(ghost, time, aspect) for ghost in ghosts), exact=True)]

    def close(self) -> None:
        pass
