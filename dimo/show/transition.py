"""The way from one look to the next: a morph within a scene, a fade between scenes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dimo.presets import Preset
from dimo.show.driving import Weights

DISSOLVE_TICKS = 18  # the extra trail that hides whatever cannot morph, such as a symmetry
# Particles of the old look slosh under the new law for a while, and would flicker without a trail.
SETTLING_TICKS, SETTLING_TRAIL = 240, 5.0


def needs_restart(running: Preset, wanted: Preset) -> bool:
    if (running.scene, running.count) != (wanted.scene, wanted.count):
        return True
    restarting = (name for name, setting in wanted.settings.items() if setting.restarts)
    return any(running.values[name] != wanted.values[name] for name in restarting)


@dataclass
class Morph:
    start: dict[str, Any]
    ticks: float
    drives: Weights  # those in force at the start
    age: float = 0.0

    @property
    def progress(self) -> float:
        return min(self.age / self.ticks, 1.0)

    @property
    def eased(self) -> float:
        return self.progress**2 * (3 - 2 * self.progress)

    @property
    def is_over(self) -> bool:
        return self.age >= self.ticks + SETTLING_TICKS

    def advance(self, elapsed: float) -> float:
        """Returns the share of the remaining way that this step covers: 0 once there is none."""
        left = 1 - self.progress
        self.age += elapsed
        return left and 1 - (1 - self.progress) / left

    def skip(self, names: Iterable[str]) -> None:
        for name in names:
            self.start.pop(name, None)

    def values(self, end: Preset) -> dict[str, Any]:
        if self.progress == 1:
            return dict(end.values)
        eased = self.eased
        return {
            name: end.settings[name].blend(self.start[name], value, eased)
            if type(self.start.get(name)) is type(value)
            and self.start[name] != value
            and end.settings[name].morphs
            else value
            for name, value in end.values.items()
        }

    def weights(self, end: Weights) -> Weights:
        start, eased = self.drives, self.eased
        mixed = {key: start.get(key, 0) * (1 - eased) + end.get(key, 0) * eased for key in {**start, **end}}
        return {drive: weight for drive, weight in mixed.items() if weight > 1e-3 or drive in end}

    @property
    def extra_trail(self) -> float:
        settling = SETTLING_TRAIL * min(max((self.ticks + SETTLING_TICKS - self.age) / 120, 0), 1)
        return settling + min(DISSOLVE_TICKS, self.ticks / 3) * (1 - self.progress) ** 2
