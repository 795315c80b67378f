"""The field's particles on the GPU. When their number changes, those who come or go do so by fading."""

from collections.abc import Iterator
from typing import Any

from dimo.gpu import Array
from dimo.gpu.quick_reading import QuickReading
from dimo.scenes import Stage
from dimo.scenes.field.mesh import Plane

WIDTH = 14  # the words in a Particle of particle.glsl
FADE_TICKS = 45
LONGEST_STROKE = 1.0  # in a Player's units; it gathers field.gather of the points, and a longer one no more
BIRTH = "scenes/field/birth.comp"


class Crowd:
    def __init__(self, stage: Stage, plane: Plane) -> None:
        self.stage = stage
        self.array = Array(stage.gpu, stage.count, WIDTH)
        self._reading = QuickReading(stage.gpu)
        self._settled, self._presence = stage.count, 1.0  # as in particle.glsl
        self._gathered = 0.0  # the points take turns to be gathered, and this is how far round that has come
        for count, chunk in self.chunks():
            no_old = {"OldParticles": chunk["Particles"], "old_chunk": (0, 0), "old_count": 0}
            stage.gpu.run(BIRTH, count, world=plane.world, has_twins=False, **no_old, **chunk)

    @property
    def weight(self) -> float:
        """How many are here, counting those who are fading as parts."""
        return self._settled + self._presence * (self.array.count - self._settled)

    def chunks(self, most: int | None = None, is_quick: bool = False) -> Iterator[tuple[int, dict[str, Any]]]:
        """For each chunk of the first `most` particles, their number and the values of particle.glsl."""
        for chunk in self.array.chunks:
            count = chunk.count if most is None else min(chunk.count, most - chunk.first)
            if count > 0:
                values = {"Particles": chunk.buffer, "chunk": (chunk.first, count)}
                if is_quick:
                    values |= self._reading.of(chunk.buffer, 4 * WIDTH * count)
                yield count, values | {"settled": self._settled, "presence": self._presence}

    def follow_count(self, plane: Plane, elapsed: float) -> None:
        wanted, held = self.stage.count, self.array.count
        # Where many share a place, a change cannot be seen, and twins keep the pattern.
        is_dense = min(wanted, held) > 4 * plane.places
        if wanted > held:
            self._resize(wanted, plane, has_twins=is_dense)
            self._settled, self._presence = held, 1.0 if is_dense else 0.0
        elif wanted == held:
            self._presence = min(self._presence + elapsed / FADE_TICKS, 1.0)
        else:
            if wanted < self._settled:
                self._presence = 1.0
            self._settled, self._presence = wanted, self._presence - elapsed / FADE_TICKS
            if is_dense or self._presence <= 0:
                self._resize(wanted, plane, has_twins=False)
                self._presence = 1.0
        if wanted == self.array.count and self._presence == 1:
            self._settled = wanted

    def gather(self, plane: Plane) -> None:
        """Draws points to this frame's strokes, which would otherwise often cross nothing."""
        for stroke in self.stage.air.strokes:
            share = self.stage.values["field.gather"] * min(stroke.length, LONGEST_STROKE) * stroke.weight**3
            before, self._gathered = self._gathered % 1, self._gathered % 1 + share
            for count, chunk in self.chunks():
                first = int(before * count)
                if taken := int(self._gathered * count) - first:
                    self.stage.gpu.run(
                        "scenes/field/gather.comp",
                        taken,
                        taken=(first, taken),
                        ends=(stroke.start.real, stroke.start.imag, stroke.end.real, stroke.end.imag),
                        travelled=stroke.travelled,
                        colour=stroke.player.colour,
                        world=plane.world,
                        **chunk,
                    )

    def _resize(self, count: int, plane: Plane, has_twins: bool) -> None:
        old, self.array = self.array, Array(self.stage.gpu, count, WIDTH)
        old.resample(BIRTH, self.chunks(), world=plane.world, has_twins=has_twins)
