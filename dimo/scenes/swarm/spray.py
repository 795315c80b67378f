"""The spray: particles that a moving player sheds, so that a gesture shows where the swarm is thin."""

import math
from typing import Any

from dimo.compute.motes import Motes
from dimo.compute.strokes import Stroke
from dimo.gpu.quick_reading import QuickReading
from dimo.gpu.source import Defines
from dimo.scenes import Frame, Stage
from dimo.scenes.swarm.variants import SPRAY

MOST_MOTES, MOST_MOTES_ON_CPU = 3_000_000, 150_000
BREADTH = 0.24  # of a path that spray.light is reckoned for


class Spray(Motes):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.gpu, "scenes/swarm/spray_sow.comp")
        self.stage, self._reading = stage, QuickReading(stage.gpu)
        self._share = 1.0  # of the usual spray

    def shares(self, stroke: Stroke) -> tuple[float, float]:
        vigour = stroke.vigour * self._share
        return math.sqrt(vigour), vigour

    def draw(self, frame: Frame, defines: Defines, **swarm: Any) -> None:
        """`swarm` are the values of law.glsl, and the shutter."""
        stage, count, values = self.stage, self.stage.count, self.stage.values
        most = MOST_MOTES_ON_CPU if stage.gpu.is_software else MOST_MOTES
        wanted = min(count, 40_000 + count // 2, most) if values["spray.light"] and values["air.stir"] else 0
        self._share = values["body.spray"] if frame.bodies and frame.bodies.are_showing else 1.0
        is_new = self.advance(frame, stage.air.strokes, wanted, values["spray.lifetime"])
        if self.size and (self.alive or is_new):  # an empty first run compiles it, ahead of any gesture
            ring = self.uniforms
            stage.gpu.run(
                SPRAY,
                self.alive,
                defines,
                mote_light=values["spray.light"]
                * ring["mote_length"]
                * BREADTH
                / (4 * stage.canvas.aspect)
                * count,
                newcomers=self.newcomers,
                **ring,
                **self._reading.of(ring["Motes"]),
                **swarm,
            )
