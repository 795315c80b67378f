import numpy as np
import pytest

from dimo import Show
from tests.scenes.gravity.physics import exact_pulls, rms_error

BARE = {"view.tilt": 0, "view.drift": 0, "air.stir": 0, "gravity.arms": 0, "gravity.grain": 0.1} | {
    f"gravity.{layer}": 0 for layer in ("sky", "stars", "nebulae", "dust")
}


def ring(smoothness):
    """The brightness round a circle in the sparse outskirts of a plain disc."""
    with Show("spiral", (128, 128), 4000, settings=BARE | {"gravity.smoothness": smoothness}) as show:
        show.advance(1 / 60)
        picture = show.image().max(axis=2).astype(float)
    places = 64 + 64j + 44 * np.exp(1j * np.linspace(0, 2 * np.pi, 60))
    return picture[places.imag.astype(int), places.real.astype(int)]


def test_smoothness_evens_out_blotches_and_keeps_the_light():
    rough, smooth = ring(0), ring(1)
    assert np.diff(smooth).std() < 0.5 * np.diff(rough).std()
    assert smooth.mean() == pytest.approx(rough.mean(), rel=0.15)


@pytest.mark.parametrize(("is_on", "softening"), [(False, 0.12), (True, 0.6)])
def test_few_bodies_are_softened_by_their_spacing(is_on, softening):
    settings = {"gravity.soften_few": is_on, "gravity.solver": "direct"}
    with Show("merger", (32, 18), 800, settings=settings) as show:
        exact, _ = exact_pulls(show.scene.positions, show.scene.masses, softening, np.arange(100))
        assert rms_error(show.scene.accelerations[:100], exact) < 1e-4
