"""What scenes draw on, and the finish that turns its linear light into a picture."""

from typing import Any

from dimo.errors import DimoError
from dimo.gpu import Gpu, Texture
from dimo.gpu.source import Defines
from dimo.render.guard import FlashGuard
from dimo.render.picture import format_of
from dimo.render.splats import Splats
from dimo.render.stamps import PAPER, Stamps
from dimo.render.streaks import Streaks

BLOOM_ROWS = 54
BYTES_PER_PIXEL = 52


def check_size(gpu: Gpu, size: tuple[int, int]) -> None:
    side, pixels = gpu.max_texture_side, int(0.99 * gpu.max_buffer_bytes / 4)
    width, height = size
    if min(size) < 1 or max(size) > side or width * height > pixels:
        raise DimoError(
            f"A size of {width}x{height} does not fit: this machine draws from 1 to {side} pixels a side, "
            f"and {pixels // 10**6} million in all. Choose another --size."
        )
    gpu.check_room(width * height * BYTES_PER_PIXEL, f"A size of {width}x{height}", "Lower --size.")


class Canvas:
    """Two layers, either or both of which a scene uses in a frame.

    Splats (lib/splat.glsl) add up, leave trails and are exposed automatically.
    Paint (lib/paint.glsl) is set pixel by pixel, is as bright as it says, and may cover the splats.
    """

    def __init__(self, gpu: Gpu, size: tuple[int, int], aspect: float, *, is_guarded: bool = True) -> None:
        self._gpu, self.size, self.aspect = gpu, size, aspect
        self.guard = FlashGuard(gpu, size, aspect, is_on=is_guarded)
        self.streaks = Streaks(gpu)
        self.stamps = Stamps(gpu)
        self.is_on_paper = False
        self.ground: tuple[float, ...] = (0.0, 0.0, 0.0)  # the display colour where nothing is drawn
        self._sized = gpu.scope()
        self._splats: Splats | None = None
        self.resize(size, aspect)

    def resize(self, size: tuple[int, int], aspect: float) -> None:
        bloom_size = (min(max(round(BLOOM_ROWS * aspect), 1), 512), BLOOM_ROWS)
        with self._gpu.all_or_nothing() as gpu:
            bloom = [gpu.texture(bloom_size) for _ in range(3)]
            splats = Splats(gpu, size, self._splats) if self._splats else None
            if (size, aspect) != (self.size, self.aspect):
                self.guard.resize(size, aspect, self.guard.bits)
        self._gpu.free(self._sized)
        self.size, self.aspect = size, aspect
        self._sized, self._bloom, self._splats = gpu, bloom, splats
        self._paint: Texture | None = None
        gpu.shared.update(canvas_size=size, aspect=aspect)
        self.begin_frame()

    def clear(self) -> None:
        """Forgets the trails and the exposure."""
        self._splats = None
        self.resize(self.size, self.aspect)

    def begin_frame(self) -> None:
        self._has_splats = self._has_paint = False
        self.highlights: float | None = None  # a scene may set it, to stand in for look.highlights

    def begin_splats(self, particles: float, trail_ticks: float = 0.0) -> None:
        """Call before the shaders that splat, with the light that they share: 1 for each full particle.

        `trail_ticks` lengthens the look's trails.
        """
        if not self._splats:
            with self._sized.all_or_nothing() as gpu:
                self._splats = Splats(gpu, self.size, None)
        self._splats.begin(max(particles, 1))
        self._has_splats, self._trail_ticks = True, trail_ticks

    def begin_paint(self) -> Texture:
        """Call before the shader that paints, which must set every pixel."""
        self._gpu.shared["paint_layer"] = self._paint = self._paint or self._sized.texture(self.size)
        self._has_paint = True
        return self._paint

    def end_frame(self, elapsed: float, trail_ticks: float) -> None:
        if self._splats and self._has_splats:
            self._splats.gather(elapsed, trail_ticks + self._trail_ticks, self.highlights)

    def develop(self, brightness: float, presence: float = 1.0) -> None:
        """Makes `guard.picture`: smoothing, bloom, tone curve, players' glows, words and the flash guard.

        `brightness` is a share of all light. Without `presence` only the ground and the stamps are left.
        """
        gpu = self._gpu
        self.ground = tuple(self.is_on_paper * part * brightness ** (1 / 2.2) for part in PAPER)
        defines: Defines = (("HAS_SPLATS", int(self._has_splats)), ("HAS_PAINT", int(self._has_paint)))
        layers: dict[str, Any] = self._splats.smooth() if self._splats and self._has_splats else {}
        layers["painted"] = self._paint
        bloom, narrow, wide = self._bloom
        gpu.run("render/bloom_seed.comp", bloom.size, defines, result=bloom, **layers)
        gpu.run("render/blur_across.comp", bloom.size, source=bloom, narrow=narrow, wide=wide)
        gpu.run("render/blur_down.comp", bloom.size, narrow=narrow, wide=wide, result=bloom)
        has_colours = bool(gpu.shared.get("venue_colour_count"))
        finish: Defines = (("ON_PAPER", int(self.is_on_paper)), ("HAS_VENUE_COLOURS", int(has_colours)))
        defines += gpu.fixed("look_curve") + format_of(self.guard.picture) + finish
        rows = 5 if gpu.is_software else 2  # 8 threads of 5 divide the usual heights
        gpu.run(
            "render/finish.comp",
            (self.size[0], -(-self.size[1] // rows)),
            (*defines, ("ROWS", rows)),
            bloom=bloom,
            picture=self.guard.next_picture(),
            brightness=brightness,
            presence=presence,
            **layers,
        )
        self.streaks.draw(self.guard.picture, self.aspect, finish, brightness=brightness, presence=presence)
        self.stamps.draw(self.guard.picture, brightness)
        self.guard.protect(brightness * presence)
