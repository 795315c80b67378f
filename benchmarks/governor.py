"""Lets the governor settle on a real GPU, doubles the load, and times the recovery. No display is needed."""

import argparse
import math
import time

from dimo import Show
from dimo.cli.options import parse_size
from dimo.control.pacing.rate_keeper import RateKeeper
from dimo.gpu import Gpu, headless_context
from dimo.inputs.inputs import Inputs
from dimo.presets import load_preset

REFRESH = 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", nargs="?", default="ribbons")
    parser.add_argument("--size", type=parse_size, default="1920x1080")
    parser.add_argument("--settle", type=float, default=12, help="seconds before the load doubles")
    arguments = parser.parse_args()
    preset, size, settle = load_preset(arguments.preset), arguments.size, arguments.settle
    gpu = Gpu(headless_context())
    governor, inputs = RateKeeper(gpu, "auto", preset, size, REFRESH).governor, Inputs()
    print(gpu.ctx.info["GL_RENDERER"])
    # The second Show does whatever the first does, which is the doubled load.
    shows = [Show(preset, size, governor.rung.count or None) for _ in range(2)]
    screen = gpu.ctx.simple_framebuffer(size)
    frames: list[tuple[float, float]] = []
    rung, length, began = None, 1 / REFRESH, time.perf_counter()
    while (now := time.perf_counter() - began) < settle + 7:
        if rung != governor.rung:
            rung = governor.rung
            print(f"{now:5.1f} s: {rung.count:,} particles, canvas at {rung.scale:.0%}, {rung.rate:.0f} fps")
        players = inputs.players(now, size[0] / size[1])
        for show in shows[: 1 + (now > settle)]:
            if show.scale != rung.scale:
                show.resize(size, rung.scale)
            show.stage.count = rung.count
            show.advance(length, players)
            show.draw(screen)
        gpu.ctx.finish()
        work = time.perf_counter() - began - now
        length = max(work if gpu.is_software else math.ceil(work * REFRESH) / REFRESH, 1 / rung.rate)
        time.sleep(length - work)  # as a display would
        governor.see(length, work)
        frames.append((now, length))
        length = governor.time_to_show(length)

    def rate(start: float, seconds: float) -> float:
        lengths = [length for when, length in frames if start <= when < start + seconds]
        return len(lengths) / sum(lengths) if lengths else 0.0

    print(f"Before the load doubled: {rate(settle - 2, 2):.1f} fps")
    print("Each half second after:", " ".join(f"{rate(settle + half / 2, 0.5):.0f}" for half in range(14)))
    print(f"From 3 s on: {rate(settle + 3, 4):.1f} fps")


if __name__ == "__main__":
    main()
