"""Both solvers beside their peers: python -m benchmarks.gravity_peers [COUNT[@SOFTENING]...]

It needs an NVIDIA card, CuPy, JAX, and jzfmm, jzfmm-cu13, jztree and jztree-cu13.
"""

import sys
from pathlib import Path

import cupy
import jax
import numpy as np
from jzfmm.config import FMMConfig, PlummerKernel
from jzfmm.fmm import fast_multipole_method
from jztree.data import PosMass

from benchmarks.gravity import milliseconds
from dimo import Show
from dimo.presets.counts import parse_count
from dimo.scenes.gravity.direct import sum_directly
from tests.scenes.gravity.physics import exact_pulls, rms_error

SOFTENING, DIRECT_COUNT, TILE = 0.12, 270_336, 256


def reference(scene, count, softening=SOFTENING):
    chosen = np.random.default_rng(0).choice(count, 1000, replace=False)
    return chosen, exact_pulls(scene.positions, scene.masses, softening, chosen, cupy)[0]


def line(name, count, time, found, chosen, exact):
    print(f"{name:26}{count:>11,}{time:9.2f} ms{rms_error(found[chosen], exact):10.1e}", flush=True)


def direct():
    kernel = cupy.RawKernel((Path(__file__).parent / "shaders/gravity_direct.cu").read_text(), "pull")
    with Show("collision", (16, 16), DIRECT_COUNT, 1, {"gravity.solver": "direct"}) as show:
        scene, truth = show.scene, reference(show.scene, DIRECT_COUNT)
        time, _ = milliseconds(show, lambda: sum_directly(scene.simulation.system.bodies, SOFTENING), 10)
        line("dimo, direct", DIRECT_COUNT, time, scene.accelerations, *truth)
        places = cupy.asarray(np.column_stack([scene.positions, scene.masses]))
        pulls = cupy.empty_like(places)

        def work():
            kernel(
                (DIRECT_COUNT // TILE,),
                (TILE,),
                (places, pulls, np.int32(DIRECT_COUNT), np.float32(SOFTENING**2)),
            )
            cupy.cuda.Device().synchronize()

        line("tiled CUDA", DIRECT_COUNT, milliseconds(show, work, 10)[0], pulls.get()[:, :3], *truth)


def fast(count, softening):
    with Show("collision", (16, 16), count, 1, {"gravity.softening": softening}) as show:
        simulation = show.scene.simulation
        time, _ = milliseconds(show, lambda: simulation.step(0.005))  # with its share of the sorting
        truth = reference(show.scene, count, softening)
        line("dimo, tree, a whole step", count, time, show.scene.accelerations, *truth)
        bodies = PosMass(
            pos=jax.numpy.asarray(show.scene.positions), mass=jax.numpy.asarray(show.scene.masses)
        )
        config = FMMConfig(kernel=PlummerKernel(softening))
        forces = jax.jit(lambda bodies: fast_multipole_method(bodies, config).force())
        time, _ = milliseconds(show, lambda: forces(bodies).block_until_ready(), 5)
        line("jz-fmm, the forces alone", count, time, np.asarray(forces(bodies)), *truth)


if __name__ == "__main__":
    print(jax.devices()[0].device_kind)
    direct()
    for word in sys.argv[1:] or ["4M", "16M", "4M@0.003"]:
        count, _, softening = word.partition("@")
        print(f"A softening of {softening or SOFTENING}")
        fast(parse_count(count), float(softening or SOFTENING))
