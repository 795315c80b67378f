"""What lets visitors find themselves: a streak behind each, and a ring as they come, rest and go."""

import math
from dataclasses import dataclass

import numpy as np

from dimo.gpu import Gpu, Texture
from dimo.gpu.source import Defines
from dimo.players import MAX_PLAYERS, Player
from dimo.players.frame import LEAP, TICKS_PER_SECOND, Frame
from dimo.players.packing import packed
from dimo.render.picture import format_of

POINTS = 16  # of a streak, as in streaks.comp
MARGIN = 0.06  # round a streak or a ring, for its glow
STILL, ARRIVING_SECONDS, SETTLING_SECONDS, BREATH_SECONDS = 0.002, 0.8, 0.8, 3.0


@dataclass(slots=True)
class Visitor:
    player: Player
    seconds: float = 0.0
    still_seconds: float = 0.0
    is_leaving: bool = False

    def follow(self, player: Player, seconds: float) -> None:
        if player.presence != self.player.presence:
            self.is_leaving = player.presence < self.player.presence
        is_still = abs(player.vx) + abs(player.vy) < STILL
        settled = min(self.still_seconds, 2 * SETTLING_SECONDS)
        self.still_seconds = self.still_seconds + seconds if is_still else max(settled - 6 * seconds, 0)
        self.player, self.seconds = player, self.seconds + seconds

    @property
    def ring(self) -> tuple[float, float]:
        """Its radius and its brightness."""
        if self.is_leaving:
            presence = min(max(self.player.presence, 0), 1)
            return 0.2 * presence, 3 * (1 - presence)
        if (left := 1 - self.seconds / ARRIVING_SECONDS) > 0:
            return 0.3 * (1 - left**2), left
        breath = math.sin(math.tau * self.seconds / BREATH_SECONDS)
        return 0.095 + 0.015 * breath, 0.55 * min(max(self.still_seconds / SETTLING_SECONDS - 1, 0), 1)


class Streaks:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._visitors: list[Visitor] = []
        self._paths = np.zeros((0, POINTS), np.complex64)  # a row for each, newest first
        self._ages = np.zeros(POINTS, np.float32)  # as shares of a streak's life

    def follow(self, frame: Frame, life: float) -> None:
        """`life` is in seconds, and 0 for none of this."""
        people = [player for player in frame.players if not player.ghost] if life else []
        if [player.id for player in people] != [visitor.player.id for visitor in self._visitors]:
            self._regroup(people)
        if not people or not frame.elapsed:
            return
        seconds, paths, ages = frame.elapsed / TICKS_PER_SECOND, self._paths, self._ages
        for row, (visitor, player) in enumerate(zip(self._visitors, people, strict=True)):
            visitor.follow(player, seconds)
            if math.hypot(player.vx, player.vy) > LEAP:
                paths[row] = complex(player.x, player.y)
        places, step = np.array([complex(player.x, player.y) for player in people]), seconds / life
        ages += step
        if step * POINTS > 1.8:  # a slow frame gets a point between, on the curve through the last ones
            self._add(0.375 * places + 0.75 * paths[:, 0] - 0.125 * paths[:, 2], step / 2)
        if (ages[1] - step) * POINTS > 0.95 or step * POINTS > 0.95:
            self._add(places, 0.0)
        paths[:, 0], ages[0] = places, 0.0

    def draw(self, picture: Texture, aspect: float, finish: Defines, **levels: float) -> None:
        # A CPU cannot skip the pixels between visitors, so it takes each by itself.
        together = 1 if self._gpu.is_software else MAX_PLAYERS
        for first in range(0, len(self._visitors), together):
            self._draw(slice(first, first + together), together, picture, aspect, finish, levels)

    def _draw(
        self, rows: slice, slots: int, picture: Texture, aspect: float, finish: Defines, levels: dict
    ) -> None:
        visitors, (width, height) = self._visitors[rows], picture.size
        points = self._paths[rows].view(np.float32).reshape(-1, POINTS, 2)
        rings = [visitor.ring for visitor in visitors]
        reach = np.array([[MARGIN + radius * (light > 0)] for radius, light in rings], np.float32)
        boxes = np.hstack([points.min(1) - reach, points.max(1) + reach])
        (left, bottom), (right, top) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
        first = max(int((left / aspect + 1) * width / 2), 0), max(int((bottom + 1) * height / 2), 0)
        end = (
            min(int((right / aspect + 1) * width / 2) + 1, width),
            min(int((top + 1) * height / 2) + 1, height),
        )
        if first[0] < end[0] and first[1] < end[1]:
            self._gpu.run(
                "render/streaks.comp",
                (end[0] - first[0], end[1] - first[1]),
                (("SLOTS", slots), *format_of(picture), *finish),
                picture=picture,
                first_pixel=first,
                visitor_count=len(visitors),
                points=points.tobytes().ljust(slots * POINTS * 8, b"\0"),
                ages=self._ages,
                boxes=packed(boxes.ravel().tolist()),
                rings=packed([part for ring in rings for part in ring], each=2),
                inks=packed(
                    [part for v in visitors for part in (*(v.player.colour or ()), v.player.presence)]
                ),
                **levels,
            )

    def _add(self, places: np.ndarray, age: float) -> None:
        self._paths[:, 1:], self._ages[1:] = self._paths[:, :-1], self._ages[:-1]
        self._paths[:, 0], self._ages[0] = places, age

    def _regroup(self, people: list[Player]) -> None:
        known = {v.player.id: (v, path) for v, path in zip(self._visitors, self._paths, strict=True)}
        pairs = [known.get(p.id) or (Visitor(p), np.full(POINTS, complex(p.x, p.y))) for p in people]
        self._visitors = [visitor for visitor, _ in pairs]
        self._paths = np.array([path for _, path in pairs], np.complex64).reshape(-1, POINTS)
