"""Gravity in float64, to check the shaders against."""

import numpy as np


def exact_pulls(positions, masses, softening, chosen, xp=np):
    """The accelerations and potentials of the chosen bodies. `xp` may be CuPy."""
    rows, masses = xp.asarray(positions.T.astype(float, order="C")), xp.asarray(masses, float)
    pulls = []
    for body in chosen:
        offsets = rows - rows[:, body, None]
        squared = (offsets * offsets).sum(axis=0) + softening**2
        squared[body] = np.inf
        depths = masses / xp.sqrt(squared)
        pulls.append([*(offsets * (depths / squared)).sum(axis=1).tolist(), -float(depths.sum())])
    return np.array(pulls)[:, :3], np.array(pulls)[:, 3]


def rms_error(found, exact):
    """Of each body's acceleration, relative to its own."""
    return float(np.sqrt(np.mean(np.square(found - exact).sum(axis=1) / np.square(exact).sum(axis=1))))


def force_error(show, samples=1000, xp=np):
    scene = show.scene
    chosen = np.random.default_rng(0).choice(show.count, min(samples, show.count), replace=False)
    softening = show.preset.values["gravity.softening"]
    exact, _ = exact_pulls(scene.positions, scene.masses, softening, chosen, xp)
    return rms_error(scene.accelerations[chosen], exact)
