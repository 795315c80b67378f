import numpy as np
import pytest

from dimo import DimoError, Player, Show

HAND = [Player(0.3, 0.1, id=1)]


def test_sixteen_bits_hold_the_same_picture_more_finely():
    with Show("ribbons", (96, 54), count=5000) as show:
        for _ in range(10):
            show.step(HAND)
        coarse = show.image().astype(int)
        show.bits = 16
        fine = np.frombuffer(show.picture().read(), np.uint16).reshape(54, 96, 4)[..., :3]
        assert len(np.unique(fine)) > 2000
        assert abs(fine / 257 - coarse).max() <= 2
        assert abs(show.image(4)[..., :3] - coarse).max() <= 2
        with pytest.raises(DimoError, match="8 or 16"):
            show.bits = 12


def test_a_blackout_fades_to_true_black_even_while_paused():
    with Show("ribbons", (96, 54), count=5000) as show:
        for _ in range(10):
            show.step(HAND)
        show.dimmer.is_blacked_out = True
        lights = [show.image().mean()]
        for _ in range(4):
            show.hold(0.21)
            lights.append(show.image().mean())
        assert lights == sorted(set(lights), reverse=True)
        assert show.image().max() == 0


def test_a_posters_stars_give_the_light_that_they_give_at_1080p():
    lights = []
    with Show("stars", (54, 54), count=20_000, settings={"swarm.stars": 1000}) as show:
        for side in (1080, 2400):
            show.canvas.clear()
            show.resize((side, side))
            lights.append(np.mean((show.image()[::3, ::3] / 255) ** 2.2))
    assert lights[1] == pytest.approx(lights[0], rel=0.06)
