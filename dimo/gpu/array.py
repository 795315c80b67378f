"""An array on the GPU that may be larger than one buffer binding."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from dimo.errors import DimoError
from dimo.gpu.device import Gpu

BLOCK = 2048  # every chunk has room for a whole number of these


@dataclass(frozen=True)
class Chunk:
    buffer: moderngl.Buffer
    first: int  # the index in the array of its first item
    count: int


class Array:
    """`count` items of `width` floats, uninitialised. Run a shader once for each of its chunks."""

    def __init__(self, gpu: Gpu, count: int, width: int = 4) -> None:
        gpu.activate()
        self.count, self.width = count, width
        self._gpu = gpu
        self.chunks: list[Chunk] = []
        most = gpu.max_buffer_bytes // (4 * width * BLOCK) * BLOCK
        try:
            for first in range(0, count, most):
                items = min(most, count - first)
                room = -(-items // BLOCK) * BLOCK
                self.chunks.append(Chunk(gpu.buffer(room * width * 4, zeroed=False), first, items))
        except DimoError:
            self.free()
            raise

    def read(self, columns: slice = slice(None)) -> np.ndarray:
        self._gpu.activate()
        items = np.empty((self.count, self.width), np.float32)
        for chunk in self.chunks:
            part = items[chunk.first : chunk.first + chunk.count]
            chunk.buffer.read_into(part, part.nbytes)
        return np.ascontiguousarray(items[:, columns])

    def write(self, values: ArrayLike, columns: slice = slice(None)) -> None:
        items = self.read()
        try:
            items[:, columns] = values
        except (ValueError, TypeError):
            wanted = items[:, columns].shape
            raise DimoError(f"The show needs numbers of shape {wanted}: one row for each particle.") from None
        if not np.isfinite(items[:, columns]).all():
            raise DimoError("A particle's values must be finite numbers.")
        for chunk in self.chunks:
            chunk.buffer.write(items[chunk.first : chunk.first + chunk.count])

    def resample(
        self, shader: str, into: Iterable[tuple[int, dict]], units: Callable[[int], int] = int, **values: Any
    ) -> None:
        """Hands its items on, and frees itself. `into` has the threads and values of each new chunk.

        The shader is also given `OldParticles`, and `old_chunk` and `old_count` in these `units`.
        """
        for threads, chunk in into:
            for old in self.chunks:
                span: dict = {
                    "old_chunk": (units(old.first), units(old.count)),
                    "old_count": units(self.count),
                }
                self._gpu.run(shader, threads, OldParticles=old.buffer, **span, **chunk, **values)
        self.free()

    def free(self) -> None:
        self._gpu.free(*(chunk.buffer for chunk in self.chunks))
        self.chunks = []
