"""Plays the default playlist fast, without a display, and looks for leaks and for a clock that wears out."""

import argparse
import ctypes
import gc
import sys
import time

import numpy as np
import psutil

from dimo import Show
from dimo.exhibit.playlist import find_target, load_playlist
from dimo.exhibit.rotation import Rotation
from dimo.inputs.inputs import Inputs
from dimo.presets import Preset
from dimo.show.show import MOST_TICKS_A_FRAME

SIZE, COUNT = (64, 36), 1024
FRAME_SECONDS = MOST_TICKS_A_FRAME / 60
NINETY_DAYS = 90 * 24 * 3600 * 60
GL_KINDS = ("Buffer", "Texture", "Framebuffer", "Renderbuffer", "VertexArray", "Sampler", "Program", "Shader")


def gl_objects(show: Show) -> int:
    """Asks the driver itself about every name that it can have given out. Linux only."""
    gl, scope = ctypes.CDLL("libGL.so.1"), show.gpu.scope()
    newest = max(scope.buffer(4).glo, scope.texture((1, 1)).glo)
    show.gpu.free(scope)
    probes = [getattr(gl, f"glIs{kind}") for kind in GL_KINDS]
    for probe in probes:
        probe.restype = ctypes.c_bool
    return sum(probe(name) for probe in probes for name in range(1, newest + 20_000))


def census(show: Show, preset: Preset) -> dict[str, float]:
    show.load(preset)
    show.resize(SIZE)
    show.reset()
    show.step()
    show.image()
    gc.collect()
    process = psutil.Process()
    return {
        "memory (MB)": round(process.memory_info().rss / 1e6, 1),
        "GL objects": gl_objects(show),
        "threads": process.num_threads(),
        "open files": process.num_fds(),
    }


def soak(rotation: Rotation, ticks: int, changes: int, turn_seconds: float) -> bool:
    """A turn ends after `turn_seconds` of work at most, so that costly scenes leave their ticks to others."""
    first, inputs = rotation.advance(0), Inputs()
    warm_up = 3 * len(rotation.playlist.entries)
    with Show(first, SIZE, COUNT) as show:
        screen = show.ctx.simple_framebuffer(SIZE)
        turn, start = 0, 0
        while turn < warm_up + changes or show.tick - start < ticks:
            if turn == warm_up:
                before, start = census(show, first), show.tick
            show.load(rotation.advance(show.tick / 60), 0.3)
            share = (ticks - show.tick + start) // max(warm_up + changes - turn, 1) if turn >= warm_up else 60
            deadline = time.process_time() + turn_seconds
            for frame in range(min(max(share, 60), 6000) // MOST_TICKS_A_FRAME):
                show.advance(FRAME_SECONDS, inputs.players(show.tick / 60, SIZE[0] / SIZE[1]))
                if frame == 3:  # as the governor would
                    show.resize(SIZE, (1, 0.8)[turn % 2])
                    if counts := show.stage.preset.counts:
                        show.count = max(COUNT * (1 + turn % 2), counts.least)
                if frame % 16 == 4:
                    show.draw(screen)
                if frame > 4 and time.process_time() > deadline:
                    break
            turn += 1
            if turn % 100 == 0:
                memory = psutil.Process().memory_info().rss / 1e6
                print(f"{turn} changes, {show.tick:,} ticks, {memory:.1f} MB", flush=True)
        after = census(show, first)
        print(f"{show.ctx.info['GL_RENDERER']}: {show.tick - start:,} ticks, {turn - warm_up} changes")
    for name in before:
        print(f"{name:12} {before[name]:8} {after[name]:8}")
    return after.pop("memory (MB)") <= 1.05 * before.pop("memory (MB)") and after == before


def unevenness(preset: Preset, first_tick: int) -> float:
    """The greatest ratio between the changes of picture on two ticks in a row. 1 is perfectly smooth."""
    inputs, pictures = Inputs(), []
    with Show(preset, (160, 90), 20 * COUNT) as show:
        show.tick = first_tick
        for tick in range(70):
            show.step(inputs.players(show.tick / 60, 16 / 9))
            if tick >= 50:
                pictures.append(show.image().astype(float))
    changes = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3)) + 0.05
    return float(np.exp(np.abs(np.diff(np.log(changes))).max()))


def check_clock(rotation: Rotation) -> bool:
    is_smooth = True
    print(f"{'Unevenness':16} {'at first':>8} {'90 days':>8} {'at wrap':>8}")
    for entry in rotation.playlist.entries:
        preset = rotation.load(entry)
        first, *later = (unevenness(preset, tick) for tick in (0, NINETY_DAYS, 2**32 - 60))
        is_smooth &= max(later) < 1.5 * first
        print(f"{preset.name:16} {first:8.2f} {later[0]:8.2f} {later[1]:8.2f}", flush=True)
    return is_smooth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playlist", nargs="?")
    parser.add_argument("--ticks", type=int, default=1_000_000)
    parser.add_argument("--changes", type=int, default=1000)
    parser.add_argument("--turn-seconds", type=float, default=0.5)
    parser.add_argument("--only", choices=("leaks", "clock"))
    arguments = parser.parse_args()
    rotation = Rotation(load_playlist(find_target(arguments.playlist)), {})
    results = []
    if arguments.only != "clock":
        results.append(soak(rotation, arguments.ticks, arguments.changes, arguments.turn_seconds))
    if arguments.only != "leaks":
        results.append(check_clock(rotation))
    print("Passed" if all(results) else "FAILED")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
