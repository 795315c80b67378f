"""Frame times of the automata, the foam and the game, or with --flashes their flash check under wild play."""

import argparse
import math
import time

import numpy as np

from dimo import Player, Show
from dimo.flashes import check_flashes

PRESETS = ["life", "elementary", "mergelife", "foam", "feast"]


def players_at(second, shakes=0.0):
    """Three people who sweep the screen, and shake their batons this many times a second."""
    return [
        Player(
            1.2 * math.sin(0.9 * second + 2 * n) + 0.3 * math.sin(math.tau * shakes * second + n),
            0.6 * math.sin(1.3 * second + 2.6 * n) + 0.2 * math.sin(math.tau * shakes * second),
        )
        for n in range(3)
    ]


def time_frames(show, seconds, fps):
    walls, scene_times, advance = [], [], show.scene.advance

    def timed(frame):
        start = time.thread_time()
        advance(frame)
        scene_times.append(time.thread_time() - start)

    show.step(players_at(0))
    show.image()  # compiles the shaders
    show.scene.advance = timed
    cpu = time.process_time()
    for number in range(int(seconds * fps)):
        start = time.perf_counter()
        show.advance(1 / fps, players_at(number / fps, 0.5))
        show.canvas.develop(1.0)
        show.ctx.finish()
        walls.append(time.perf_counter() - start)
    cpu = (time.process_time() - cpu) / len(walls)
    median, slow, calls = np.median(walls), np.percentile(walls, 95), np.median(scene_times)
    return "frame {:.2f} ms (95%: {:.2f}), CPU {:.1f} ms, the scene's Python {:.2f} ms".format(
        *(1e3 * seconds for seconds in (median, slow, cpu, calls))
    )


def film(show, seconds, fps, shakes):
    for number in range(int(seconds * fps)):
        show.advance(1 / fps, players_at(number / fps, shakes))
        yield show.image(4)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=PRESETS)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--fps", type=float, default=60)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--flashes", type=float, nargs="+", metavar="SHAKES", help="shakes a second to try")
    options = parser.parse_args()
    size, settings = tuple(map(int, options.size.split("x"))), dict(pair.split("=") for pair in options.set)
    for preset in options.presets:
        for shakes in options.flashes or [None]:
            with Show(preset, size, settings=settings) as show:
                if shakes is None:
                    result = time_frames(show, options.seconds, options.fps)
                else:
                    verdict = check_flashes(film(show, options.seconds, options.fps, shakes), options.fps)
                    result = f"{shakes:g} shakes a second {verdict}"
                print(f"{preset:11} {result}", flush=True)


if __name__ == "__main__":
    main()
