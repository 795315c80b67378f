import os
from pathlib import Path

import pytest
from hypothesis import settings

from dimo.gpu import Gpu, headless_context
from tests.desktop import Desktop
from tests.kept_shaders import assemble_once, lend_shader

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """Tests in real windows mostly wait, so they start first, beside those that keep a core busy."""
    with_windows = {item.path for item in items if "desktop" in item.fixturenames}
    items.sort(key=lambda item: item.path not in with_windows)


@pytest.fixture(autouse=True, scope="session")
def _kept_shaders():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("dimo.gpu.shaders.assemble", assemble_once)
        patch.setattr("moderngl.Context.compute_shader", lend_shader)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the user's own files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DIMO_HOME", str(folder))
    return folder


@pytest.fixture
def reference_data():
    folder = os.environ.get("DIMO_REFERENCE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("DIMO_REFERENCE_DATA does not name the folder of footage and reference runs")
    return Path(folder)


@pytest.fixture
def gpu():
    ctx = headless_context()
    ctx.__enter__()
    gpu = Gpu(ctx)
    yield gpu
    gpu.release()
    assert ctx.error == "GL_NO_ERROR"


@pytest.fixture(params=["software", "card"])
def either_machine(request, monkeypatch):
    """Shaders share out their work in one way on a CPU and in another on a graphics card."""
    monkeypatch.setattr("dimo.gpu.device.strength", lambda _: int(request.param == "card"))


@pytest.fixture(scope="session")
def _desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def desktop(_desktop):
    """A virtual screen with a window manager. Whatever a test starts on it ends with the test."""
    yield _desktop
    _desktop.end_programs()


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
    from tests.offscreen import Offscreen

    with Offscreen(size=(480, 420)) as app:
        yield app
