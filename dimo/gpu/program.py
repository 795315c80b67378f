"""A compiled shader, fed by name."""

import re
import sys
from collections.abc import Mapping
from math import ceil
from operator import truediv
from typing import Any

import moderngl

from dimo.errors import DimoError
from dimo.gpu.source import Source

MAX_GROUPS = 65535  # on one axis
PLAIN = (float, int, bytes, tuple)
NOTHING_YET = object()


class Program:
    def __init__(self, gl: Any, *sources: Source) -> None:
        self.gl, self._path = gl, sources[-1].origins[0][0]
        bindings = {name: place for source in sources for name, place in source.bindings.items()}
        self._words = {word for source in sources for word in re.findall(r"\w+", source.text)}
        kept = [sys.intern(name) for name in gl]  # only what the compiler kept is fed
        self._buffers, self._images, self._samplers = (
            [(name, bindings[name][1]) for name in kept if name in bindings and bindings[name][0] == kind]
            for kind in ("buffer", "image", "sampler")
        )
        self._uniforms = {
            name: gl[name] for name in kept if name not in bindings and isinstance(gl[name], moderngl.Uniform)
        }
        self._written: dict[str, Any] = dict.fromkeys(self._uniforms, NOTHING_YET)

    def feed(self, values: Mapping[str, Any], shared: Mapping[str, Any]) -> None:
        """Gives every uniform, buffer, image and sampler its namesake in `values`, or else in `shared`."""
        if not self._words.issuperset(values):
            raise TypeError(f"The shader has no {', '.join(values.keys() - self._words)}")
        written = self._written
        for name in self._uniforms:
            value = values[name] if name in values else shared.get(name)
            if value is not written[name]:  # as few are, in most frames
                self._write(name, value)
        try:
            for name, unit in self._buffers:
                (values.get(name) or shared[name]).bind_to_storage_buffer(unit)
            for name, unit in self._images:
                (values.get(name) or shared[name]).bind_to_image(unit)
            for name, unit in self._samplers:
                (values.get(name) or shared[name]).use(unit)
        except KeyError:
            raise self._missing(name) from None

    def _write(self, name: str, value: Any) -> None:
        if not isinstance(value, PLAIN):
            if value is None:
                raise self._missing(name)
            value = value.to_bytes() if hasattr(value, "to_bytes") else value.tobytes()  # glm or numpy
        if value != self._written[name]:
            uniform = self._uniforms[name]
            if isinstance(value, bytes):
                uniform.write(value[: uniform.array_length * uniform.element_size])
            else:
                uniform.value = value
        self._written[name] = value

    def release(self) -> None:
        self.gl.release()

    def _missing(self, name: str) -> DimoError:
        return DimoError(f"{self._path} uses {name}, but is not given it. Hand it over, or do without it.")


class Kernel(Program):
    """A compute shader."""

    def __init__(self, ctx: moderngl.Context, source: Source) -> None:
        try:
            super().__init__(ctx.compute_shader(source.text), source)
        except moderngl.Error as error:
            raise DimoError(source.explain(str(error))) from None
        defined = dict(re.findall(r"#define\s+(\w+)\s+(\d+)", source.text))
        sizes = dict(re.findall(r"local_size_([xyz])\s*=\s*(\w+)", source.text))
        self._group = [int(defined.get(size, size)) for size in (sizes.get(axis, "1") for axis in "xyz")]

    def dispatch(self, threads: int | tuple[int, ...]) -> None:
        """Starts at least this many threads, so the shader must check its bounds."""
        if isinstance(threads, tuple):
            self.gl.run(*map(ceil, map(truediv, threads, self._group)))
        elif threads > 0:
            groups = -(-threads // self._group[0])
            rows = -(-groups // MAX_GROUPS)  # thread_index() in lib/thread.glsl undoes this
            self.gl.run(-(-groups // rows), rows)
