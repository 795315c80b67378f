"""The swarm's particles on the GPU, and the turns that its cohorts take to be born."""

import math

import numpy as np
from numpy.typing import ArrayLike

from dimo.compute.air import wind_of
from dimo.gpu import Array
from dimo.gpu.array import Chunk
from dimo.gpu.quick_reading import QuickReading
from dimo.scenes import TICKS_PER_SECOND, Frame, Stage, scene_array
from dimo.scenes.swarm.chart import Chart
from dimo.scenes.swarm.picture import PictureTexture
from dimo.scenes.swarm.spray import Spray
from dimo.scenes.swarm.variants import CHART, SPRAY, STEP, shaders_for

WORLD, RUN, LANES = 420, 8, 32  # as in cohorts.glsl
SHORTEST_LIFE = 0.25  # seconds

# Drawing adapts to the count, so that a look stays smooth on a laptop and quick on a large card.
SPARSE = 2_000_000  # below about this, particles carry light over from earlier frames and so draw lines
SPARSE_TRAIL = 3.5  # ticks
# Below these, births are narrower, so that there are enough particles to fill them.
AMPLE_FOR_LINES, AMPLE_FOR_VEILS = 20_000_000, 250_000
DENSE = 24  # particles a pixel, above which a run is born close together and blurred as one, to share atomics


def runs_in(count: int) -> int:
    return -(-count // (RUN * LANES)) * LANES


class Swarm:
    """Positions are in units of which the screen is 840 high, from its middle; velocities in units a tick."""

    positions = scene_array(slice(0, 2))
    velocities = scene_array(slice(2, 4))

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._particles = Array(stage.gpu, stage.count)
        self._picture = PictureTexture(stage)
        self._spray, self._chart, self._reading = Spray(stage), Chart(stage.gpu), QuickReading(stage.gpu)
        self._lives = 1.5  # how many lifetimes have passed; the first cohort starts in its prime
        self._swell = 0.5 ** (1 / 3)  # how near the next explosion is; this is where the pull is as set
        self._give_birth(0, runs_in(stage.count))

    @property
    def measures(self) -> dict[str, float]:
        return {"swell": self._swell if self.stage.values["swarm.explosions"] else 0.0}

    def advance(self, frame: Frame) -> None:
        stage, values = self.stage, self.stage.values
        self._at_count()
        self._age(frame.ticks)
        accel_cap = values["swarm.max_accel"]
        if values["swarm.explosions"]:
            swelling = frame.ticks / TICKS_PER_SECOND / values["swarm.explosion_period"]
            has_burst, self._swell = divmod(self._swell + swelling, 1)
            if has_burst:
                stage.announce("explosion")
            accel_cap *= max(2 * self._swell**3, 1e-3)

        sparseness = min(values["look.smoothing"], 1) / (1 + stage.count / SPARSE)
        sparseness *= 1 - 0.7 * (1 - values["swarm.sparse_lines"]) * min(stage.count / AMPLE_FOR_VEILS, 1)
        blur = values["swarm.motion_blur"]
        stars, starlight = min(values["swarm.stars"], runs_in(stage.count)), values["swarm.starlight"]
        stage.canvas.begin_splats(stage.count, trail_ticks=SPARSE_TRAIL * sparseness)
        shutter = min(frame.elapsed, 2) * (blur + max(1 - blur, 0) * sparseness)
        law = {"accel_cap": accel_cap, **self._picture.uniforms()}
        defines = shaders_for(stage.gpu, stage.preset, stage.count, len(frame.players))
        if CHART in defines:
            law |= self._chart.draw(stage.canvas.aspect, defines[CHART], law)
        for chunk in self._particles.chunks:
            stage.gpu.run(
                STEP,
                runs_in(chunk.count),
                defines[STEP],
                chunk_count=chunk.count,
                star_odds=stars / runs_in(stage.count),
                star_light=starlight * stage.count / stars,
                shutter=shutter,
                shutter_step=0.0 if self._is_dense else math.sqrt(2) - 1,
                **self._cohorts(chunk),
                **self._reading.of(chunk.buffer),
                **law,
            )
        self._spray.draw(frame, defines[SPRAY], shutter=shutter, **law)
        stage.canvas.highlights = self._picture.highlights

    def _age(self, ticks: int) -> None:
        lifetime, cohorts = (
            self.stage.values["swarm.lifetime"] * self._stretch,
            self.stage.values["swarm.cohorts"],
        )
        if lifetime == 0:
            return
        born_before = self._births
        self._lives += ticks / TICKS_PER_SECOND / max(lifetime, SHORTEST_LIFE)
        first, due = (born_before + 1) % cohorts, self._births - born_before
        size = self._runs_per_cohort(self._particles)
        self._give_birth(first * size, min(first + due, cohorts) * size)
        self._give_birth(0, (first + due - cohorts) * size)

    def _give_birth(self, first_run: int, end_run: int) -> None:
        values = self.stage.values
        ample = AMPLE_FOR_LINES * (AMPLE_FOR_VEILS / AMPLE_FOR_LINES) ** (1 - values["swarm.sparse_lines"])
        narrowing = 1 if values["swarm.threads"] else min(self.stage.count / ample, 1) ** 0.4
        blown = wind_of(values) * values["swarm.carry"] * WORLD
        for chunk in self._particles.chunks:
            start = chunk.first // RUN
            born = (max(first_run - start, 0), min(end_run - start, runs_in(chunk.count)))
            if born[0] < born[1]:
                self.stage.gpu.run(
                    "scenes/swarm/birth.comp",
                    born[1] - born[0],
                    (("BODY_POURS", 1),) if values["body.pour"] else (),
                    born=born,
                    blown=(blown.real, blown.imag),
                    row_height=2.0 if self._is_dense else 24.0,
                    width=values["swarm.birth_width"] * narrowing * self._stretch,
                    swarm_birth_size=values["swarm.birth_size"] * self._stretch,
                    swarm_lifetime=values["swarm.lifetime"] * self._stretch,
                    **self._cohorts(chunk),
                    **self._picture.uniforms(),
                )

    def _read(self, columns: slice) -> np.ndarray:
        return self._at_count().read(columns)

    def _write(self, values: ArrayLike, columns: slice) -> None:
        self._at_count().write(values, columns)

    def _at_count(self) -> Array:
        """The particles, brought to the Stage's count."""
        if self.stage.count != self._particles.count:
            old, self._particles = self._particles, Array(self.stage.gpu, self.stage.count)
            runs = [(runs_in(chunk.count), self._cohorts(chunk)) for chunk in self._particles.chunks]
            into = [(count, {"chunk_runs": count, **values}) for count, values in runs]
            old.resample(
                "scenes/swarm/resample.comp", into, runs_in, old_runs_per_cohort=self._runs_per_cohort(old)
            )
        return self._particles

    @property
    def _stretch(self) -> float:
        return max(self.stage.canvas.aspect * 9 / 16, 1.0) if self.stage.values["swarm.crosses"] else 1.0

    @property
    def _is_dense(self) -> bool:
        return self.stage.count > DENSE * math.prod(self.stage.canvas.size)

    @property
    def _births(self) -> int:
        return math.floor(self._lives * self.stage.values["swarm.cohorts"])

    def _runs_per_cohort(self, particles: Array) -> int:
        return -(-runs_in(particles.count) // self.stage.values["swarm.cohorts"])

    def _cohorts(self, chunk: Chunk) -> dict:
        """A chunk, and the values of cohorts.glsl for it."""
        cohorts, births = self.stage.values["swarm.cohorts"], self._births
        return {
            "Particles": chunk.buffer,
            "first_run": chunk.first // RUN,
            "runs_per_cohort": self._runs_per_cohort(self._particles),
            "births": births % 2**32,
            "newest_cohort": births % cohorts,
            "newest_age": self._lives * cohorts - births,
        }
