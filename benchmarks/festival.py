"""The flash check under wild play, a whole round long: python -m benchmarks.festival [PRESET...]"""

import math
import sys

from dimo import Player, Show
from dimo.flashes import check_flashes

PRESETS = ["life", "elementary", "mergelife", "foam", "feast"]
SIZE, FPS, SECONDS = (534, 300), 30, 47


def players_at(second, shakes):
    """Three people who sweep the screen, and shake their batons this many times a second."""
    return [
        Player(
            1.2 * math.sin(0.9 * second + 2 * n) + 0.3 * math.sin(math.tau * shakes * second + n),
            0.6 * math.sin(1.3 * second + 2.6 * n) + 0.2 * math.sin(math.tau * shakes * second),
        )
        for n in range(3)
    ]


def film(preset, shakes):
    with Show(preset, SIZE) as show:
        for number in range(SECONDS * FPS):
            show.advance(1 / FPS, players_at(number / FPS, shakes))
            yield show.image(4)


if __name__ == "__main__":
    for preset in sys.argv[1:] or PRESETS:
        for shakes in (0.5, 2, 4):
            print(
                f"{preset:11}{shakes:4} shakes a second {check_flashes(film(preset, shakes), FPS)}",
                flush=True,
            )
