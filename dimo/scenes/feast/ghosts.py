"""The game's own ghosts, who show how it is played and give a lone player someone to beat."""

import math
from typing import TYPE_CHECKING

from dimo.players import COLOURS, Rgb
from dimo.scenes.feast.pieces import Eater, direction

if TYPE_CHECKING:
    from dimo.scenes.feast.game import Game

SPEED, POLITE_SPEED = 0.013, 0.004  # a tick; the second while a person is no further ahead than it
SPRAY_TICKS = 200  # at least, between sprays
FADE_TICKS = 30
LIKED_COLOURS = [COLOURS[name] for name in ("cyan", "magenta", "green", "violet", "blue", "orange")]


class GhostTeam:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self.eaters: list[Eater] = []

    def step(self) -> None:
        game = self._game
        most = game.values["feast.ghosts"]
        wanted = min(most, max(2 - len(game.people), 0)) if game.people else most
        if len(self.eaters) < wanted:
            self.eaters.append(Eater(self._spare_colour(), game.random_place()))
        for number, ghost in enumerate(self.eaters):
            ghost.presence = min(ghost.presence + (1 if number < wanted else -1) / FADE_TICKS, 1.0)
            if any(math.dist(ghost.colour, person.colour) < 0.3 for person in game.people.values()):
                ghost.colour = self._spare_colour()
            if ghost not in game.winners:
                self._steer(ghost, number)
            self._tease(ghost)
        self.eaters = [ghost for ghost in self.eaters if ghost.presence > 0]

    def _spare_colour(self) -> Rgb:
        taken = [eater.colour for eater in self._game.eaters]
        return max(
            LIKED_COLOURS, key=lambda colour: min([0.6, *(math.dist(colour, other) for other in taken)])
        )

    def _steer(self, ghost: Eater, number: int) -> None:
        game = self._game
        velocity = ghost.velocity
        ahead = ghost.place + 20 * velocity
        if game.chips and not game.fanfare_ticks:
            goal = min((chip.place for chip in game.chips), key=lambda place: abs(place - ahead))
        else:  # round the winner
            lap = game.tick / 70 + 2.1 * number
            goal = complex(0.7 * game.aspect * math.cos(lap), 0.65 * math.sin(lap))
        pull = direction(goal - ghost.place) * min(abs(goal - ghost.place) / 0.1, 1)
        for other in game.eaters:
            gap = ghost.place - other.place
            if other is not ghost and abs(gap) < 0.5:
                pull += direction(gap) * (2 - 4 * abs(gap))
        is_polite = game.people and all(person.score <= ghost.score for person in game.people.values())
        ghost.move_to(
            ghost.place + velocity + (pull * (POLITE_SPEED if is_polite else SPEED) - velocity) * 0.06
        )

    def _tease(self, ghost: Eater) -> None:
        """Now and then it sprays whoever is furthest ahead, but a person only if they can afford it."""
        game = self._game
        if game.tick - ghost.sprayed_at < SPRAY_TICKS or game.fanfare_ticks or game.luck.random() > 0.01:
            return
        rivals = [
            other
            for other in game.eaters
            if 0.4 < abs(other.place - ghost.place) < 1.7
            and other.score > (ghost.score + game.values["feast.spill"] if other.baton else 0)
        ]
        if rivals:
            game.spray(ghost, max(rivals, key=lambda other: other.score).place - ghost.place)
