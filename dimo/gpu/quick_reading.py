"""A software renderer reads an image fifteen times as fast as a buffer, so there a shader reads a copy."""

from typing import Any

import moderngl

from dimo.gpu.device import Gpu

ROW_ITEMS = 1024  # as in lib/quick_reading.glsl
ROW_BYTES = 16 * ROW_ITEMS


class QuickReading:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._copy: Any = None

    def of(self, buffer: moderngl.Buffer, size: int | None = None) -> dict[str, Any]:
        """The values of lib/quick_reading.glsl, for a buffer of whole rows (or `size` bytes) as it is now."""
        if not self._gpu.is_software:
            return {}
        rows = -(-(size or buffer.size) // ROW_BYTES)
        if not self._copy or self._copy.height < rows:
            old, self._copy = self._copy, self._gpu.texture((ROW_ITEMS, rows), dtype="u4")
            if old:
                self._gpu.free(old)
        self._copy.write(buffer, (0, 0, ROW_ITEMS, rows))
        return {"quick_copy": self._copy}
