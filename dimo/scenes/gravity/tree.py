"""The fast solver: a tree of multipoles over the sorted bodies. solve/field.glsl says how it works."""

from collections.abc import Iterator

from dimo.gpu.source import Defines
from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.direct import law_defines

GROUP = 64  # bodies that share one far field
LIST = 192  # nodes that a group can leave to its members
NODE_BYTES, FIELD_BYTES = 32, 112
BODIES_A_DISPATCH = 2**24  # so that no driver's watchdog fires


def _refits(bodies: Bodies, top_level: int) -> Iterator[tuple[int, Defines, int]]:
    """The threads, defines and lowest level of each run of refit.comp."""
    level = 1
    while level <= top_level:
        # On llvmpipe an idle thread costs as much as a busy one. On a card, it is the runs that cost.
        levels = 1 if bodies.gpu.is_software else 5 if level == 1 else 6
        lanes = max(4 ** (levels - 1), 128)
        yield -(-bodies.count // 4**level), (("LEVELS", levels), ("LANES", lanes)), level
        level += levels


class Tree:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies, gpu = bodies, bodies.gpu
        self._top_level = max(((bodies.count - 1).bit_length() + 1) // 2, 1)
        self._refits = list(_refits(bodies, self._top_level))
        groups = -(-bodies.count // GROUP)
        self._nodes = gpu.buffer(NODE_BYTES * (bodies.count // 3 + 64))
        self._lists = {"Fields": gpu.buffer(FIELD_BYTES * groups), "Lists": gpu.buffer(4 * LIST * groups)}

    def solve(self, softening: float, tolerance: float, has_pulls: bool = True) -> None:
        """Sets every body's pull. The pulls that it has already say how much error it can bear."""
        bodies = self._bodies
        nodes = {"Nodes": self._nodes, "top_level": self._top_level}
        for threads, defines, level in self._refits:
            bodies.run("solve/refit.comp", threads, defines=defines, lowest_level=level, **nodes)
        targets = 16 if bodies.gpu.is_software else 2  # bodies for each thread
        # Few bodies make lopsided nodes, whose errors cancel less, and leave time to spare: on a card, more.
        plenty = 60_000 if bodies.gpu.is_software else 2_000_000
        tolerance *= min(max(bodies.count / plenty, 0.01) ** 0.25, 1.0)
        values = {
            "defines": (*law_defines(softening), ("GROUP", GROUP), ("LIST", LIST), ("TARGETS", targets)),
            "softening_squared": softening**2,
            **nodes,
            **self._lists,
        }
        self._walk("solve/far.comp", GROUP, tolerance=tolerance, has_pulls=has_pulls, **values)
        self._walk("solve/near.comp", targets, **values)

    def _walk(self, shader: str, bodies_each: int, **values: object) -> None:
        count = self._bodies.count
        for first in range(0, count, BODIES_A_DISPATCH):
            threads = -(-min(count - first, BODIES_A_DISPATCH) // bodies_each)
            self._bodies.run(shader, threads, first_thread=first // bodies_each, **values)
