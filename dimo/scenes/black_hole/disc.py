"""The accretion disc's particles on the GPU, born in streams from afar or from melting planets."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from dimo.gpu import Array
from dimo.gpu.quick_reading import QuickReading
from dimo.players import packing
from dimo.scenes import Frame, Stage
from dimo.scenes.black_hole.planets import Planets

COHORTS, STREAMS = 2048, 12  # as in disc.glsl
FED_STREAMS = 4  # how many of them melting planets may take over


class Disc:
    def __init__(self, stage: Stage, planets: Planets) -> None:
        self.stage, self._planets = stage, planets
        self.particles = Array(stage.gpu, stage.count)
        self._streams = {
            name: stage.gpu.texture((COHORTS, STREAMS), dtype="f4", data=bytes(16 * COHORTS * STREAMS))
            for name in ("stream_lights", "stream_traits")
        }
        self._reading = QuickReading(stage.gpu)
        self._stirring = stage.gpu.texture((128, 128) if stage.gpu.is_software else (512, 512))
        self._now = 0
        self._give_birth(COHORTS)

    def advance(self, frame: Frame, spots: Sequence[complex], view: dict, light: float) -> None:
        """`spots` are where the players are in the plane."""
        gpu, stirring, planets = self.stage.gpu, self._stirring, self._planets.uniforms
        self.at_count()
        packed = packing.packed([part for spot in spots for part in (spot.real, spot.imag)], each=2)
        gpu.run(
            "scenes/black_hole/stir.comp", stirring.size, stirring=stirring, player_spots=packed, **planets
        )
        values: dict = dict(view, **self._streams, stirring=stirring, dust_light=light, pace=planets["pace"])
        for count, chunk in self._chunks():
            gpu.run(
                "scenes/black_hole/disc.comp",
                count,
                **values,
                **chunk,
                **self._reading.of(chunk["Particles"]),
            )
        self._now += frame.ticks
        if frame.ticks:
            reach = self.stage.values["black_hole.feeding"] or math.inf
            feeding = [p.slot for p in self._planets.all if p.melted and abs(p.position) < reach]
            self._give_birth(frame.ticks, feeding)

    def at_count(self) -> Array:
        """The particles, brought to the Stage's count."""
        if self.stage.count != self.particles.count:
            old, self.particles = self.particles, Array(self.stage.gpu, self.stage.count)
            if old.count < min(COHORTS * STREAMS, self.particles.count):  # too few to have a twin for each
                self._give_birth(COHORTS)
            old.resample("scenes/black_hole/resample.comp", self._chunks())
        return self.particles

    def _give_birth(self, cohorts: int, melting: Sequence[int] = ()) -> None:
        # A lone melting planet feeds two streams.
        slots = (*melting, *melting, *[-1] * FED_STREAMS)[:FED_STREAMS]
        for count, chunk in self._chunks():
            self.stage.gpu.run(
                "scenes/black_hole/birth.comp",
                (count // COHORTS + 2) * cohorts,
                **self._streams,
                stirring=self._stirring,
                born=cohorts,
                now=self._now % 2**32,
                melting=slots,
                **self._planets.uniforms,
                **chunk,
            )

    def _chunks(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """For each chunk, its count and the values of disc.glsl."""
        for chunk in self.particles.chunks:
            span = chunk.first, chunk.count
            yield chunk.count, {"Particles": chunk.buffer, "chunk": span, "newest": self._now % COHORTS}
