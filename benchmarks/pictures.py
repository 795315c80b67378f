"""Checks that a preset stays alive with still players, and that neither it nor the way into it flashes.

python -m benchmarks.pictures [PRESET...]
"""

import sys

import numpy as np

import dimo
from benchmarks.cast import run_for
from dimo.bench import ghosts
from dimo.flashes import check_flashes
from dimo.presets import listed_presets, load_preset

STILL = [dimo.Player(-0.83, -0.28), dimo.Player(0, 0.47), dimo.Player(0.83, -0.28)]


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


if __name__ == "__main__":
    presets = [load_preset(name) for name in sys.argv[1:] or listed_presets()]
    for before, preset in zip(presets[-1:] + presets, presets, strict=False):
        pictures(preset, before)
