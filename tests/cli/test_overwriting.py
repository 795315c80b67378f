"""No command writes over a file that it reads, nor puts a fragment in the place of finished work."""

import os
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from dimo.cli import app
from dimo.cli.track_film import TrackFilm
from dimo.errors import DimoError
from dimo.outputs.video import Film
from dimo.presets import load_preset
from tests.cli.test_commands import frames_of
from tests.inputs.streams import swinging, write_clip

TINY = "--size 32x18 --count 100 --seconds 0.2 --warmup 0"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dimo(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "render words --set swarm.picture=logo.png --out logo.png",
        "render mine.toml --out link.png",
        "render mine.toml --set swarm.picture= --out logo.png",
        "simulate run.otj.toml --steps 1 --out run.otj",
    ],
)
def test_a_file_that_the_run_reads_is_not_written(line, tmp_path):
    Image.new("RGB", (8, 8), "red").save("logo.png")
    (os.link if os.name == "nt" else os.symlink)("logo.png", "link.png")  # Windows restricts symbolic links
    (tmp_path / "mine.toml").write_text('swarm.picture = "logo.png"')
    (tmp_path / "run.otj.toml").write_text('scene = "gravity"  # mine\ncount = 2')
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    with pytest.raises(DimoError, match="overwrite"):
        dimo(line)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


def test_a_still_may_be_rendered_again_onto_itself():
    dimo(f"render {TINY} --set swarm.pull=7 --out shot.png")
    dimo(f"render shot.png {TINY} --size 64x36 --out shot.png")
    assert Image.open("shot.png").size == (64, 36) and load_preset("shot.png").values["swarm.pull"] == 7


@pytest.mark.parametrize(
    ("line", "out"),
    [(f"render {TINY}", "good.mp4"), ("play run.otj --size 32x18", "good.mp4")]
    + [("track clip.avi", out) for out in ("good.mp4", "good.png")],
)
def test_ctrl_c_keeps_the_finished_file_and_the_fragment(line, out, tmp_path, monkeypatch, caplog):
    write_clip("clip.avi", swinging(9))
    if line.startswith("play"):
        dimo("simulate kepler --steps 2 --out run.otj")
    writer = TrackFilm if line.startswith("track") else Film
    add = writer.add
    monkeypatch.setattr(writer, "add", lambda *given: (add(*given), signal.raise_signal(signal.SIGINT)))
    (tmp_path / out).write_text("finished")
    dimo(f"{line} --out {out}")
    fragment = out.replace(".", "-unfinished.")
    assert (tmp_path / out).read_text() == "finished" and fragment in caplog.text
    assert frames_of(fragment) if out.endswith("mp4") else Image.open(fragment).size == (320, 180)


def test_a_film_that_fails_replaces_neither_a_film_nor_an_earlier_fragment(tmp_path):
    for frames in (1, 2, 3):
        with pytest.raises(DimoError), Film(tmp_path / "a.mp4", (16, 16), 30) as film:
            for _ in range(frames):
                film.add(np.zeros((16, 16, 3), np.uint8))
            raise DimoError
    assert [len(frames_of(f"a{end}.mp4")) for end in ("", "-unfinished", "-unfinished-2")] == [1, 2, 3]


def hold_open(name, monkeypatch):
    """As on Windows, where a file that another program has open cannot be replaced."""
    rename = os.replace

    def replace(source, target):
        if Path(target).name == name:
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("suffix", [".mp4", ".png"])
def test_finished_work_goes_beside_a_file_that_is_open(suffix, monkeypatch, caplog):
    Path(f"a{suffix}").write_text("playing")
    hold_open(f"a{suffix}", monkeypatch)
    dimo(f"render {TINY} --out a{suffix}")
    assert Path(f"a{suffix}").read_text() == "playing" and f"a-2{suffix}" in caplog.text
    assert len(frames_of("a-2.mp4")) == 12 if suffix == ".mp4" else load_preset("a-2.png").name == "ribbons"


def test_an_earlier_run_stays_whole_until_all_of_a_new_one_can_be_written(tmp_path, monkeypatch):
    dimo("simulate kepler --steps 4 --out run.otj")
    before = {path: path.read_bytes() for path in tmp_path.glob("run.*")}
    dimo("simulate kepler --steps 4 --out run.otj --force")
    hold_open("run.otj.toml", monkeypatch)
    with pytest.raises(DimoError, match="Cannot write"):
        dimo("simulate kepler --steps 2 --out run.otj --force")
    assert {path: path.read_bytes() for path in tmp_path.glob("run.*")} == before
