"""The Gpu: runs shaders by file name, and frees whatever was taken through it."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import moderngl
import psutil

from dimo.errors import CountError, DimoError
from dimo.gpu.cards import strength
from dimo.gpu.context import GL_VERSION, headless_context, no_opengl
from dimo.gpu.program import Program
from dimo.gpu.shaders import Shaders
from dimo.gpu.source import Defines, assemble

FEW_PLAYERS = 4
BLENDS = {
    "straight": (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA),  # as moderngl starts
    "premultiplied": (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA),
}


class Gpu:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx, self.name, self.version = ctx, ctx.info["GL_RENDERER"], ctx.info["GL_VERSION"]
        if ctx.version_code < GL_VERSION:
            raise no_opengl(f"it has {self.version}")
        self.is_software = strength(self.name) == 0
        self.shaders = Shaders(ctx, (("ON_CPU", int(self.is_software)),))
        self.shared: dict[str, Any] = {}  # the settings and shaders/lib/'s values; never a scene's own
        # A driver that reports 2 GiB or more may report it as negative.
        self.max_buffer_bytes = min(ctx.info["GL_MAX_SHADER_STORAGE_BLOCK_SIZE"] % 2**32 or 2**30, 2**30)
        self.max_texture_side: int = ctx.info["GL_MAX_TEXTURE_SIZE"]
        self._owned: list[Any] = [self.shaders]
        self.is_released = self._is_headless = False
        self._thread = threading.current_thread()

    @classmethod
    def headless(cls) -> "Gpu":
        ctx = headless_context()
        ctx.__enter__()
        gpu = cls(ctx)
        gpu._is_headless = True
        return gpu

    def activate(self) -> None:
        """Call on the way in from a program, which may have done anything since."""
        if self.is_released:
            raise DimoError("This Show is closed, or has left this scene. Use an open Show's `scene`.")
        if self._is_headless:
            if threading.current_thread() is not self._thread:
                raise DimoError("Use a Show from the thread that made it.")
            self.ctx.__enter__()

    def scope(self) -> "Gpu":
        """The same Gpu with a list of its own, so that all taken through it can be freed together."""
        child = copy.copy(self)
        child._owned = []
        return self.own(child)

    @contextmanager
    def all_or_nothing(self) -> Iterator["Gpu"]:
        """A scope that is freed at once if its `with` fails, as when the card's memory runs out half way."""
        scope = self.scope()
        try:
            yield scope
        except DimoError:
            self.free(scope)
            raise

    def run(
        self, shader: str | Path, threads: int | tuple[int, ...], /, defines: Defines = (), **values: Any
    ) -> None:
        """Runs a compute shader. `values` are its uniforms, buffer blocks, images and samplers, by name."""
        kernel = self.shaders.get(shader, defines)
        kernel.feed(values, self.shared)
        kernel.dispatch(threads)
        self.ctx.memory_barrier()

    def finish(self) -> None:
        """Waits until the GPU has done all that it was given."""
        self.ctx.finish()

    def fixed(self, *uniforms: str) -> Defines:
        """Defines that compile these uniforms' present values in, on a software renderer alone.

        That runs both sides of every branch, and is slow to index an array. Each new value costs a compile.
        """
        if not self.is_software:
            return ()
        slots = next(slots for slots in (FEW_PLAYERS, 8, 16) if slots >= self.shared.get("player_count", 0))
        return (("PLAYER_SLOTS", slots), *((name, self.shared[name]) for name in uniforms))

    def program(self, vertex: str | Path, fragment: str | Path) -> Program:
        sources = [assemble(name, self.shaders.library.settings) for name in (vertex, fragment)]
        try:
            return self.own(Program(self.ctx.program(sources[0].text, sources[1].text), *sources))
        except moderngl.Error as error:
            faulty = sources[0] if "vertex_shader" in str(error) else sources[1]
            raise DimoError(faulty.explain(str(error))) from None

    def buffer(self, content: Any, *, zeroed: bool = True) -> moderngl.Buffer:
        """A buffer that holds `content`, or that many bytes if it is a number."""
        if not isinstance(content, int):
            return self._allocated(self.ctx.buffer(content))
        buffer = self._allocated(self.ctx.buffer(reserve=content))
        if zeroed:
            self.zero(buffer)
            self.finish()  # or NVIDIA's driver may let a write() overtake the zeroing
        return buffer

    def zero(self, buffer: moderngl.Buffer) -> None:
        # Buffer.clear() would go through the CPU.
        self.run("lib/zero.comp", buffer.size // 4, Words=buffer, word_count=buffer.size // 4)

    def copy(self, source: moderngl.Buffer, to: moderngl.Buffer) -> None:
        self.ctx.copy_buffer(to, source)

    def texture(
        self,
        size: tuple[int, ...],
        components: int = 4,
        dtype: str = "f2",
        data: Any = None,
        repeat: bool = False,
    ) -> Any:
        """A 2D or 3D texture. Without `data` its content is undefined."""
        make: Any = self.ctx.texture if len(size) == 2 else self.ctx.texture3d
        texture = self._allocated(make(size, components, data, dtype=dtype))
        for axis in "xyz"[: len(size)]:
            setattr(texture, f"repeat_{axis}", repeat)
        return texture

    def framebuffer(self, texture: moderngl.Texture) -> moderngl.Framebuffer:
        return self.own(self.ctx.framebuffer([texture]))

    @contextmanager
    def drawing_on(self, target: moderngl.Framebuffer, blend: str | None = None) -> Iterator[None]:
        """`blend` is one of BLENDS. Afterwards the context's framebuffer and flags are as they were."""
        scope = self.ctx.scope(target, enable_only=moderngl.BLEND if blend else moderngl.NOTHING)
        with scope:
            if blend:
                self.ctx.blend_func = BLENDS[blend]
            yield
            if blend:
                self.ctx.blend_func = BLENDS["straight"]
        scope.release()

    def check_room(self, needed: int, what: str, remedy: str, error: type[DimoError] = DimoError) -> None:
        """Drivers take memory lazily and spill into the machine's own, so too much would end in a kill."""
        free = psutil.virtual_memory().available
        if needed > 0.9 * free:
            raise error(f"{what} would take {needed / 1e9:.1f} GB, and {free / 1e9:.1f} GB is free. {remedy}")

    def _allocated(self, resource: Any) -> Any:
        if self.ctx.error == "GL_OUT_OF_MEMORY":
            resource.release()
            raise CountError("The graphics card is out of memory. Lower --count or --size.")
        return self.own(resource)

    def own(self, resource: Any) -> Any:
        """Takes charge of anything with a `release` method."""
        self._owned.append(resource)
        return resource

    def free(self, *resources: Any) -> None:
        for resource in resources:
            self._owned.remove(resource)
            resource.release()

    def release(self) -> None:
        self.is_released = True
        while self._owned:
            self._owned.pop().release()
