"""How many particles: reading a count, checking it, and the usual one."""

import re
from typing import TYPE_CHECKING

from dimo import scenes
from dimo.errors import DimoError

if TYPE_CHECKING:
    from dimo.gpu import Gpu
    from dimo.presets import Preset

FACTORS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def parse_count(count: object) -> int:
    """Reads 500000, 500,000, 5e5, 500k or 0.5M."""
    word = str(count).strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", word):
        word = word.replace(",", "")
    if found := re.fullmatch(r"(\d{1,30}(?:\.\d+)?(?:e\+?\d\d?)?) ?([kmbg]?)", word):
        value = float(found[1]) * FACTORS[found[2]]
        looks_like_thousands = re.fullmatch(r"\d{1,3}\.\d{3}", word)
        if abs(value - round(value)) < 1e-3 and not looks_like_thousands:
            return round(value)
    raise DimoError(
        f"{count!r:.40} is not a count. Write a whole number such as 250000, 500k or 2M, or auto."
    )


def check_count(gpu: "Gpu", preset: "Preset", count: object) -> int:
    number, counts = parse_count(count), scenes.find(preset.scene).counts
    if not counts:
        return 0
    if not counts.least <= number <= counts.most:
        raise DimoError(
            f"A count of {number:,} does not fit: the {preset.scene} scene takes from {counts.least:,} "
            f"to {counts.most:,} particles. Choose a --count between those, or auto."
        )
    gpu.check_room(number * counts.bytes_each, f"A count of {number:,}", "Lower --count, or use auto.")
    return number


def usual_count(gpu: "Gpu", preset: "Preset", asked: object = None) -> int:
    """The count asked for, as far as the scene allows. Without one, the same every time on this machine."""
    counts = scenes.find(preset.scene).counts
    if not counts:
        return 0
    if asked not in (None, "auto"):
        return min(max(parse_count(asked), counts.least), counts.most)
    return min(preset.count or counts.most, counts.software if gpu.is_software else counts.gpu)
