"""Bodies, from an array to the air and the particles, beside the geometry of a disc."""

import random

import numpy as np
import pytest

import dimo
from dimo import Bodies, DimoError, Player
from dimo.control.controller import Controller
from dimo.control.loop import Loop
from dimo.inputs.inputs import Inputs
from dimo.players import Report
from tests.compute.test_air import flow_of, places_of

SIZE, WORLD = (128, 72), 420
CENTRE, RADIUS = 0.6 + 0.3j, 0.35
BARE = {"swarm.pull": 0, "swarm.lifetime": 0, "swarm.stir": 0, "swarm.cohorts": 1, "swarm.birth": "sheet"}


def wall(rows, columns):
    y, x = np.indices((rows, columns)) + 0.5
    return (2 * x / columns - 1) * 16 / 9 + 1j * (1 - 2 * y / rows)


def disc(shape=(108, 192), flow=None):
    return Bodies(abs(wall(*shape) - CENTRE) < RADIUS, flow and np.full((9, 16, 2), flow))


def gaps(show):
    """From each particle to the disc's outline."""
    return abs(show.scene.positions @ (1, 1j) / WORLD - CENTRE) - RADIUS


def distances(show):
    """From each cell to an outline, as shaders see it, top row first."""
    texture = show.gpu.shared["body_shapes"]
    return np.frombuffer(texture.read(), np.float16).reshape(*texture.size[::-1], 4)[::-1, :, 2].astype(float)


@pytest.fixture
def bare(gpu, tmp_path):
    def show(force="return vec2(0);", own="", count=2000, **settings):
        (tmp_path / "own.glsl").write_text(f"{own}\nvec2 force(Particle p) {{ {force} }}")
        (tmp_path / "own.toml").write_text('[swarm]\nforce = "own.glsl"')
        changes = BARE | {name.replace("_", ".", 1): value for name, value in settings.items()}
        return dimo.Show(tmp_path / "own.toml", SIZE, count, settings=changes, ctx=gpu.ctx)

    return show


def test_a_silhouette_of_any_size_becomes_the_distance_from_a_curve_and_then_melts(bare):
    with bare() as show:
        for shape, error in (((36, 64), 0.035), ((120, 160), 0.012), ((720, 1280), 0.012)):
            for _ in range(3):
                show.advance(0.1, bodies=disc(shape))
            true = abs(wall(*distances(show).shape) - CENTRE) - RADIUS
            assert abs(distances(show) - true)[abs(true) < 0.1].max() < error, shape
        show.step()
        assert -RADIUS < distances(show).min() < -0.25
        for _ in range(12):
            show.advance(0.1)
        assert distances(show).shape == (1, 1) and distances(show) > 0.39


def test_a_force_feels_a_body_even_in_an_array_that_is_filled_again(bare):
    with bare("return vec2(body(p.position), 0) - p.velocity;") as show:
        bodies = Bodies(np.zeros((108, 192), np.float32))
        show.step(bodies=bodies)
        assert not show.scene.velocities.any()
        bodies.silhouette[:] = disc().silhouette
        before = gaps(show)
        show.step(bodies=bodies)
        felt = show.scene.velocities[:, 0]
        assert set(felt[before < -0.025]) == {1} and set(felt[before > 0.025]) == {0}


@pytest.mark.parametrize(
    ("own", "force"),
    [
        ("vec2 body(vec2 at) { return vec2(2, 0); }", "return body(p.position);"),
        ("const float body = 2.0, body_far = 0.0, body_part = 0.0;", "return vec2(body, body_far);"),
        ("", "vec2 body = vec2(2, 0); return body;"),
    ],
)
def test_a_force_may_have_a_body_of_its_own(bare, own, force):
    with bare(force, own) as show:
        show.step(bodies=disc())
        assert (show.scene.velocities == (2, 0)).all()


def test_a_moving_body_stirs_the_air_its_way_and_a_still_one_lets_it_sleep(bare):
    with bare(air_stir=1, air_eddies=0, air_fade=0.05, air_linger=0.05) as show:
        show.advance(0.1, bodies=disc(flow=(0, 0)))
        assert not show.air.is_awake
        show.advance(0.1, bodies=disc(flow=(1.2, 0.6)))
        (x, y), flow = places_of(show.air.fluid.grid), flow_of(show.air.fluid) @ (1, 1j) * 60
        away = abs(x + 1j * y - CENTRE)
        share = flow[away < RADIUS].mean() / (1.2 + 0.6j)
        assert 0.05 < share.real < 1 and abs(share.imag) < 0.1 * share.real
        assert abs(flow[away > 1.2]).max() < 0.25 * abs(flow[away < RADIUS]).mean()
        for _ in range(8):
            show.advance(0.1, bodies=disc())
        assert not show.air.is_awake


def test_particles_part_round_a_body_cling_to_it_and_pour_from_it(bare):
    def after(seconds, **settings):
        with bare(**settings) as show:
            before = gaps(show)
            for _ in range(round(10 * seconds)):
                show.advance(0.1, bodies=disc())
            return before, gaps(show)

    before, parted = after(0.6, force="return vec2(0.2, 0);", body_part=1)
    assert parted.min() > -0.02 and before.min() < -0.25
    before, clung = after(2, body_cling=1, body_grip=0.3, body_reach=100)
    assert abs(clung[abs(before) < 0.15]).max() < 0.015
    assert (clung == before)[before > 0.3].all()
    pouring = {"swarm_lifetime": 0.3, "swarm_cohorts": 3, "body_pour": 1}
    assert np.quantile(abs(after(0.6, **pouring)[1]), 0.97) < 0.01
    # Half of a disc's area lies within 0.707 of its radius.
    assert np.median(after(0.6, body_fill=1, **pouring)[1]) == pytest.approx(-0.293 * RADIUS, abs=0.03)


@pytest.mark.usefixtures("either_machine")
def test_a_figure_holds_a_player_until_a_camera_looks_for_bodies(bare):
    with bare(look_stand_ins=1.5) as show:

        def cover(player, bodies=None):
            for _ in range(10):
                show.advance(0.1, [player], bodies)
            return wall(*distances(show).shape)[distances(show) < 0]

        figure = cover(Player(1.0, 0.3))
        assert abs(figure - (1 + 0.3j)).min() < 0.08
        assert np.ptp(figure.imag) == pytest.approx(1.5, abs=0.1)
        assert not cover(Player(1.0, 0.3), Bodies(np.zeros((9, 16)))).size
        assert abs(cover(Player(-1, 0, ghost=True), disc()) - CENTRE).max() < RADIUS + 0.02


def test_figures_do_not_run_after_a_swipe_nor_through_one_another_in_a_crowd(bare):
    with bare(look_stand_ins=1.5) as show:

        def trunks(seconds, players):
            for _ in range(round(10 * seconds)):
                show.advance(0.1, players(show.tick / 60))
            inside = wall(*distances(show).shape)[distances(show) < -0.04]
            return inside.real[abs(inside.imag) < 0.1]

        before = trunks(1, lambda _: [Player(-1, 0.3)]).mean()
        assert 0.1 < trunks(0.5, lambda _: [Player(1, 0.3)]).mean() - before < 0.5
        row = trunks(4, lambda time: [Player(np.sin(3 * time + n), 0.5, id=n) for n in range(6)])
        assert (np.diff(np.sort(row)) > 0.4).sum() == 2


@pytest.mark.parametrize("name", ["sparks", "sand", "wading", "radiance"])
def test_a_mirror_is_brightest_on_the_visitor(gpu, name):
    with dimo.Show(name, SIZE, 6000, ctx=gpu.ctx) as show:
        for _ in range(30):
            show.advance(0.1, bodies=disc())
        light, gap = show.image().mean(axis=2), abs(wall(*SIZE[::-1]) - CENTRE) - RADIUS
        assert light[abs(gap) < 0.04].mean() > 1.8 * light[gap > 0.4].mean()


def test_bad_bodies_are_refused_and_odd_ones_play(bare):
    good = np.ones((4, 4))
    bad = [good, (good, None), Bodies(None), Bodies("me"), Bodies([[1], [1, 0]]), Bodies(good[0])]
    bad += [Bodies(good * value) for value in (255, -1, np.nan, 1j, 1e300)]
    bad += [Bodies(np.ones(shape)) for shape in ((0, 4), (4, 4, 3), (1, 9000))]
    bad += [Bodies(good, good), Bodies(good, np.full((4, 4, 2), np.inf))]
    with bare(air_stir=1, swarm_carry=1, body_part=1, body_grip=1, count=300) as show:
        for bodies in bad:
            with pytest.raises(DimoError, match=r"(?i)silhouette|flow"):
                show.step(bodies=bodies)
        assert show.tick == 0
        luck, noise = random.Random(1), np.random.default_rng(1)
        for _ in range(12):
            shape, other = ([luck.choice((1, 2, 37, 600)) for _ in "yx"] for _ in range(2))
            flow = noise.normal(0, luck.choice((1, 1e30)), (*other, 2))
            show.advance(luck.choice((0, 0.004, 0.03)), bodies=Bodies(noise.random(shape).T.tolist(), flow))
            assert np.isfinite(show.scene.positions).all()


class Camera:
    """It sees a body, with no hands, from second 1 to second 5, and then stops."""

    def poll(self, now, aspect):
        return [Report(now, (), bodies=disc(flow=(1, 0)))] if 1 <= now <= 5 else []

    def close(self):
        pass


def test_a_body_is_a_visitor_until_the_camera_stops():
    inputs, seen = Inputs(), {}
    inputs.sources.append(Camera())
    for tenth in range(100):
        ghosts = len(inputs.players(tenth / 10, 16 / 9))
        seen[tenth] = ghosts, inputs.visitors, inputs.bodies and round(inputs.bodies.silhouette.max() * 10)
    assert [seen[tenth] for tenth in (9, 50, 57, 61, 99)] == [
        (3, 0, None),
        (0, 1, 10),
        (0, 1, 6),
        (0, 0, None),
        (3, 0, None),
    ]


def test_the_loop_hands_a_cameras_bodies_to_the_show(bare):
    with bare() as show:
        control = Controller(show)
        control.inputs.sources.append(Camera())
        Loop(control).frame(2, 0.1)
        assert wall(*distances(show).shape)[distances(show) < 0].mean() == pytest.approx(CENTRE, abs=0.01)
        control.close()
