"""Every preset through dimo.Show: python -m benchmarks.presets times|pictures [PRESET...]

`times` gives whole frames in ms, by count, size and players. `pictures` checks that a preset stays
alive with still players, and that neither it nor the way into it flashes.
"""

import math
import sys
import time

import numpy as np

import dimo
from dimo import scenes
from dimo.bench import frame_seconds, ghosts
from dimo.flashes import check_flashes
from dimo.presets import listed_presets, load_preset

HD, UHD = (1920, 1080), (3840, 2160)
STILL = [dimo.Player(-0.83, -0.28), dimo.Player(0, 0.47), dimo.Player(0.83, -0.28)]


def circling(number, speed=1.0):
    def players(show):
        turns = [speed * show.tick / 100 * (1 + n / 9) + 2.4 * n for n in range(number)]
        return [dimo.Player(1.2 * math.cos(turn), 0.6 * math.sin(1.3 * turn)) for turn in turns]

    return players


def run_for(show, players, seconds):
    for _ in range(round(10 * seconds)):
        show.advance(0.1, players(show))


def counts_for(preset):
    counts = scenes.find(preset.scene).counts
    if not counts:
        return [None]
    largest = 100_000_000 if preset.scene == "swarm" else 16_000_000
    most = min(preset.count or counts.most, counts.most)
    return sorted({min(count, most) for count in (200_000, 2_000_000, largest)})


def times(preset):
    for count in counts_for(preset):
        with dimo.Show(preset, HD, count) as show:
            row = []
            for players in (circling(3), circling(3, 0), circling(1), circling(16)):
                run_for(show, players, 6 if preset.scene == "swarm" and count > 2e6 else 0.5)
                row.append(frame_seconds(show, players, 60, 0.02))
            three = circling(3)
            run_for(show, three, 6 if preset.scene == "swarm" and count > 2e6 else 0.5)
            show.resize(UHD)
            row.append(frame_seconds(show, three, 60, 0.02))
            python = []
            for _ in range(15):
                players, start = three(show), time.perf_counter()
                show.step(players)
                show.picture()
                python.append(time.perf_counter() - start)
                show.ctx.finish()
            cells = "".join(f"{1e3 * seconds:9.2f}" for seconds in [*row, np.median(python)])
            print(f"{preset.name:14}{show.count:12,}{cells}", flush=True)


def pictures(preset, before):
    def frames(players, seconds):
        for _ in range(60 * seconds):
            show.step(players(show))
            yield show.image()

    with dimo.Show(before, (400, 225)) as show:
        wandering = ghosts()
        run_for(show, wandering, 4)
        show.load(preset, 1.0)
        verdict = check_flashes(frames(wandering, 20 if preset.values.get("swarm.explosions") else 10), 60)
        run_for(show, lambda _: STILL, 30)
        first, *_, last = frames(lambda _: STILL, 1)
    lit, white = (last.max(axis=2) > 32).mean(), (last.min(axis=2) > 240).mean()
    moved = np.abs(last.astype(int) - first).mean()
    print(f"{preset.name:14} lit {lit:4.0%}  white {white:5.1%}  moved {moved:5.1f}  {verdict}", flush=True)


def main():
    job, *names = sys.argv[1:]
    presets = [load_preset(name) for name in names or listed_presets()]
    if job == "times":
        columns = ("3 moving", "3 still", "1", "16", "4K", "Python")
        print(f"{'':14}{'count':>12}" + "".join(f"{column:>9}" for column in columns))
    for before, preset in zip(presets[-1:] + presets, presets, strict=False):
        times(preset) if job == "times" else pictures(preset, before)


if __name__ == "__main__":
    main()
