"""What warp and blend cost a frame, for two keystoned projectors: python -m benchmarks.projectors"""

import argparse
import statistics
import time

from dimo.cli.options import parse_size
from dimo.render.warp import Warp
from dimo.show import Show
from dimo.venue import Projector, Venue
from dimo.venue.wall import Wall

KEYSTONE = ((0.03, 0.02), (0.97, 0.0), (1.0, 1.0), (0.0, 0.97))
REGIONS = ((0, 0, 0.55, 1), (0.45, 0, 1, 1))


def milliseconds(show, work, frames):
    """The median, from the first call until the GPU has finished."""
    times = []
    for _ in range(frames + 3):
        show.gpu.finish()
        start = time.perf_counter()
        work()
        show.gpu.finish()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[3:])


def measure(frame, frames):
    venue = Venue(projectors=[Projector(region=each, corners=KEYSTONE, black=0.002) for each in REGIONS])
    wall = Wall(venue, [frame] * 2, (0, 1))
    with Show("ribbons", wall.size, 100_000) as show:
        print(f"{show.gpu.name}: 2 x {frame[0]}x{frame[1]}, from a picture of {wall.size[0]}x{wall.size[1]}")
        warp, screen = Warp(show.gpu, wall), show.gpu.framebuffer(show.gpu.texture(frame, dtype="f1"))

        def finish():
            show.hold(1 / 60)
            return show.picture()

        def warp_both():
            return [warp.frame(number, picture, 1.0) for number in wall.lit]

        def draw_both():
            for each in warped:
                show.screen.draw(each, screen, (False, False))

        for _ in range(10):
            show.step()
        for show.bits in (8, 16):
            print(f"The finish at {show.bits:2} bits {milliseconds(show, finish, frames):8.3f} ms")
        picture = finish()
        warped = warp_both()
        print(f"Warp and blend        {milliseconds(show, warp_both, frames):8.3f} ms")
        print(
            f"Copying to windows    {milliseconds(show, draw_both, frames):8.3f} ms, which any window costs"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=parse_size, default="1920x1080", help="of each projector")
    parser.add_argument("--frames", type=int, default=200)
    options = parser.parse_args()
    measure(options.size, options.frames)
