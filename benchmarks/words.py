"""Words over every preset: python -m benchmarks.words contrast|cost|paper [PRESET...] [--out FOLDER]"""

import argparse
import statistics
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from dimo import Player, Show
from dimo.cli.timing import ghosts, time_frame
from dimo.presets import listed_presets

SIZES = ((1280, 720), (3840, 2160), (1080, 1920))
HINTS = {"latin": True, "chinese": "挥动你的手臂，看看会发生什么", "arabic": "لوّح بيدك 3 مرات لترى ما يحدث"}  # noqa: RUF001


def luminance(picture):
    display = picture / 255
    light = np.where(display > 0.04045, ((display + 0.055) / 1.055) ** 2.4, display / 12.92)
    return light @ (0.2126, 0.7152, 0.0722)


def worst_contrast(show):
    """WCAG's ratio between the letters and the worst pixel within three of them."""
    picture, ratios = show.image(), []
    for stamp, (left, top), _ in show.canvas.stamps.placed:
        (width, height), rim = stamp.size, stamp.overhang
        cover = stamp.pixels[rim:-rim, rim:-rim, 3]
        light = luminance(picture[top : top + height, left : left + width]) + 0.05
        is_letter, is_touched = cover > 127, (cover > 0).astype(np.uint8)
        beside = light[cv2.dilate(is_touched, np.ones((7, 7))) > is_touched]
        ink = np.median(light[is_letter])
        ratios.append((np.maximum(beside, ink) / np.minimum(beside, ink)).min())
    return min(ratios)


def played(show, seconds, visitors=()):
    players = ghosts()
    for _ in range(round(30 * seconds)):
        show.advance(1 / 30, [*players(show), *visitors])


def contrast(names, out):
    print("| Preset | Least contrast as light | On paper |\n| --- | --- | --- |")
    for name in names:
        least = {"light": 21.0, "paper": 21.0}
        for size in SIZES:
            with Show(name, size, seed=1) as show:
                played(show, 8)
                for finish in least:
                    for script, hint in HINTS.items():
                        show.dress(hints=hint, captions=True, finish=finish)
                        played(show, 0.1)
                        played(show, 1.2, [Player(0.1, -0.8, id=99)])  # right behind the words
                        least[finish] = min(least[finish], worst_contrast(show))
                        if out:
                            file = f"{name}-{finish}-{script}-{size[0]}.jpg"
                            Image.fromarray(show.image()).save(out / file, quality=88)
                        show.dress()
        print(f"| {name} | {least['light']:.1f} | {least['paper']:.1f} |", flush=True)


def cost(names, _):
    dressings = {
        "bare": {},
        "words and logo": {"captions": True, "invitation": "Wave to play", "logo": "docs/gallery/ink.jpg"},
        "colours": {"colours": "#002d72 #00a499 #ff6a13"},
        "paper": {"finish": "paper"},
    }
    with Show(names[0]) as show:
        show.resize(SIZES[0] if show.gpu.is_software else SIZES[1])
        players, times = ghosts(), {name: [] for name in dressings}
        for _ in range(3):
            for name, keys in dressings.items():
                show.dress(**keys)
                for _ in range(6):
                    show.hold(1)
                times[name] += [time_frame(show, players, 60) for _ in range(15)]
        for name, seconds in times.items():
            print(f"{name}: {1000 * statistics.median(seconds):.2f} ms at {show.size}")


def paper(names, out):
    """How long the flash guard acts on paper while only ghosts play."""
    for name in names:
        with Show(name, (1920, 1080), seed=1) as show:
            show.dress(finish="paper")
            players = ghosts()
            for _ in range(22 * 60):
                show.step(players(show))
                show.picture()
            print(f"{name}: calmed for {show.guard.seconds:.1f} s of 22", flush=True)
            if out:
                Image.fromarray(show.image()).save(out / f"{name}-paper.jpg", quality=88)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (contrast, cost, paper)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--out", type=Path, help="a folder for the pictures")
    given = parser.parse_args()
    jobs[given.job](given.presets or list(listed_presets()), given.out)
