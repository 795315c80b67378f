import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dimo
from dimo.presets import parse_preset

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", ["tide", "dusk"])
def test_the_glsl_examples_run_and_their_sliders_matter(tmp_path, name):
    page = (ROOT / "docs/glsl.md").read_text(encoding="utf-8")
    for file, code in re.findall(r"`(\w+\.\w+)`.*:\n\n```\w+\n([^`]*)```", page):
        (tmp_path / file).write_text(code)
    pictures = []
    for settings in ({}, {"tide": {"force.swell": 0.5}, "dusk": {"palette.low": "green"}}[name]):
        with dimo.Show(tmp_path / f"{name}.toml", (64, 36), 2000, settings=settings) as show:
            for _ in range(20):
                show.step([dimo.Player(0, 0)])
            pictures.append(show.image().astype(int))
    assert abs(pictures[0] - pictures[1]).mean() > 1


WITH_THE_ADDITIONS = """
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pythonosc.udp_client import SimpleUDPClient

from dimo import DimoError
from dimo.cli.render import render
from dimo.ui import wiring
from tests.desktop import wait_for
from tests.offscreen import Offscreen

# A quarter of a swing takes the sparks to the right.
options = {"size": "96x54", "count": "3000", "seconds": 0.75, "fps": 20, "inputs": ["pendulum=3"]}
render(Path("halo.png"), "halo", ["look.glow=0"], **options)
assert np.asarray(Image.open("halo.png")).sum(axis=(0, 2)).argmax() > 72

with Offscreen("halo", (96, 54)) as app:
    with pytest.raises(DimoError, match="pendulum must be a number"):
        app.inputs.open("pendulum=0")
    exposure = lambda: app.show.preset.values["look.exposure"]
    app.press("j")
    assert (exposure(), app.notice[0]) == (-2, "Dimmed")
    app.press("ctrl+z")
    assert exposure() == 0
    wiring.add_osc(app, "0")
    SimpleUDPClient("127.0.0.1", app.loop.senders[-1].listener.port).send_message("/dimo/dim", [])
    wait_for(lambda: app.frame() or exposure() == -2)
"""


def test_the_architecture_pages_scene_input_and_command_work_with_no_other_change(tmp_path):
    for folder in ("dimo", "shaders", "presets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    for file, code in re.findall(r"`([\w/]+\.\w+)`:\n\n```\w+\n([^`]*)```", page):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        with (tmp_path / file).open("x") as new:
            new.write(code)
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
    subprocess.run([sys.executable, "-c", WITH_THE_ADDITIONS], cwd=tmp_path, env=env, check=True)


def test_the_example_preset_loads():
    text = re.search(r"```toml\n([^`]*)```", (ROOT / "docs/tuning.md").read_text(encoding="utf-8"))[1]
    assert parse_preset(text, Path("atrium.toml")).count == 2_000_000


@pytest.mark.parametrize("page", ["settings", "keys"])
def test_the_reference_pages_are_up_to_date(page):
    fresh = runpy.run_path(ROOT / "scripts/reference.py")[f"{page}_page"]()
    assert (ROOT / f"docs/{page}.md").read_text(encoding="utf-8") == fresh, "run python scripts/reference.py"
