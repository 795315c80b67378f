"""A fade to the bare ground, black or paper, and back."""

from dataclasses import dataclass


@dataclass
class Fade:
    """`level` runs down to 0 while a restart is waiting, and back up to 1 after it."""

    level: float = 1.0
    ticks: float = 1.0  # for one way
    is_leaving: bool = False
    takes_ground: bool = False  # between paper and light, all goes through black

    def advance(self, elapsed: float) -> None:
        change = elapsed / self.ticks
        self.level = min(max(self.level + (-change if self.is_leaving else change), 0.0), 1.0)
