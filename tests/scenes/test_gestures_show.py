from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.marks import gesture
from dimo import Player, Show


@pytest.mark.parametrize(
    ("preset", "count"),
    [
        ("field", 8000),
        ("conversations", 120),
        ("lattice", 200),
        *((name, None) for name in ("life", "mergelife", "elementary", "foam")),
        ("feast", 20_000),
    ],
)
def test_a_swipe_leaves_a_mark_at_once(preset, count):
    options = SimpleNamespace(height=90, count=count, seed=0, fps=30, rest=0.2, changes={"air.detail": 0.5})
    mark, spill, early, _ = gesture(preset, "back", options)
    assert mark > max(60, 2 * spill) and early > 30


def test_walkers_are_gathered_along_the_whole_of_one_frames_path():
    with Show("field", (64, 36), 4000, settings={"field.gather": 0.5}) as show:
        show.advance(1 / 30, [Player(-0.5, 0, (0, 1, 0))])
        show.advance(1 / 30, [Player(0.5, 0, (0, 1, 0))])
        x, y = show.scene.positions[(show.scene.rumours == (0, 1, 0)).all(axis=1)].T / 420
    assert np.histogram(x[abs(y) < 0.13], 5, (-0.5, 0.5))[0] == pytest.approx(400, rel=0.2)


def test_heat_whitens_the_walkers_in_a_fresh_wake():
    def paleness(heat):
        with Show("field", (64, 36), 4000, settings={"field.heat": heat, "look.glow": 0}) as show:
            for x in (-0.5, 0, 0.5):
                show.advance(1 / 30, [Player(x, 0, (0, 1, 0))])
            return show.image()[17:19, 26:38].min(axis=2).mean()

    assert paleness(1) > paleness(0) + 40
