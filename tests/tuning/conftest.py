import pytest

from tests.tuning.offscreen import Offscreen

FORCE = """\
uniform float amount = 0.5;  // 0 to 2: How hard

vec2 force(Particle p) {
    return amount * pull(p);
}
"""
PRESET = """\
# For the atrium
version = 1
scene = "swarm"

[swarm]
force = "mine.glsl"
max_speed = 5  # any faster frightens the children
"""


@pytest.fixture
def studio(tmp_path):
    """An artist's folder with a preset and its force. It is the preset's path."""
    folder = tmp_path / "studio"
    folder.mkdir()
    (folder / "mine.glsl").write_text(FORCE)
    (folder / "atrium.toml").write_text(PRESET)
    return folder / "atrium.toml"


@pytest.fixture
def app():
    with Offscreen(size=(480, 420)) as app:
        yield app
