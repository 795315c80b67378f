"""dimo as users call it: python -m benchmarks.commands start|film|window|replay [PRESET...] [--count N]

`start` times `dimo --help` and the demo's first picture. `film` sets `dimo render` beside drawing alone and
encoding alone. `window` reports where each preset settles. `start` and `window` need a display.
`replay` times `dimo simulate` and `dimo play`.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

import dimo
from dimo.cli.options import parse_size
from dimo.cli.timing import ghosts, time_frame
from dimo.presets import load_preset

DIMO = [sys.executable, "-m", "dimo"]
# The demo, ended by its first swap.
FIRST_PICTURE = (
    "import os, glfw; glfw.swap_buffers = lambda _: os._exit(0); from dimo.cli import main; main()"
)


def run(command):
    """Seconds taken, and the most memory used in MB."""
    start, process, most = time.perf_counter(), psutil.Popen(command), 0
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.005)
    assert process.returncode == 0
    return time.perf_counter() - start, most / 1e6


def start(options):
    quiet_help = [
        sys.executable,
        "-c",
        "import sys, os; sys.stdout = open(os.devnull, 'w'); import dimo.__main__",
    ]
    print(f"dimo --help: {statistics.median(run([*quiet_help, '--help'])[0] for _ in range(5)):.2f} s")
    for name in options.presets:
        first, again = (run([sys.executable, "-c", FIRST_PICTURE, "demo", name])[0] for _ in range(2))
        print(f"{name}: the first picture after {first:.2f} s, and {again:.2f} s the next time")


def film(options):
    from dimo.outputs.video import Film

    frames, size = round(60 * options.seconds), parse_size(options.size)
    for name in options.presets:
        with tempfile.TemporaryDirectory() as folder, dimo.Show(name, size, options.count) as show:
            out, players, pictures, drawing = Path(folder, "film.mp4"), ghosts(), [], 0.0
            for frame in range(2 * frames):
                took = time_frame(show, players, 60)
                if frame >= frames:
                    drawing += took
                    pictures.append(show.image())
            began = time.perf_counter()
            with Film(out, size, 60) as encoder:
                for picture in pictures:
                    encoder.add(picture)
            encoding = time.perf_counter() - began
            # The second half of a film, so that start-up is left out.
            show.close()
            command = [*DIMO, "render", name, "--size", options.size, "--count", options.count, "--out", out]
            short, long = (run([*command, "--seconds", str(n * options.seconds)]) for n in (1, 2))
        both = long[0] - short[0]
        print(
            f"{name} {options.count} {options.size}: drawing {frames / drawing:.0f} fps, "
            f"encoding {frames / encoding:.0f}, dimo render {frames / both:.0f}: "
            f"{max(drawing, encoding) / both:.0%} of the slower. {short[1]:.0f} MB, then {long[1]:.0f} MB"
        )


def replay(options):
    for name in options.presets:
        with tempfile.TemporaryDirectory() as folder:
            path, steps = Path(folder, "run.otj"), ["--steps", "300", "--every", "5"]
            took, _ = run([*DIMO, "simulate", name, "--count", options.count, *steps, "--out", path])
            print(f"{name} {options.count}: 300 steps, {path.stat().st_size / 1e6:.0f} MB in {took:.1f} s")
            play = [*DIMO, "play", path, "--size", options.size, "--seconds", str(options.seconds), "--out"]
            for suffix in (".png", ".mp4"):
                took, memory = run([*play, path.with_suffix(suffix)])
                print(f"  played to {suffix} in {took:.1f} s and {memory:.0f} MB")


def window(options):
    from dimo.ui import wiring
    from dimo.ui.pointer import Pointer

    with wiring.open_app(load_preset(), parse_size(options.size), count=options.count, greets=False) as app:
        app.add(Pointer(app, waits_for_motion=True))
        wiring.add_tuning(app)
        for name in options.presets:
            app.show.load(name)
            app.run(options.seconds)
            lengths = []
            while sum(lengths) < options.seconds / 4:
                app.frame()
                lengths.append(app.frame_seconds)
            show, fps = app.show, 1 / statistics.fmean(lengths[1:])
            print(f"{name:14}{show.count:14,} at scale {show.scale:.2f}{fps:6.1f} fps", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["start", "film", "window", "replay"])
    parser.add_argument("presets", nargs="*", default=["ribbons"])
    parser.add_argument("--count", default="auto")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--seconds", type=float, default=6.0)
    options = parser.parse_args()
    {"start": start, "film": film, "window": window, "replay": replay}[options.job](options)
