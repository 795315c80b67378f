"""The fast solver: a tree of multipoles over the sorted bodies. solve/field.glsl says how it works."""

from collections.abc import Iterator
from typing import Any

from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.direct import law_defines

GROUP = 64  # bodies that share one far field
LIST = 192  # nodes that a group can leave to its members
NODE_BYTES, FIELD_BYTES = 32, 112
ROW_TEXELS = 4096  # as in solve/nodes.glsl
BODIES_A_DISPATCH = 2**24  # so that no driver's watchdog fires

Run = tuple[str, int, dict[str, Any]]  # a shader, its threads and its values


class Tree:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies, gpu = bodies, bodies.gpu
        groups = -(-bodies.count // GROUP)
        nodes = bodies.count // 3 + 64
        self._nodes: dict[str, Any] = {"top_level": max(((bodies.count - 1).bit_length() + 1) // 2, 1)}
        if gpu.is_software:
            rows = -(-(bodies.count + 2 * nodes) // ROW_TEXELS)
            self._nodes["tree"] = gpu.texture((ROW_TEXELS, rows), dtype="u4")
        else:
            self._nodes["Nodes"] = gpu.buffer(NODE_BYTES * nodes)
        self._lists = {"Fields": gpu.buffer(FIELD_BYTES * groups), "Lists": gpu.buffer(4 * LIST * groups)}
        self._planned_for: tuple = ()
        self._plan: list[Run] = []

    def solve(self, softening: float, tolerance: float, has_pulls: bool = True) -> None:
        """Sets every body's pull. The pulls that it has already say how much error it can bear."""
        if (softening, tolerance, has_pulls) != self._planned_for:
            self._planned_for = softening, tolerance, has_pulls
            self._plan = [*self._refits(), *self._walks(softening, tolerance, has_pulls)]
        for shader, threads, values in self._plan:
            self._bodies.run(shader, threads, **values)

    def _refits(self) -> Iterator[Run]:
        bodies, level = self._bodies, 1
        if bodies.gpu.is_software:
            yield "solve/leaves.comp", bodies.count, self._nodes
        while level <= self._nodes["top_level"]:
            # On llvmpipe an idle thread costs as much as a busy one. On a card, it is the runs that cost.
            levels = 1 if bodies.gpu.is_software else 5 if level == 1 else 6
            defines = ("LEVELS", levels), ("LANES", max(4 ** (levels - 1), 128))
            values = {"defines": defines, "lowest_level": level, **self._nodes}
            yield "solve/refit.comp", -(-bodies.count // 4**level), values
            level += levels

    def _walks(self, softening: float, tolerance: float, has_pulls: bool) -> Iterator[Run]:
        count, is_software = self._bodies.count, self._bodies.gpu.is_software
        targets = 16 if is_software else 2  # bodies for each thread
        # Few bodies make lopsided nodes, whose errors cancel less, and leave time to spare: on a card, more.
        plenty = 60_000 if is_software else 2_000_000
        tolerance *= min(max(count / plenty, 0.01) ** 0.25, 1.0)
        near = {
            "defines": (*law_defines(softening), ("GROUP", GROUP), ("LIST", LIST), ("TARGETS", targets)),
            "softening_squared": softening**2,
            **self._nodes,
            **self._lists,
        }
        far = near | {"tolerance": tolerance, "has_pulls": has_pulls}
        for shader, bodies_each, values in (
            ("solve/far.comp", GROUP, far),
            ("solve/near.comp", targets, near),
        ):
            for first in range(0, count, BODIES_A_DISPATCH):
                threads = -(-min(count - first, BODIES_A_DISPATCH) // bodies_each)
                yield shader, threads, values | {"first_thread": first // bodies_each}
