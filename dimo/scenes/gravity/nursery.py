"""The gas and new stars that a moving player leaves. They have no mass, and so do a galaxy no harm."""

from dimo.compute.motes import PATH, Motes
from dimo.scenes import Frame, Stage
from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.census import Census
from dimo.scenes.gravity.screen_map import ScreenMap

NEW_STARS = round(110 * PATH)


class Nursery:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._motes = Motes(stage.gpu, "scenes/gravity/nursery/sow.comp")

    @property
    def is_on(self) -> bool:
        return bool(self.stage.values["air.stir"] and self.stage.values["gravity.starbirth"])

    def advance(self, frame: Frame, bodies: Bodies, census: Census, gas: ScreenMap, seen: dict) -> None:
        """Lays the gas on this map, with motes enough for its cells."""
        stage, values, motes = self.stage, self.stage.values, self._motes
        wanted = max(3 * gas.size[1] ** 2 // 2, 8 * NEW_STARS) * self.is_on
        motes.advance(frame, stage.air.strokes, wanted, values["gravity.afterglow"])
        if self.is_on:
            bodies.run(
                "nursery/gas.comp",
                max(motes.alive, 1),
                spins=census.spins,
                pace=values["gravity.dt"] * values["gravity.steps"],
                **motes.uniforms,
                **gas.columns,
                **seen,
            )

    def draw_stars(self, lanes: int, screen_light: float) -> None:
        self.stage.gpu.run(
            "scenes/gravity/nursery/stars.comp",
            NEW_STARS * lanes,
            (("LANES", lanes),),
            new_stars=NEW_STARS,
            full_light=screen_light,
            **self._motes.uniforms,
        )
