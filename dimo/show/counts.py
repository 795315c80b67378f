"""How many particles a preset may have on this machine, and how many it usually has."""

from dimo.errors import CountError
from dimo.gpu import Gpu
from dimo.presets import Preset
from dimo.presets.counts import parse_count

UHD = 3840 * 2160


def check_count(gpu: Gpu, preset: Preset, count: object) -> int:
    number, counts = parse_count(count), preset.counts
    if not counts:
        return 0
    if not counts.least <= number <= counts.most:
        raise CountError(
            f"A count of {number:,} does not fit: the {preset.scene} scene takes from {counts.least:,} "
            f"to {counts.most:,} particles. Choose a --count between those, or auto."
        )
    gpu.check_room(
        number * counts.bytes_each, f"A count of {number:,}", "Lower --count, or use auto.", CountError
    )
    return number


def usual_count(gpu: Gpu, preset: Preset, asked: object = None, pixels: int = 0) -> int:
    """The count asked for, as far as the scene allows. Without one, the same every time on this machine."""
    counts = preset.counts
    if not counts:
        return 0
    if asked not in (None, "auto"):
        return min(max(parse_count(asked), counts.least), counts.most)
    usual = counts.software if gpu.is_software else counts.gpu
    if counts.suits_size:  # a poster gets as many a pixel as 4K has
        usual = usual * max(pixels, UHD) // UHD
    return min(preset.count or counts.most, usual)
