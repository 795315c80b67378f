"""A compiled shader, fed by name."""

import re
from collections.abc import Mapping
from typing import Any

import moderngl

from dimo.errors import DimoError
from dimo.gpu.source import Source

MAX_GROUPS = 65535  # on one axis
PLAIN = (int, float, tuple, bytes)
_UNSET = object()


class Program:
    def __init__(self, gl: Any, *sources: Source) -> None:
        self.gl, self._path = gl, sources[-1].origins[0][0]
        bindings = {name: place for source in sources for name, place in source.bindings.items()}
        self._words = {word for source in sources for word in re.findall(r"\w+", source.text)}
        # Only what the compiler kept is fed.
        self._resources = [(name, *bindings[name]) for name in gl if name in bindings]
        self._uniforms = [
            (name, gl[name]) for name in gl if name not in bindings and isinstance(gl[name], moderngl.Uniform)
        ]
        self._written: dict[str, Any] = {}

    def feed(self, values: Mapping[str, Any], shared: Mapping[str, Any]) -> None:
        """Gives every uniform, buffer, image and sampler its namesake in `values`, or else in `shared`."""
        if not values.keys() <= self._words:
            raise TypeError(f"The shader has no {', '.join(values.keys() - self._words)}")
        written = self._written
        for name, uniform in self._uniforms:
            value = values[name] if name in values else shared.get(name, _UNSET)
            if value is written.get(name):  # as most are, in most frames
                continue
            if value is _UNSET:
                raise self._missing(name)
            if not isinstance(value, PLAIN):
                value = value.to_bytes() if hasattr(value, "to_bytes") else value.tobytes()  # glm or numpy
            if value == written.get(name):
                continue
            written[name] = value
            if isinstance(value, bytes):
                uniform.write(value[: uniform.array_length * uniform.element_size])
            else:
                uniform.value = value
        for name, kind, unit in self._resources:
            resource = values[name] if name in values else shared.get(name)
            if resource is None:
                raise self._missing(name)
            if kind == "buffer":
                resource.bind_to_storage_buffer(unit)
            elif kind == "image":
                resource.bind_to_image(unit)
            else:
                resource.use(unit)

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
            self.gl.run(*[-(-count // size) for count, size in zip(threads, self._group, strict=False)])
        elif threads > 0:
            groups = -(-threads // self._group[0])
            rows = -(-groups // MAX_GROUPS)  # thread_index() in lib/thread.glsl undoes this
            self.gl.run(-(-groups // rows), rows)
