"""Films and posters: python -m benchmarks.films speed|poster|loop [PRESET...] [--out FOLDER]

`speed` times `dimo render` at 4K, and tries x264's settings on the same frames, with their size and loss.
`poster` sets a 12,000 pixel still's light beside that of 1080p, and writes both small, and a 1:1 crop.
`loop` sets the step at a looping MP4's seam beside its other steps, and runs the flash check across it.
"""

import argparse
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import av
import cv2
import numpy as np

import dimo
from dimo.cli import app, recording
from dimo.cli.options import parse_size
from dimo.cli.timing import ghosts
from dimo.flashes import check_flashes
from dimo.outputs import codecs
from dimo.outputs.video import Film

ONE_OF_EACH_SCENE = ["ribbons", "black-hole", "spiral", "conversations", "life", "foam", "feast"]
SETTINGS = [codecs.USUAL, codecs.LARGE]
KEPT_FRAMES, TRIAL_FRAMES = 40, 160


def render(name, options, *words):
    """Gives a function for the seconds since the last so many frames began."""
    began, progress = [], recording.with_progress

    def noting(steps, description):
        for step in progress(steps, description):
            began.append(time.perf_counter())
            yield step

    with patch.object(recording, "with_progress", noting):
        app(["render", name, "--count", options.count, *map(str, words)], standalone_mode=False)
    return lambda frames: time.perf_counter() - began[-frames]


def similarity(one, other):
    """Wang's SSIM."""

    def mean(values):
        return cv2.GaussianBlur(values, (11, 11), 1.5)

    a, b = mean(one), mean(other)
    structure = (2 * (mean(one * other) - a * b) + 58.52) / (mean(one**2 + other**2) - a * a - b * b + 58.52)
    return np.mean((2 * a * b + 6.5) / (a * a + b * b + 6.5) * structure)


def luma(frame):
    return frame.to_ndarray()[: frame.height].astype(np.float32)


def speed(options, folder):
    size = parse_size(text := options.size or "3840x2160")
    films = [("mp4", 300), ("mp4", 180, "--loop"), ("mov", 60)]
    for name in options.presets or ["ribbons", "sand"]:
        for kind, frames, *words in films:
            out, frames = folder / f"film.{kind}", round(frames * options.length)
            words += ["--size", text, "--seconds", frames / 60, "--out", out]
            took = render(name, options, *words)(frames)
            rate = out.stat().st_size * 8 * 60 / frames / 1e6
            print(
                f"{name} {kind} {' '.join(words[:-6])}: {frames / took:.0f} fps, {rate:.0f} Mbit/s",
                flush=True,
            )
        films = films[:1]  # the others only for the first preset
        try_settings(name, size, options, folder / "trial.mp4")


def try_settings(name, size, options, out):
    with dimo.Show(name, size, options.count) as show:
        players, drawn = ghosts(), []
        for tick in range(300 + KEPT_FRAMES):
            show.step(players(show))
            if tick >= 300:
                frame = av.VideoFrame.from_ndarray(show.image(4), "rgba")
                drawn.append(frame.reformat(format="yuv420p", dst_colorspace="ITU709"))
    for setting in SETTINGS:
        began, cpu = time.perf_counter(), time.process_time()
        with patch.multiple(codecs, USUAL=setting, LARGE=setting), Film(out, size, 60) as film:
            for frame in (drawn + drawn[::-1]) * (TRIAL_FRAMES // KEPT_FRAMES // 2):
                film.add(frame)
        took, cpu = time.perf_counter() - began, time.process_time() - cpu
        with av.open(str(out)) as file:
            file.streams.video[0].codec_context.thread_type = "AUTO"
            both = enumerate(zip(drawn, file.decode(video=0), strict=False))
            pairs = [(luma(one), luma(other)) for number, (one, other) in both if number % 13 == 12]
        error = np.mean([np.mean((one - other) ** 2) for one, other in pairs])
        alike = np.mean([similarity(*pair) for pair in pairs])
        print(
            f"  {setting}: {TRIAL_FRAMES / took:.0f} fps, {1e3 * cpu / TRIAL_FRAMES:.0f} ms of CPU, "
            f"{out.stat().st_size * 8 * 60 / TRIAL_FRAMES / 1e6:.0f} Mbit/s, luma PSNR "
            f"{10 * np.log10(255**2 / error):.1f} dB, SSIM {alike:.3f}",
            flush=True,
        )


def light_of(pixels, width):
    """Linear, and `width` wide, as the eye sums it from afar."""
    light = np.linspace(0, 1, 65536, dtype=np.float32) ** 2.2
    rows = -(-len(pixels) * width // pixels.shape[1])
    planes = [
        cv2.resize(light[plane], (width, rows), interpolation=cv2.INTER_AREA) for plane in cv2.split(pixels)
    ]
    return np.dstack(planes)


def poster(options, folder):
    width, height = parse_size(options.size or "12000x6750")
    small = (round(width * 1080 / height), 1080)
    for name in options.presets or [*ONE_OF_EACH_SCENE, "stars", "sand"]:
        lights = []
        for size in (small, (width, height)):
            began = time.perf_counter()
            with dimo.Show(name, size, options.count) as show:
                players = ghosts()
                for _ in range(round(60 * options.length)):
                    show.advance(1 / 15, players(show))
                for _ in range(round(30 * options.length)):
                    show.step(players(show))
                pixels, count = show.image(bits=16), show.count
            took = time.perf_counter() - began
            lights.append(light_of(pixels, small[0] // 2))
        ratio = lights[1].mean() / lights[0].mean()
        print(f"{name:14}{count:12,} in {took:4.1f} s: {ratio:.3f} times the light of 1080p", flush=True)
        top, left = max(height // 2 - 540, 0), max(width // 2 - 960, 0)
        crop = pixels[top : top + 1080, left : left + 1920] >> 8
        for end, picture in (("beside", 255 * np.hstack(lights) ** (1 / 2.2)), ("crop", crop)):
            cv2.imwrite(str(options.out / f"{name}-{end}.jpg"), picture[..., ::-1].astype(np.uint8))
    if options.length >= 1:
        out, words = folder / "poster.png", ("--size", f"{width}x{height}", "--bits", 16, "--seconds", 0.1)
        took = render("ribbons", options, *words, "--warmup", 2, "--out", out)(0)
        print(f"dimo render, 2 s of ribbons: {took:.1f} s and {out.stat().st_size / 1e6:.0f} MB")


def loop(options, folder):
    for name in options.presets or ONE_OF_EACH_SCENE:
        out, size = folder / "loop.mp4", options.size or "640x360"
        render(name, options, "--loop", "--size", size, "--seconds", 4 * options.length, "--out", out)
        with av.open(str(out)) as file:
            frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
        seam, *steps = (cv2.absdiff(frame, frames[n - 1]).mean() for n, frame in enumerate(frames))
        print(
            f"{name:14}seam {seam:.2f}, median step {np.median(steps):.2f}, largest {max(steps):.2f}; "
            f"{check_flashes(frames[-150:] + frames[:60])}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["speed", "poster", "loop"])
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--count", default="auto")
    parser.add_argument("--size")
    parser.add_argument("--length", type=float, default=1.0, help="of each run, beside the usual")
    parser.add_argument("--out", type=Path, default=Path("posters"), help="the folder for poster's pictures")
    options = parser.parse_args()
    if options.job == "poster":
        options.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        {"speed": speed, "poster": poster, "loop": loop}[options.job](options, Path(scratch))
