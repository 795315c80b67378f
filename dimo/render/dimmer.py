"""How much of the picture's light is let out: a room's brightness, and the blackout."""

from dataclasses import dataclass

SECONDS = 0.8  # from full light to black


@dataclass
class Dimmer:
    """`level` is a share of the display's value, as the eye judges it."""

    brightness: float = 1.0
    is_blacked_out: bool = False
    level: float = 1.0

    def advance(self, seconds: float) -> None:
        wanted, step = 0.0 if self.is_blacked_out else self.brightness, seconds / SECONDS
        self.level = min(max(wanted, self.level - step), self.level + step)
