"""Bodies, the pulls between them, and the census that tells the solver and the view where they are."""

from collections.abc import Iterator, Mapping
from typing import Any

from dimo.gpu import Gpu
from dimo.scenes.gravity import sort
from dimo.scenes.gravity.bodies import Bodies
from dimo.scenes.gravity.census import Accountant, Census, Sampler, Totals
from dimo.scenes.gravity.direct import sum_directly
from dimo.scenes.gravity.tree import Tree

Values = Mapping[str, Any]

MOST_DIRECT = {"software": 4096, "card": 16384}  # bodies; above about this the tree is quicker
CENSUS_SIZE, CENSUS_EVERY = 2048, 16
MOST_STEPS_A_SORT = 32
CLOSE_ENOUGH = 100_000  # bodies
STALE = 0.25  # of the finest detail that matters: how far bodies may move before an order is too old


class System:
    def __init__(self, gpu: Gpu, count: int, leaders: int = 0) -> None:
        self.bodies = Bodies(gpu, count, leaders)
        self.accountant = Accountant(self.bodies)
        self._sampler = Sampler(self.bodies, CENSUS_SIZE)
        self._census: Census | None = None
        self._moves = 0
        self._tree: tuple[Tree, sort.Sorter] | None = None
        self._sorting: Iterator[None] = iter(())
        self._stages_due = 0.0
        self._solved_with: tuple | None = None

    def forget(self) -> None:
        """Call when the bodies have jumped: what was known of them is then worked out afresh."""
        self._census = self._solved_with = None

    def census(self, time: float) -> Census:
        if not self._census:
            self._sampler.take(time)
            self._census, self._moves = self._sampler.read(), 0
        return self._census

    def note_move(self, time: float) -> None:
        """Now and then takes up the last sample, which is long since ready, and orders the next."""
        self._moves += 1
        if self._census and self._moves % CENSUS_EVERY == 0:
            self._census = self._sampler.read()
            self._sampler.take(time)

    def totals(self, step: int = 0, time: float = 0.0) -> Totals:
        """Waits for the GPU."""
        self.accountant.take(step, time)
        return self.accountant.read()

    def solver(self, values: Values) -> str:
        if self.bodies.leaders:
            return "leaders"
        if values["gravity.solver"] != "auto":
            return values["gravity.solver"]
        most = MOST_DIRECT["software" if self.bodies.gpu.is_software else "card"]
        return "direct" if self.bodies.count <= most else "tree"

    def softening(self, values: Values) -> float:
        """Few bodies lie further apart, and would scatter each other out of their discs."""
        apart = max(CLOSE_ENOUGH / self.bodies.count, 1) ** (1 / 3) if values["gravity.soften_few"] else 1
        return values["gravity.softening"] * apart

    def settle(self, values: Values, time: float) -> None:
        """Makes sure that the pulls are those of the present bodies and settings."""
        wanted = (self.solver(values), self.softening(values), values["gravity.tolerance"])
        if wanted == self._solved_with:
            return
        is_fresh = not self._solved_with or self._solved_with[0] != wanted[0]
        if wanted[0] == "tree" and is_fresh:
            self._tree = self._tree or (Tree(self.bodies), sort.Sorter(self.bodies))
            self._sorting = self._start_sort(time, 0.0)
            for _ in self._sorting:
                pass
            self._tree[0].solve(*wanted[1:], has_pulls=False)
        self._solved_with = wanted
        self.solve(values, time, 0.0)

    def solve(self, values: Values, time: float, dt: float) -> None:
        """Sets the pulls, after `settle` and a move that took `dt`."""
        softening = self.softening(values)
        if self._tree and self.solver(values) == "tree":
            self._keep_sorted(softening, time, abs(dt))
            self._tree[0].solve(softening, values["gravity.tolerance"])
        else:
            sum_directly(self.bodies, softening, self.bodies.leaders)

    def _keep_sorted(self, softening: float, time: float, dt: float) -> None:
        census = self.census(time)
        detail = max(softening, census.spread / self.bodies.count ** (1 / 3))
        period = min(max(STALE * detail / census.speed, dt), MOST_STEPS_A_SORT * dt)
        self._stages_due += sort.STAGES * dt / period if dt else 0
        while self._stages_due >= 1:
            self._stages_due -= 1
            if next(self._sorting, "finished"):
                self._sorting = self._start_sort(time, 1.5 * period - dt)
                next(self._sorting)

    def _start_sort(self, time: float, foresight: float) -> Iterator[None]:
        assert self._tree
        census = self.census(time)
        return self._tree[1].stages(tuple(census.centre), census.spread, foresight)
