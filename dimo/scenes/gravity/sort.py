"""Puts the bodies in order along a Hilbert curve, so that neighbours in memory are neighbours in space."""

from collections.abc import Iterator
from typing import Any

from dimo.scenes.gravity.bodies import ROW_BYTES, Bodies

DIGITS, BLOCK, PASSES = 64, 1024, 6  # as in sort/items.glsl
STAGES = PASSES + 2


class Sorter:
    def __init__(self, bodies: Bodies) -> None:
        self._bodies, gpu = bodies, bodies.gpu
        self._blocks = -(-bodies.count // BLOCK)
        self._items = [gpu.buffer(8 * bodies.count, zeroed=False) for _ in range(2)]
        self._tallies = gpu.buffer(4 * DIGITS * (self._blocks + 1))
        self._spare = gpu.buffer(ROW_BYTES * bodies.count, zeroed=False)

    def stages(self, centre: tuple[float, ...], spread: float, foresight: float) -> Iterator[None]:
        """Sorts in STAGES pieces, between which the bodies may move: no one frame need pay for it all."""
        bodies, (items, other) = self._bodies, self._items
        bodies.run("sort/keys.comp", Items=items, centre=centre, spread=spread, foresight=foresight)
        yield
        lanes = 8 if bodies.gpu.is_software else 256
        scatter, threads = ("scatter_in_turn", 1) if bodies.gpu.is_software else ("scatter", DIGITS)
        for place in range(PASSES):
            values = {"Items": items, "Tallies": self._tallies, "digit_place": place}
            self._run("tally", DIGITS * self._blocks, **values)
            self._run("scan", DIGITS * lanes, defines=(("LANES", lanes),), **values)
            self._run(scatter, threads * self._blocks, Sorted=other, **values)
            items, other = other, items
            yield
        for name, before in bodies.buffers.items():
            self._run("reorder", bodies.count, Items=items, Before=before, After=self._spare)
            bodies.buffers[name], self._spare = self._spare, before
        yield

    def _run(self, shader: str, threads: int, **values: Any) -> None:
        bodies = self._bodies
        bodies.gpu.run(f"scenes/gravity/sort/{shader}.comp", threads, item_count=bodies.count, **values)
