"""The swarm's shaders are compiled for each look, so that it pays only for what it uses.

The choices follow from the preset alone, and not from a morph's values, so that they can be compiled ahead.
"""

import zlib

from dimo.gpu import Gpu
from dimo.gpu.device import FEW_PLAYERS
from dimo.gpu.source import Defines
from dimo.presets import Preset

STEP, SPRAY, CHART = (f"scenes/swarm/{name}.comp" for name in ("step", "spray", "chart"))
CHARTED, CHARTED_ON_CPU = 2_000_000, 750_000  # with fewer particles, a chart would cost more than it saves
USES = {
    "AIR_CARRIES": ("swarm.carry",),
    "AIR_LIGHTS": ("swarm.flare", "swarm.tint"),
    "BODY_MOVES": ("body.part", "body.cling", "body.grip"),
    "BODY_LIGHTS": ("body.light", "body.rim", "body.tint", "body.relief"),
}


def shaders_for(gpu: Gpu, preset: Preset, count: int, players: int = 0) -> dict[str, Defines]:
    """The defines of each shader that a frame runs. Without CHART, every particle follows the exact law."""
    values, driven = preset.values, {drive.setting for drive in preset.drives}

    def is_used(*names: str) -> bool:
        return any(values[name] or name in driven for name in names)

    uses = [
        use for use, names in USES.items() if is_used(*names) and ("AIR" not in use or is_used("air.stir"))
    ]
    is_many = count >= (CHARTED_ON_CPU if gpu.is_software else CHARTED)
    is_charted = (
        is_many and ("AIR_CARRIES" in uses or players > FEW_PLAYERS) and not is_used("swarm.variation")
    )
    unused = [name for name in ("swarm.wake", "swarm.turbulence", "swarm.tint") if not is_used(name)]
    law = gpu.fixed() + tuple((name.replace(".", "_"), 0.0) for name in unused)
    found = {CHART: law if gpu.is_software else ()} if is_charted else {}
    law += (("IS_CHARTED", 1),) if is_charted else ()
    colour_by = preset.settings["swarm.colour_by"].for_shader(values["swarm.colour_by"])
    found[STEP] = (*law, ("swarm_colour_by", colour_by), *((use, 1) for use in uses))
    found[SPRAY] = (*law, ("FORCE_VERSION", zlib.crc32(preset.snippets["force"].text.encode())))
    return found
