"""Motes that moving players sow along their paths. A scene gives them their shape and their light."""

import math
from collections import deque
from typing import Any

from dimo.compute.strokes import Stroke
from dimo.gpu import Gpu
from dimo.gpu.quick_reading import ROW_BYTES
from dimo.players.frame import TICKS_PER_SECOND, Frame
from dimo.players.packing import packed

MOTE_BYTES = 32
PATH = 8.0  # that the ring holds, in a Player's units; a crowd shares it, and so cannot flood the wall


class Motes:
    """A ring, in which the oldest make way. They are sown by length, so alike at any speed and frame rate."""

    def __init__(self, gpu: Gpu, sower: str) -> None:
        """`sower` is a shader that includes air/sowing.glsl, or air/sown.glsl for motes of its own kind."""
        self._gpu, self._sower = gpu, sower
        self._buffer: Any = None
        self.size = self.newcomers = self._head = self._alive = 0
        self._batches: deque[tuple[int, int]] = deque()  # the tick of each, and how many motes it had

    @property
    def alive(self) -> int:
        return min(self._alive, self.size)

    @property
    def uniforms(self) -> dict[str, Any]:
        """The values of air/motes.glsl."""
        ring = self.size, self._head, self.alive
        return {"Motes": self._buffer, "mote_ring": ring, "mote_length": PATH / self.size}

    def advance(self, frame: Frame, strokes: list[Stroke], wanted: int, seconds: float) -> bool:
        """Sows this frame's, in a ring of about `wanted` that last so many seconds. True if that is new."""
        is_new = self._make_room(min(wanted, self._gpu.max_buffer_bytes // MOTE_BYTES))
        while self._batches and self._batches[0][0] < frame.tick - seconds * TICKS_PER_SECOND:
            self._alive -= self._batches.popleft()[1]
        self.newcomers = 0
        if self.size and (strokes or is_new):  # an empty first run compiles it ahead
            self._sow(strokes, frame.tick)
        return is_new

    def shares(self, stroke: Stroke) -> tuple[float, float]:
        """Of a full stroke's motes and of its light. A faint one takes fewer motes, and fainter ones."""
        return stroke.vigour, stroke.vigour * stroke.weight

    def _make_room(self, wanted: int) -> bool:
        if self.size / 2 <= wanted <= self.size * 2:
            return False
        rows = -(-wanted * MOTE_BYTES // ROW_BYTES)
        buffer = self._gpu.buffer(rows * ROW_BYTES, zeroed=False) if wanted else None
        if self._buffer:
            self._gpu.free(self._buffer)
        self._buffer, self.size, self._head, self._alive = buffer, wanted, 0, 0
        self._batches.clear()
        return True

    def _sow(self, strokes: list[Stroke], tick: int) -> None:
        ends: list[float] = []
        ways: list[float] = []
        batches: list[float] = []
        total = 0
        for stroke in strokes:
            due, (share, light) = stroke.length / PATH * self.size, self.shares(stroke)
            if not (motes := min(math.ceil(due * share), self.size - total)):
                continue
            direction = stroke.velocity / abs(stroke.velocity)
            colour = bytes(round(255 * part) for part in stroke.player.colour or ())
            way = stroke.travelled + 7.3 * ((stroke.player.id or 0) % 16)  # each has a pattern of its own
            ends += stroke.start.real, stroke.start.imag, stroke.end.real, stroke.end.imag
            ways += way, way + stroke.length, direction.real, direction.imag
            weight = min(light * due / motes, 1)
            batches += total, motes, weight, int.from_bytes(colour, "little")
            total += motes
        if total:
            self._batches.append((tick, total))
            self._head, self._alive = (self._head + total) % self.size, self._alive + total
        self.newcomers = total
        self._gpu.run(
            self._sower,
            max(total, 1),
            sowing_count=len(batches) // 4,
            sowing_total=total,
            sowing_ends=packed(ends),
            sowing_ways=packed(ways),
            sowing_batches=packed(batches),
            **self.uniforms,
        )
