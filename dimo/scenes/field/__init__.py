"""The field: particles that lay down a shared field and answer it, after David Conner's particle fields."""

from dimo.scenes import Counts, SceneType
from dimo.scenes.field.field import Field
from dimo.scenes.field.settings import SETTINGS

COUNTS = Counts(least=1, most=200_000_000, software=50_000, gpu=3_000_000, bytes_each=56, suits_size=False)
SCENE = SceneType(
    "field", Field, SETTINGS, COUNTS, answer=("air.stir", "field.flare", "field.carry"), speed=("field.step",)
)
