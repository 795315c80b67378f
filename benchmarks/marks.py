"""How plainly a gesture shows: python -m benchmarks.marks marks|crowd [PRESET...]

`marks` runs a preset twice from one seed, without glows. In one run the player rests, and in the other it
swipes. At the swipe's end each pixel's difference is that of its most changed channel, from 0 to 255. The
mark is its mean within 0.12 units of the last 60% of the path, and the spill its mean beyond 0.6 of the path.
Its sheet shows rest, the swipe's end and a second later, and then the ends of the other paths.

`crowd` shows ghosts, then the end of a spell of six busy players, then ten seconds after they have left.
"""

import argparse
import cmath
import math
import statistics
from pathlib import Path

import cv2
import numpy as np

from dimo import Player, Show
from dimo.cli.timing import ghosts
from dimo.presets import listed_presets

# Seconds, and the place at each share of them, as x + yj.
PATHS = {
    "swipe": (0.5, lambda t: -0.9 - 0.2j + (1.5 + 0.4j) * t),
    "back": (0.3, lambda t: 1.2 + 0.6j - (1.5 + 0.1j) * t),
    "down": (0.5, lambda t: 0.9 + 0.75j - (0.3 + 1.45j) * t),
    "slow": (1.2, lambda t: -1.2 + 0.5j + (1.2 - 0.9j) * t),
    "low": (0.6, lambda t: 0.2 - 0.7j + 1.3 * t),
    "arc": (0.8, lambda t: 0.6 * cmath.exp(1j * (3.6 - 4 * t))),
}
SHAPES = {"landscape": 16 / 9, "portrait": 9 / 16, "wide": 32 / 9}


def play(show, seconds, players, fps):
    """On a CPU, all but the last second passes in long strides and unseen."""
    hurried = round(10 * (seconds - 1)) if show.gpu.is_software else 0
    for _ in range(hurried):
        show.advance(0.1, players(show))
    for _ in range(round((seconds - hurried / 10) * fps)):
        show.advance(1 / fps, players(show))
        show.picture()
    return show.image()


def distances(size, path, start):
    """From each pixel to the part of the path after the share `start`."""
    rows, columns = np.indices(size[::-1], np.float32) + 0.5
    places = (2 * columns - size[0] + 1j * (size[1] - 2 * rows)) / size[1]
    return np.min([abs(places - path(share)) for share in np.linspace(start, 1, 40)], axis=0)


def gesture(name, path_name, options, with_sequel=False):
    """The mark, the spill, the largest change after two frames, and the pictures for the sheet."""
    (seconds, path), fps = PATHS[path_name], options.fps
    size = (round(options.height * SHAPES["landscape"]), options.height)

    def film(way):
        def hand(share):
            return [Player(way(share).real, way(share).imag)]

        with Show(name, size, options.count, options.seed, {"look.glow": 0, **options.changes}) as show:
            play(show, options.rest, lambda _: hand(0), fps)
            frames = round(seconds * fps)
            for frame in range(frames):
                show.advance(1 / fps, hand((frame + 1) / frames))
                picture = show.image()
                if frame in (1, frames - 1):
                    yield picture
            if way is path and with_sequel:
                yield play(show, 1, lambda _: hand(1), fps)

    still, moved = list(film(lambda _: path(0))), list(film(path))
    early, difference = (cv2.absdiff(a, b).max(axis=2) for a, b in zip(still, moved, strict=False))
    mark = difference[distances(size, path, 0.4) < 0.12].mean()
    spill = difference[distances(size, path, 0) > 0.6].mean()
    return mark, spill, early.max(), [still[1], *moved[1:]]


def marks(name, options):
    results = [gesture(name, path, options, with_sequel=True) for path in options.paths]
    cells = (
        f"{path} {mark:3.0f}/{spill:<3.0f}({early:3}){'!' if mark < max(60, 2 * spill) else ' '}"
        for path, (mark, spill, early, _) in zip(options.paths, results, strict=True)
    )
    print(f"{Path(name).stem:14}", *cells, flush=True)
    options.marks += [mark for mark, *_ in results]
    return [*results[0][3], *(pictures[1] for *_, pictures in results[1:])]


def busy(show):
    second, aspect = show.tick / 60, show.size[0] / show.size[1]
    return [
        Player(
            aspect * (0.55 * math.sin(0.4 * second + 2.4 * n) + 0.3 * math.sin((2.6 + 0.5 * n) * second)),
            0.4 * math.sin(0.5 * second + 1.1 * n) + 0.4 * math.cos((4.4 - 0.4 * n) * second + n),
            id=10 + n,
        )
        for n in range(6)
    ]


def crowd(name, options):
    def pictures(aspect):
        size = (round(options.height * aspect), options.height)
        with Show(name, size, options.count, options.seed, options.changes) as show:
            haunting = ghosts()
            for seconds, players in ((options.rest, haunting), (options.seconds, busy), (10, haunting)):
                yield play(show, seconds, players, options.fps)

    print(name, flush=True)
    return [picture for shape in options.shapes for picture in pictures(SHAPES[shape])]


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("marks", "crowd"))
    parser.add_argument("presets", nargs="*", help="without any, all")
    parser.add_argument("--count", default="40k")
    parser.add_argument("--height", type=int, default=270)
    parser.add_argument("--fps", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rest", type=float, default=5, help="seconds before anybody moves")
    parser.add_argument("--seconds", type=float, default=60, help="that the crowd stays")
    for option, known in (("--paths", PATHS), ("--shapes", SHAPES)):
        parser.add_argument(
            option, type=lambda text: text.split(","), default=list(known), help=",".join(known)
        )
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--out", type=Path, help="a picture file for the sheet, which has a row a preset")
    options = parser.parse_intermixed_args(words)
    options.changes, options.marks = dict(change.split("=", 1) for change in options.set), []
    if options.job == "marks":
        print("mark/spill (the largest change after two frames); ! is under 60, or under twice the spill")
    rows = []
    for name in options.presets or listed_presets():
        rows.append(np.hstack({"marks": marks, "crowd": crowd}[options.job](name, options)))
        cv2.putText(rows[-1], Path(name).stem, (6, 16), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255))
    if options.marks:
        print(f"median mark {statistics.median(options.marks):.0f}")
    if options.out:
        options.out.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(options.out), np.vstack(rows)[..., ::-1])


if __name__ == "__main__":
    main()
