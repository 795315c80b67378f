"""What is to be recorded, checked before any time is spent on it."""

from dataclasses import dataclass
from pathlib import Path

from dimo.errors import DimoError
from dimo.outputs.numbered import check_numbering, is_numbered

LONGEST_SEAM = 1.5  # seconds
SHORTEST_LOOP = 1.0  # anything shorter would flash by repeating
BITS = {".png": (8, 16), ".mp4": (8,), ".mov": (16,)}  # of the picture that each is made from


def is_one_picture(path: Path) -> bool:
    return path.suffix.lower() == ".png" and not is_numbered(path)


@dataclass(frozen=True)
class Take:
    path: Path
    size: tuple[int, int]
    frames: int
    fps: float
    warmup: float = 0.0  # seconds
    is_loop: bool = False
    has_voice: bool = False
    asked_bits: int | None = None

    def __post_init__(self) -> None:
        if is_numbered(self.path):
            check_numbering(self.path, self.frames)
        if self.is_film:
            from dimo.outputs.video import check_film_size

            check_film_size(self.size)
        elif self.has_voice:
            raise DimoError("A picture cannot carry --sound. Give --out a name that ends in .mp4 or .mov.")
        if self.is_loop and self.is_still:
            raise DimoError("One picture cannot --loop. Give --out a .mp4, a .mov or frames/%04d.png.")
        if self.is_loop and self.frames < round(SHORTEST_LOOP * self.fps):
            raise DimoError(f"A --loop must last at least {SHORTEST_LOOP:g} s. Raise --seconds.")
        if self.bits not in BITS[self._suffix]:
            raise DimoError(
                f"A {self._suffix} cannot be made with --bits {self.bits}. "
                "A .png takes 8 or 16, a .mp4 is made from 8 and a .mov from 16."
            )

    @property
    def is_film(self) -> bool:
        return self._suffix != ".png"

    @property
    def is_still(self) -> bool:
        return is_one_picture(self.path)

    @property
    def bits(self) -> int:
        return BITS[self._suffix][0] if self.asked_bits is None else self.asked_bits

    @property
    def seam(self) -> int:
        """How many frames at a loop's end dissolve into those before its first."""
        return min(round(LONGEST_SEAM * self.fps), self.frames // 2) if self.is_loop else 0

    @property
    def early_frames(self) -> int:
        """How many run before the first."""
        return max(round(self.warmup * self.fps), self.seam)

    @property
    def _suffix(self) -> str:
        return self.path.suffix.lower()
