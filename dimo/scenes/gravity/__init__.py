"""Galaxies: bodies in three dimensions that all attract each other."""

from dimo.parts.part import Part
from dimo.scenes import Counts, SceneType, SceneWindow
from dimo.scenes.gravity.gravity import Gravity
from dimo.scenes.gravity.limits import MOST_BODIES
from dimo.scenes.gravity.parts.view_controls import ViewControls
from dimo.scenes.gravity.settings import SETTINGS

COUNTS = Counts(least=2, most=MOST_BODIES, software=15_000, gpu=1_000_000, bytes_each=105, suits_size=False)


def parts(window: SceneWindow) -> list[Part]:
    from dimo.scenes.gravity.parts.instruments import Instruments  # a film needs no Dear ImGui

    return [ViewControls(window), Instruments(window)]


SCENE = SceneType(
    "gravity",
    Gravity,
    SETTINGS,
    COUNTS,
    parts=parts,
    answer=("gravity.starbirth", "gravity.ignition", "gravity.player_mass"),
    speed=("gravity.steps",),
)
