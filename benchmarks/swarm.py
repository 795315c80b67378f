"""The swarm beside its peers, on the same particles in one run: python -m benchmarks.swarm [COUNT]

On a GPU the peers are the bare read-and-write limit and, where it is installed, Taichi on CUDA.
On a CPU the peer is a compute step followed by additive GL_POINTS.
"""

import importlib.util
import statistics
import sys
import time
from pathlib import Path

import moderngl
import numpy as np

import dimo
from benchmarks.players import circling
from dimo.cli.timing import frame_seconds, ghosts
from dimo.gpu import Gpu, headless_context
from dimo.scenes import Frame

IN_A_ROW = 4  # steps between waits, so that neither side is timed on its Python
SHADERS = Path(__file__).parent / "shaders"
# What the peers do: every particle at full light, at its place, with nothing but the pull.
LIKE_THE_PEERS = {
    "swarm.lifetime": 0,
    "swarm.wake": 0,
    "air.stir": 0,
    "swarm.motion_blur": 0,
    "look.smoothing": 0,
    "look.trails": 0,
    "palette.colour_2": "#00ff00",
}


def milliseconds(work, finish, repeats=9, in_a_row=1):
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        for _ in range(in_a_row):
            work()
        finish()
        times.append(1e3 * (time.perf_counter() - start) / in_a_row)
    return statistics.median(times[1:])


def report(name, took, ours=None):
    print(f"{name:52}{took:9.2f} ms" + (f"{took / ours:7.2f} x dimo's time" if ours else ""), flush=True)


def shuffled(state):
    """As particles lie when each is born at random."""
    return state[np.arange(len(state)) * 2654435761 % len(state)]


def check_light(name, theirs, show):
    """Compares the light of one step, summed over squares of 20 pixels."""
    trails = show.canvas._splats._levels[0]
    ours = np.frombuffer(trails.read(), "f2").reshape(*trails.size[::-1], 4)[..., :3].astype(float)
    ours *= show.count / np.prod(trails.size)
    ours, theirs = (
        light.reshape(-1, 20, light.shape[1] // 20, 20, 3).sum(axis=(1, 3)) for light in (ours, theirs)
    )
    difference = np.abs(ours - theirs).sum() / ours.sum()
    print(f"{name}: the light differs from dimo's by {difference:.2%}")
    assert difference < 0.02


def beside_taichi(show, players, step_and_splat):
    from benchmarks.swarm_taichi import TaichiSwarm

    state = show.scene._particles.read()
    peer = TaichiSwarm(state, players, show.preset.values, show.size)
    peer.step()
    show.step(players)
    check_light("Taichi", peer.canvas.to_numpy(), show)
    errors = abs(peer.state.to_numpy()[::97, :2] - show.scene.positions[::97])
    print(f"Taichi: 99.9% of the particles are within {np.quantile(errors, 0.999):.4f} units of dimo's")
    assert np.quantile(errors, 0.99) < 0.01
    ours = milliseconds(step_and_splat, show.ctx.finish, 5, IN_A_ROW)
    report("dimo, step and splat", ours)
    report("Taichi, particles in dimo's order", milliseconds(peer.step, peer.finish, 5, IN_A_ROW), ours)
    peer.state.from_numpy(shuffled(state))
    report("Taichi, particles shuffled", milliseconds(peer.step, peer.finish, 5, IN_A_ROW), ours)


def beside_points(show, players, ours):
    gpu, (chunk,) = show.gpu, show.scene._particles.chunks
    particles, lights = gpu.buffer(chunk.buffer.read()), gpu.buffer(chunk.buffer.size)
    canvas = gpu.texture(show.size, dtype="f4")
    target = gpu.own(gpu.ctx.framebuffer([canvas]))
    program = gpu.program(SHADERS / "points.vert", SHADERS / "points.frag")
    program.feed({"half_world": (420 * show.canvas.aspect, 420.0)}, {})
    points = gpu.own(
        gpu.ctx.vertex_array(program.gl, [(particles, "4f", "particle"), (lights, "4f", "light")])
    )
    values = {"chunk_count": chunk.count, "accel_cap": show.preset.values["swarm.max_accel"]}

    def frame():
        defines = gpu.fixed("swarm_colour_by", "swarm_wake", "swarm_turbulence")
        gpu.run(
            SHADERS / "plain_step.comp", chunk.count, defines, Particles=particles, Lights=lights, **values
        )
        target.use()
        target.clear()
        gpu.ctx.enable_only(moderngl.BLEND)
        gpu.ctx.blend_func = moderngl.ONE, moderngl.ONE
        points.render(moderngl.POINTS, vertices=chunk.count)

    show.step(players)
    frame()
    check_light("GL_POINTS", np.frombuffer(canvas.read(), "f4").reshape(*show.size[::-1], 4)[..., :3], show)
    report("a compute step and GL_POINTS, in dimo's order", milliseconds(frame, gpu.ctx.finish, 5), ours)
    particles.write(shuffled(show.scene._particles.read()))
    report("a compute step and GL_POINTS, shuffled", milliseconds(frame, gpu.ctx.finish, 5), ours)


def compare(count, who, moving, is_software):
    """Returns the milliseconds of a whole frame."""
    with dimo.Show("ribbons", (1280, 720) if is_software else (1920, 1080), count) as show:
        while show.tick < 600:
            show.advance(0.1 if is_software and show.tick < 570 else 1 / 60, moving(show))
        print(f"{show.gpu.name}, {show.count:,} particles, {show.size[0]}x{show.size[1]}, {who}")
        whole = 1e3 * frame_seconds(show, moving, 60, 1.0)
        report("dimo, a whole frame with the air, 10 s in", whole)
        players = show.players
        show.set(LIKE_THE_PEERS)
        show.step(players)

        def rewrite():
            for chunk in show.scene._particles.chunks:
                values = {"Particles": chunk.buffer, "chunk_count": chunk.count, "nothing": 0.0}
                show.gpu.run(SHADERS / "rewrite.comp", chunk.count, **values)

        if is_software:
            beside_points(show, players, whole)
            return whole
        report("the limit: read and write the state", milliseconds(rewrite, show.ctx.finish), whole)
        if importlib.util.find_spec("taichi") and show.count <= 2e8:
            beside_taichi(show, players, lambda: show.scene.advance(Frame(show.tick, 1, 0.0, 1.0, players)))
        return whole


def main():
    is_software = Gpu(headless_context()).is_software
    count = sys.argv[1] if sys.argv[1:] else "2M" if is_software else "100M"
    cases = {"three ghosts": ghosts(), "three players": circling(3), "sixteen players": circling(16)}
    _, few, crowd = (compare(count, who, moving, is_software) for who, moving in cases.items())
    print(f"Sixteen players take {crowd / few:.2f} times as long as three")


if __name__ == "__main__":
    main()
