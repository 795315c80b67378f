"""With many particles their pull is looked up in a chart. It must agree with the law that it stands for."""

import numpy as np
import pytest

import dimo

PLACES = np.random.default_rng(3).normal(0, 1, (2000, 2)) * np.repeat([400, 2500], 1000)[:, None]


def crowd(tick):
    return [
        dimo.Player(1.5 * np.cos(n + tick / 30), 0.8 * np.sin(2.3 * n), strength=1 - n % 3) for n in range(16)
    ]


def after_a_tick(monkeypatch, least_charted, preset, settings):
    for name in ("CHARTED", "CHARTED_ON_CPU"):
        monkeypatch.setattr(f"dimo.scenes.swarm.variants.{name}", least_charted)
    with dimo.Show(preset, (64, 36), len(PLACES), settings={"swarm.lifetime": 0} | settings) as show:
        for _ in range(8):
            show.step(crowd(show.tick))
        show.scene.positions, show.scene.velocities = PLACES, 0 * PLACES
        show.step(crowd(show.tick))
        return show.scene.velocities, show.scene.positions - PLACES - show.scene.velocities


def test_the_chart_gives_the_pull_the_wakes_and_the_air_near_and_far(either_machine, monkeypatch):
    settings = {"swarm.wake": 0.2, "swarm.swirl": 0.3, "swarm.carry": 0.04}
    charted, exact = (after_a_tick(monkeypatch, least, "ribbons", settings) for least in (1, 10**9))
    for found, wanted in zip(charted, exact, strict=True):
        error = np.linalg.norm(found - wanted, axis=1) / np.sqrt(np.mean(wanted**2))
        assert 0 < np.quantile(error, 0.95) < 0.03


def test_particles_that_differ_keep_the_exact_law(monkeypatch):
    many, few = (after_a_tick(monkeypatch, least, "classic", {}) for least in (1, 10**9))
    np.testing.assert_array_equal(many, few)


@pytest.mark.parametrize("name", ["law_pull", "chart_read", "quick_read"])
def test_a_saved_force_may_use_a_name_that_dimo_has_too(name, tmp_path):
    (tmp_path / "mine.glsl").write_text(
        f"const float {name} = 0.5;\nvec2 force(Particle p) {{ return vec2({name}); }}"
    )
    (tmp_path / "mine.toml").write_text(
        'version = 1\nscene = "swarm"\n[swarm]\nforce = "mine.glsl"\nstir = 0\n'
    )
    with dimo.Show(tmp_path / "mine.toml", (64, 36), 256) as show:
        show.step()
        np.testing.assert_allclose(show.scene.velocities, 0.5)
