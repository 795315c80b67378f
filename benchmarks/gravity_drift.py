"""What long runs conserve: python -m benchmarks.gravity_drift [RUN...]"""

import sys

import numpy as np

from dimo import Show

RUNS = {  # preset, bodies, steps, solver
    "kepler": ("kepler", 2, 40_000, "direct"),
    "cluster": ("cluster", 4096, 20_000, "direct"),
    "collision": ("collision", 8000, 40_000, "direct"),
    "collision-tree": ("collision", 8000, 40_000, "tree"),
}
EVERY = 10


def measure(name):
    preset, count, steps, solver = RUNS[name]
    with Show(preset, (16, 16), count, 1, {"gravity.solver": solver}) as show:
        simulation, dt = show.scene.simulation, show.preset.values["gravity.dt"]
        history = [simulation.totals()]
        for step in range(1, steps + 1):
            simulation.step(dt)
            if step % EVERY == 0:
                history.append(simulation.totals())
    errors = np.abs([totals.energy / history[0].energy - 1 for totals in history])
    virial, tenth = [totals.virial_ratio for totals in history], len(errors) // 10
    print(
        f"{name}: energy error at most {errors.max():.2e} (first tenth {errors[:tenth].max():.2e}, "
        f"last tenth {errors[-tenth:].max():.2e}), virial ratio {min(virial):.3f} to {max(virial):.3f}, "
        f"momentum at most {max(np.linalg.norm(totals.momentum) for totals in history):.1e}",
        flush=True,
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or RUNS:
        measure(name)
