"""Gravity in float64, to check the shaders against."""

import numpy as np


def exact_pulls(positions, masses, softening, chosen, xp=np):
    """The accelerations and potentials of the chosen bodies. `xp` may be CuPy."""
    rows, masses = xp.asarray(positions).T.astype(float, order="C"), xp.asarray(masses, float)
    pulls = []
    for body in chosen.tolist():
        x, y, z = rows - rows[:, body, None]
        squared = x * x + y * y + z * z + softening**2
        squared[body] = np.inf
        depths = masses / xp.sqrt(squared)
        weights = depths / squared
        pulls.append([float(terms.sum()) for terms in (x * weights, y * weights, z * weights, -depths)])
    return np.array(pulls)[:, :3], np.array(pulls)[:, 3]


def rms_error(found, exact):
    """Of each body's acceleration, relative to its own."""
    return float(np.sqrt(np.mean(np.square(found - exact).sum(axis=1) / np.square(exact).sum(axis=1))))


def force_error(show, samples=1000, xp=np):
    scene = show.scene
    chosen = np.random.default_rng(0).choice(show.count, min(samples, show.count), replace=False)
    softening = scene.simulation.system.softening(show.preset.values)
    exact, _ = exact_pulls(scene.positions, scene.masses, softening, chosen, xp)
    return rms_error(scene.accelerations[chosen], exact)
