"""Compiles each compute shader once, with the settings and the artist's files of the look in hand."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import moderngl

from dimo.gpu.program import Kernel
from dimo.gpu.source import Defines, assemble
from dimo.presets.snippets import Snippet
from dimo.settings import Glsl, Setting

KEPT_KERNELS = 400  # more than all the scenes use; bounds what a day of editing GLSL leaves behind


class Library:
    """What a look brings to the shaders."""

    def __init__(self, settings: Mapping[str, Setting], snippets: Mapping[str, Snippet]) -> None:
        self.settings, self.snippets = settings.values(), snippets
        # For each shader that includes an artist's file, the text that tells one such file from another.
        self.versions: dict[str | Path, str] = {}
        for setting in self.settings:
            if isinstance(setting, Glsl):
                snippet = snippets[setting.function]
                self.versions[setting.used_by] = (
                    "".join(s.declaration() for s in snippet.settings) + snippet.code
                )


class Shaders:
    def __init__(self, ctx: moderngl.Context, defines: Defines) -> None:
        """`defines` go into every shader."""
        self._ctx, self._defines = ctx, defines
        self.library = Library({}, {})
        self._kernels: dict[tuple, Kernel] = {}

    def get(self, name: str | Path, defines: Defines = (), library: Library | None = None) -> Kernel:
        library = library or self.library
        key = (name, defines, library.versions.get(name))
        if (kernel := self._kernels.get(key)) is None:
            if len(self._kernels) >= KEPT_KERNELS:
                self.release()
            source = assemble(name, library.settings, library.snippets, self._defines + defines)
            kernel = self._kernels[key] = Kernel(self._ctx, source)
        return kernel

    def prepare(self, library: Library, variants: Mapping[Any, Defines]) -> None:
        """Compiles these, and the shaders that include the library's files, and so finds their errors."""
        for name in {**library.versions, **variants}:
            self.get(name, variants.get(name, ()), library)

    def release(self) -> None:
        while self._kernels:
            self._kernels.popitem()[1].release()
