"""Following one noisy point, and telling several apart."""

from collections.abc import Sequence
from math import exp, hypot, inf, tanh

# Lengths are in a Player's units: 0.01 is 3.6 pixels of a 720p picture.
NOISE = 0.015  # a surprise well below this is taken for noise, and one well above it for a move
BRISK = 0.7  # per second; above this speed, sightings are taken as they come
REST_SECONDS = 0.25  # how long a point at rest is averaged over
COAST_SECONDS = 0.12  # how far ahead an unseen point is carried before it stops
BEND = 0.8  # how much of the acceleration is expected to last
BEND_SECONDS = 0.03  # and how long it is averaged over
EASE_SECONDS = 0.025  # how quickly a wrong prediction is put right on screen
GAP_SECONDS = 0.25  # after a longer gap, what was known of the speed is out of date
REACH = 0.12  # a point is looked for this far from where it is expected,
REACH_PER_SECOND = 8.0  # and further for each second unseen,
MAX_REACH = 0.9  # up to this


class Motion:
    """An alpha-beta filter whose gains rise with speed and surprise: still at rest, and no lag in a swing.

    The idea of a speed-adaptive gain is from the One Euro filter (Casiez, Roussel and Vogel, 2012).
    Points are complex numbers, x + yj.
    """

    __slots__ = ("bend", "correction", "pace", "place", "time", "velocity")

    def __init__(self, place: complex, time: float) -> None:
        self.place, self.time = place, time
        self.velocity = self.correction = 0j
        self.bend = 0j  # the recent acceleration, which keeps a prediction on the arc of a swing
        self.pace = 0.0  # the recent speed, which outlasts the turn at the end of a swing

    def see(self, place: complex, time: float, lead: float = 0.0) -> None:
        shown = self.shown(time, lead)
        elapsed = time - self.time
        if elapsed > GAP_SECONDS:
            self.velocity = (place - self.place) / elapsed
            self.place, self.bend = place, 0j
        else:
            elapsed = max(elapsed, 1 / 120)  # sightings can arrive in bursts
            expected = self.place + self.velocity * elapsed
            surprise = place - expected
            stir = (abs(surprise) / NOISE) ** 4 + (self.pace / BRISK) ** 2
            calm = exp(-elapsed / REST_SECONDS) / (1 + stir)
            self.place = place - surprise * calm
            push = surprise * ((1 - calm) ** 2 / (1 + calm) / elapsed)
            self.velocity += push
            self.bend += (BEND * (1 - calm) * push / elapsed - self.bend) * (1 - exp(-elapsed / BEND_SECONDS))
        self.pace = max(abs(self.velocity), self.pace * exp(-elapsed / REST_SECONDS))
        self.time = time
        self.correction = shown - self.ahead(lead, self.bend)

    def ahead(self, seconds: float, bend: complex = 0j) -> complex:
        coasted = COAST_SECONDS * tanh(seconds / COAST_SECONDS)
        # The velocity is that of the last step, so it is already half a camera frame old.
        return self.place + (self.velocity + bend * (coasted + 1 / 30) / 2) * coasted

    def shown(self, now: float, lead: float = 0.0) -> complex:
        """Where to draw it: an unbroken path through and between sightings, `lead` seconds ahead of them."""
        elapsed = max(now - self.time, 0.0)
        return self.ahead(elapsed + lead, self.bend) + self.correction * exp(-elapsed / EASE_SECONDS)

    def mismatch(self, place: complex, time: float) -> float:
        """How unlikely it is that this point is now at `place`. Infinite if it is out of reach."""
        elapsed = max(time - self.time, 0.0)
        # An unseen point may have gone straight on, or stopped anywhere along the way.
        stopped, straight = self.ahead(elapsed), self.place + self.velocity * elapsed
        path = straight - stopped
        along = ((place - stopped) / path).real if abs(path) > 1e-9 else 0.0
        distance = abs(place - stopped - path * min(max(along, 0.0), 1.0))
        if distance > min(REACH + REACH_PER_SECOND * elapsed, MAX_REACH):
            return inf
        return hypot(distance, 0.3 * abs(place - straight)) + 0.5 * min(elapsed, GAP_SECONDS)


def pair(costs: Sequence[Sequence[float]]) -> dict[int, int]:
    """A row for each column that can have one: cheapest first, then exchanged where that lowers the sum."""
    choices = [(cost, row, column) for row, line in enumerate(costs) for column, cost in enumerate(line)]
    rows: dict[int, int] = {}
    for _, row, column in sorted(choice for choice in choices if choice[0] < inf):
        if column not in rows and row not in rows.values():
            rows[column] = row
    for a in rows:
        for b in rows:
            first, second = costs[rows[a]], costs[rows[b]]
            if a < b and first[b] ** 2 + second[a] ** 2 < first[a] ** 2 + second[b] ** 2:
                rows[a], rows[b] = rows[b], rows[a]
    return rows
