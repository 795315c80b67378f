"""The galaxies and the black hole answer a hand, and are none the worse for a crowd."""

from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.marks import busy, gesture
from dimo import Player, Show

SIZE = (96, 54)
COUNTS = {"spiral": 2000, "merger": 2000, "black-hole": 30_000}


@pytest.mark.parametrize("name", COUNTS)
def test_a_swipe_leaves_its_mark_at_once(name):
    options = SimpleNamespace(
        fps=30, height=54, count=COUNTS[name] // 2, seed=0, rest=0.1, changes={"air.detail": 0.5}
    )
    mark, spill, early, _ = gesture(name, "swipe", options)
    assert mark > max(60, 2 * spill)
    assert early > 30


def after_a_spell_of(players, name):
    """The picture four seconds after they have left."""
    settings = {"look.glow": 0, "air.detail": 0.5}
    with Show(name, (48, 27), COUNTS[name] // 3, settings=settings, flash_guard=False) as show:
        for frame in range(62):
            show.advance(0.1, players(show) if frame < 20 else ())
        return show.image().ravel()


@pytest.mark.parametrize("name", COUNTS)
def test_it_is_whole_again_after_a_crowd(name):
    likeness = np.corrcoef(after_a_spell_of(busy, name), after_a_spell_of(lambda _: (), name))[0, 1]
    assert likeness > (0.85 if name == "black-hole" else 0.99)  # planets that they threw stay


@pytest.mark.parametrize("name", ["spiral", "black-hole"])
def test_the_air_moves_the_picture_and_no_body(name):
    def positions(stir):
        with Show(name, SIZE, 1000, settings={"air.stir": stir}) as show:
            for frame in range(6):
                show.advance(1 / 30, [Player(0.1 * frame, 0.3)])
            return show.scene.positions

    assert (positions(0) == positions(1)).all()


def test_a_worn_galaxy_is_renewed_only_once_people_have_left():
    with Show("spiral", (48, 27), 200, settings={"gravity.wear": 0.2, "air.stir": 0}) as show:
        first = show.scene.simulation
        for players, is_kept in (([Player(0.5, 0.5)], True), ([], False)):
            for _ in range(45):
                show.advance(0.1, players)
            assert (show.scene.simulation is first) == is_kept
