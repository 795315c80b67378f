"""The swarm: particles that fall toward the players, after Michael Clayton's DiMo of 2014."""

from dimo.scenes import Counts, SceneType
from dimo.scenes.swarm.picture import points_for
from dimo.scenes.swarm.settings import SETTINGS
from dimo.scenes.swarm.swarm import Swarm
from dimo.scenes.swarm.variants import shaders_for

COUNTS = Counts(least=1, most=4_000_000_000, software=250_000, gpu=16_000_000, bytes_each=16)
ANSWER = ("swarm.pull", "air.stir", "swarm.flare", "spray.light")
SCENE = SceneType(
    "swarm",
    Swarm,
    SETTINGS,
    COUNTS,
    points_for,
    ANSWER,
    ("swarm.max_speed", "swarm.max_accel"),
    variants=shaders_for,
)
