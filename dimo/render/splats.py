"""The layer that particles add their light to, with its trails, smoothing and exposure."""

import math
from itertools import pairwise

from dimo.gpu import Gpu

COARSEST_ROWS = 90  # the pyramid halves until it has no more rows than this
EXPOSURE_TICKS = 90  # how slowly exposure follows
CROWDED = 24  # particles a pixel
TILE, BUFFERS = (8, 4), ("Counts", "RedCarries", "GreenCarries", "BlueCarries")  # as in lib/counts.glsl
ROW_CELLS = 4096


class Splats:
    """Light here is a density: 1 where all the particles are spread evenly over the screen."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], before: "Splats | None") -> None:
        self.gpu = gpu
        self._pixels = size[0] * size[1]
        cells = math.prod(-(-side // tile) * tile for side, tile in zip(size, TILE, strict=True))
        if gpu.is_software:
            plane = (4 * ROW_CELLS, -(-cells // ROW_CELLS))
            self._counts = {"quick_counts": gpu.texture(plane, 1, "u4", bytes(4 * math.prod(plane)))}
        else:
            self._counts = {name: gpu.buffer(4 * cells) for name in BUFFERS}
        self._exposure = gpu.buffer(4)
        sizes, self._first_step = [size], 4.0  # the pixels in a texel of the next level
        self._unit = 1.0  # the density that is stored as 1. A poster's stars would overflow half floats
        if min(size) > 2160:  # a poster's pyramid ends as 1080p's does, so that it is exposed alike
            shrinking = 1080 * 2 ** math.ceil(math.log2(min(size) / 2160)) / min(size)
            sizes.append((round(size[0] * shrinking), round(size[1] * shrinking)))
            self._first_step, self._unit = shrinking**-2, (min(size) / 1080) ** 2
        while len(sizes) < 3 or min(sizes[-1]) > COARSEST_ROWS:
            sizes.append((-(-sizes[-1][0] // 2), -(-sizes[-1][1] // 2)))
        self._levels = [gpu.texture(level) for level in sizes]
        self._smoothed = [gpu.texture(level) for level in sizes[1:-1]]
        self._frames = 0.0  # how many frames' particles the trails hold, in effect
        self._particles = 1.0
        self._is_exposure_fixed = False
        self._trails_unit: float = before._trails_unit if before else self._unit
        if before and before._frames:  # a change of resolution must not show
            gpu.run("render/halve.comp", size, finer=before._levels[0], coarser=self._levels[0])
            gpu.copy(before._exposure, to=self._exposure)
            self._frames, self._is_exposure_fixed = before._frames, before._is_exposure_fixed

    def begin(self, particles: float) -> None:
        """Shares the values of lib/counts.glsl."""
        self._particles = particles
        # Where many particles meet, rounding averages out, and smaller counts carry less often.
        counts_per_particle = 8.0 if particles > CROWDED * self._pixels else 32.0
        self.gpu.shared.update(self._counts, counts_per_particle=counts_per_particle)

    def gather(self, elapsed: float, trail_ticks: float, highlights: float | None) -> None:
        """Moves this frame's splats into the trails, and lets the exposure follow."""
        gpu, levels = self.gpu, self._levels
        is_fresh = not self._frames or elapsed == 0
        keep = 0.0 if is_fresh or trail_ticks <= 0 else math.exp(-elapsed / trail_ticks)
        self._frames = 1 / (keep**2 / max(self._frames, 1) + (1 - keep) ** 2)
        density, rescale = self._pixels / self._particles / self._unit, self._trails_unit / self._unit
        self._trails_unit = self._unit
        gpu.run(
            "render/gather.comp", levels[0].size, light=levels[0], keep=keep, density=density, rescale=rescale
        )
        for finer, coarser in pairwise(levels):
            gpu.run("render/halve.comp", coarser.size, finer=finer, coarser=coarser)
        is_automatic = gpu.shared["look_auto_exposure"]
        if is_automatic or not self._is_exposure_fixed:
            follow = 1.0 if is_fresh else -math.expm1(-elapsed / EXPOSURE_TICKS)
            own: dict = {"unit": self._unit} | ({} if highlights is None else {"look_highlights": highlights})
            gpu.run("render/meter.comp", 1, light=levels[-1], follow=follow, Exposure=self._exposure, **own)
            self._is_exposure_fixed = is_fresh and not is_automatic

    def smooth(self) -> dict[str, object]:
        """Smooths every level but the finest, and returns what the finish needs to do that one."""
        coarse = self._levels[-1]
        samples = self._frames * self._particles * self._unit / self._pixels
        for level in range(len(self._smoothed), 0, -1):
            fine, result = self._levels[level], self._smoothed[level - 1]
            self.gpu.run(
                "render/smooth.comp",
                fine.size,
                fine=fine,
                coarse=coarse,
                result=result,
                samples=samples * 4 ** (level - 1) * self._first_step,
            )
            coarse = result
        return {
            "fine": self._levels[0],
            "coarse": coarse,
            "coarsest": self._levels[-1],
            "samples": samples,
            "splat_unit": self._unit,
            "Exposure": self._exposure,
        }
