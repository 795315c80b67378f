"""The look's palette, baked into a strip that any shader can read with palette_light()."""

from dimo.gpu import Gpu

ENTRIES = 1024  # as in lib/palette.glsl


class Palette:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.strip = gpu.shared["palette_strip"] = gpu.texture((ENTRIES, 1), dtype="f4", repeat=True)

    def bake(self, share: float = 1.0) -> None:
        """Moves the strip this share of the way to the present palette. It holds linear light."""
        self._gpu.run("render/palette.comp", ENTRIES, strip=self.strip, share=share)
