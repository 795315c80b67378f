"""A compiled shader, fed by name."""

import re
import sys
from collections.abc import Mapping
from itertools import compress, count, repeat
from math import ceil
from operator import ne, truediv
from typing import Any

import moderngl

from dimo.errors import DimoError
from dimo.gpu.source import Source

MAX_GROUPS = 65535  # on one axis
PLAIN = frozenset({bool, int, float, tuple, bytes})


class Program:
    """A frame feeds dozens of these, so `feed` leaves what it can to loops in C."""

    def __init__(self, gl: Any, *sources: Source) -> None:
        self.gl, self._path = gl, sources[-1].origins[0][0]
        bindings = {name: place for source in sources for name, place in source.bindings.items()}
        self._words = {word for source in sources for word in re.findall(r"\w+", source.text)}
        kept = [sys.intern(name) for name in gl]  # only what the compiler kept is fed
        self._buffers, self._images, self._samplers = (
            [(name, bindings[name][1]) for name in kept if name in bindings and bindings[name][0] == kind]
            for kind in ("buffer", "image", "sampler")
        )
        self._names = [
            name for name in kept if name not in bindings and isinstance(gl[name], moderngl.Uniform)
        ]
        self._uniforms = [gl[name] for name in self._names]
        self._written: list[Any] | None = None

    def feed(self, values: Mapping[str, Any], shared: Mapping[str, Any]) -> None:
        """Gives every uniform, buffer, image and sampler its namesake in `values`, or else in `shared`."""
        given = [*map(values.get, self._names, map(shared.get, self._names))]
        if not PLAIN.issuperset(map(type, given)):
            given = [*map(self._plain, self._names, given)]
        if given != self._written:
            self._write(given, values)
        try:
            for name, unit in self._buffers:
                (values.get(name) or shared[name]).bind_to_storage_buffer(unit)
            for name, unit in self._images:
                (values.get(name) or shared[name]).bind_to_image(unit)
            for name, unit in self._samplers:
                (values.get(name) or shared[name]).use(unit)
        except KeyError:
            raise self._missing(name) from None

    def _plain(self, name: str, value: Any) -> Any:
        if value is None:
            raise self._missing(name)
        if isinstance(value, tuple(PLAIN)):
            return value
        return value.to_bytes() if hasattr(value, "to_bytes") else value.tobytes()  # glm or numpy

    def _write(self, given: list[Any], values: Mapping[str, Any]) -> None:
        written, self._written = self._written, None  # which stands if a value is refused half way
        if written is None and (unknown := values.keys() - self._words):
            raise TypeError(f"The shader has no {', '.join(unknown)}")
        for number in compress(count(), map(ne, given, written or repeat(None))):
            uniform, value = self._uniforms[number], given[number]
            if isinstance(value, bytes):
                uniform.write(value[: uniform.array_length * uniform.element_size])
            else:
                uniform.value = value
        self._written = given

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
