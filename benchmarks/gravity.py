"""The tree solver's speed, error and memory: python -m benchmarks.gravity [COUNT...]

Frames are whole ones of the collision at 1080p, before and after the merger, with one step each.
The error is against a float64 direct sum.
"""

import sys
import time
from functools import cache

import numpy as np

from dimo import Show
from dimo.gpu import Buffer
from dimo.presets.counts import parse_count
from tests.scenes.gravity.physics import force_error

try:
    import cupy as arrays  # only to make the reference quicker
except ImportError:
    arrays = np

MERGED_AT, STRIDE = 120.0, 0.08  # the way there is taken in long steps
MOST_EVOLVED, JOINED_FOR = 1_000_000, 4.0  # a larger count takes the run over for this long
ROUNDS = 40


def milliseconds(show, work, rounds=ROUNDS):
    """The mean and the longest, each waited for."""
    work()
    times = []
    for _ in range(rounds):
        show.ctx.finish()
        start = time.perf_counter()
        work()
        show.ctx.finish()
        times.append(1e3 * (time.perf_counter() - start))
    return np.mean(times), max(times)


def run_to(show, end):
    simulation = show.scene.simulation
    while simulation.time < end - 1e-9:
        simulation.step(min(STRIDE, end - simulation.time))


@cache
def merged(count):
    with Show("collision", (16, 16), count, 1) as show:
        run_to(show, MERGED_AT)
        return show.scene.positions, show.scene.velocities


def report(show, moment):
    def frame():
        show.step()
        show.picture()

    simulation, dt = show.scene.simulation, show.preset.values["gravity.dt"]
    step, _ = milliseconds(show, lambda: simulation.step(dt))
    show.scene.framing.reframe()
    mean, longest = milliseconds(show, frame)
    owned = simulation.system.bodies.gpu._owned
    memory = sum(each.size for each in owned if isinstance(each, Buffer)) / show.count
    error = force_error(show, 1000, arrays)
    print(
        f"{show.count:>11,} {moment:10}{step:9.2f}{mean:9.2f}{longest:9.2f}{error:10.1e}{memory:7.0f}",
        flush=True,
    )


def main(counts):
    print(f"{'bodies':>11} {'':10}{'step ms':>9}{'frame ms':>9}{'longest':>9}{'error':>10}{'bytes':>7}")
    for count in counts:
        with Show("collision", (1920, 1080), count, 1, {"gravity.solver": "tree"}) as show:
            report(show, "start")
            show.count = min(count, MOST_EVOLVED)
            show.step()
            show.scene.positions, show.scene.velocities = merged(show.count)
            show.count = count
            show.step()
            run_to(show, show.scene.simulation.time + JOINED_FOR)
            report(show, "merged")
    with Show("cluster", (1920, 1080), counts[0], 1, {"gravity.solver": "tree"}) as show:
        report(show, "cluster")
        print(show.ctx.info["GL_RENDERER"])


if __name__ == "__main__":
    main([parse_count(word) for word in sys.argv[1:] or ["100k", "1M", "4M", "16M"]])
