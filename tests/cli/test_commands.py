"""`dimo render` and `dimo bench`, and the messages that mistakes get."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import av
import numpy as np
import pytest
from PIL import Image

from dimo.cli import with_command
from dimo.outputs.video import Film
from tests.desktop import DIMO, wait_for

SMALL = ("--size", "160x90", "--count", "20k", "--seconds", "0.5", "--warmup", "0.1")


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


LONG_NAME = not_on_windows("a name that is too long looks merely missing there")


def dimo(*words, **environment):
    bare = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    return subprocess.run([*DIMO, *map(str, words)], capture_output=True, text=True, env=bare | environment)


def frames_of(path):
    with av.open(str(path)) as film:
        assert film.streams.video[0].codec_context.name == "h264"
        return [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]


def test_a_png_is_the_films_last_frame_and_repeats_from_its_seed(tmp_path):
    for name in ("one.png", "two.png", "film.mp4"):
        done = dimo("render", *SMALL, "--seed", 4, "--out", tmp_path / name)
        assert done.returncode == 0, done.stderr
    picture, frames = np.asarray(Image.open(tmp_path / "one.png"), int), frames_of(tmp_path / "film.mp4")
    np.testing.assert_array_equal(picture, Image.open(tmp_path / "two.png"))
    assert len(frames) == 30 and picture.mean() > 10 > np.abs(frames[-1] - picture).mean()


def test_a_film_keeps_its_colours_and_what_it_had_when_interrupted(tmp_path):
    with pytest.raises(KeyboardInterrupt), Film(tmp_path / "cut.mp4", (64, 48), 30) as film:
        for _ in range(5):
            film.add(np.full((48, 64, 3), (200, 90, 30), np.uint8))
        raise KeyboardInterrupt
    frames = frames_of(tmp_path / "cut.mp4")
    assert len(frames) == 5 and os.listdir(tmp_path) == ["cut.mp4"]  # noqa: PTH208
    np.testing.assert_allclose(frames[-1][24, 32], (200, 90, 30), atol=4)


@not_on_windows("terminate() kills outright there")
def test_a_render_that_is_told_to_end_keeps_its_film_and_leaves_no_draft(tmp_path):
    with subprocess.Popen([*DIMO, "render", *SMALL, "--seconds", "999", "--out", tmp_path / "a.mp4"]) as run:
        try:
            wait_for(lambda: list(tmp_path.glob(".saving-*/*")))
        finally:
            run.terminate()
    assert run.returncode == 128 + signal.SIGTERM
    assert frames_of(tmp_path / "a.mp4") and not list(tmp_path.glob(".saving-*"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "demo"),
        ("--camera 0", "demo --camera 0"),
        ("fire --fullscreen", "demo fire --fullscreen"),
        ("shot.png", "demo shot.png"),
        ("help render", "render --help"),
        ("rendr", "rendr"),
    ],
)
def test_the_command_may_be_left_out(typed, meant):
    assert with_command(typed.split()) == meant.split()


def test_auto_may_be_written_as_in_a_preset(tmp_path):
    done = dimo("simulate", "kepler", "--count", "Auto", "--steps", 0, "--out", tmp_path / "a.otj")
    assert "2 bodies" in done.stdout, done.stderr


def test_the_version_is_the_packages():
    assert dimo("--version").stdout == f"dimo {version('dimo')}\n"


def test_a_videos_baton_plays_mirrored_and_on_its_own_clock(tmp_path):
    y, x = np.mgrid[:180, :320]
    with Film(tmp_path / "baton.mp4", (320, 180), 15) as film:
        for frame in range(45):
            light = np.exp(-((x - 40 - 4 * frame) ** 2 + (y - 45) ** 2) / 60)
            film.add(np.clip(light[..., None] * (330, 1500, 330) + 8, 0, 255).astype(np.uint8))
    only_glows = ("--set", "look.exposure=-5", "--size", "320x180", "--count", "1", "--fps", "20")
    done = dimo(
        "render", *only_glows, "--seconds", 2, "--camera", tmp_path / "baton.mp4", "--out", tmp_path / "a.png"
    )
    assert done.returncode == 0, done.stderr
    picture = np.asarray(Image.open(tmp_path / "a.png")).sum(axis=2)
    row, column = np.unravel_index(picture.argmax(), picture.shape)
    assert abs(column - (320 - 160)) < 20 and abs(row - 45) < 15


def test_bench_reports_a_count_for_the_scene():
    done = dimo("bench", "ribbons", "--size", "160x90", "--seconds", "0.2", "--json")
    (result,) = json.loads(done.stdout)["presets"]
    assert result["name"] == "ribbons" and result["count"] >= 1 and result["frame_ms"] > 0


@pytest.mark.parametrize(
    ("words", "environment", "message"),
    [
        pytest.param(["demo"], {}, "dimo render", marks=not_on_windows("it always has a display")),
        (["demo", "ribons"], {}, "Did you mean ribbons"),
        pytest.param(
            ["render", "--out", "a.png"],
            {"MESA_GL_VERSION_OVERRIDE": "4.1"},
            "OpenGL 4.3",
            marks=not_on_windows("its drivers are not Mesa"),
        ),
        (["render", "--out", "a.png", "--count", "900B"], {}, "--count"),
        (["render", "--out", "a.png", "--size", "99999x99999"], {}, "--size"),
        (["render", "--out", "a.png", "--size", "big"], {}, "1920x1080"),
        (["render", "--out", "a.png", "--set", "swarm.pull"], {}, "no value"),
        (["render", "--out", "a.png", "--camera", "nothing.mp4"], {}, "nothing.mp4"),
        (["render", "--out", "a.png", "--set", "count=5k"], {}, "Use --count"),
        (["render", "--out", "folder.png"], {}, "is a folder"),
        (["track", "0", "--out", "folder.png"], {}, "is a folder"),
        pytest.param(["render", "--out", "a" * 300 + ".png"], {}, "too long", marks=LONG_NAME),
        (["render", "--out", "a.png", "--seconds", "1e308"], {}, "--seconds"),
        (["exhibit", "--count", "lots"], {}, "not a count"),
        pytest.param(["presets"], {"DIMO_HOME": "a" * 300}, "too long", marks=LONG_NAME),
        pytest.param(
            ["presets"],
            {"DIMO_HOME": "~no-such-user/x"},
            "DIMO_HOME",
            marks=not_on_windows("~name is not looked up there"),
        ),
        (["render", "--out", "a.gif"], {}, ".png or .mp4"),
        (["render", "--out", "nowhere/a.png"], {}, "nowhere"),
    ],
)
def test_a_mistake_gets_one_plain_message(words, environment, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.png").mkdir()
    done = dimo(*words, **environment)
    assert done.returncode == 1 and message in done.stderr and len(done.stderr.splitlines()) == 1, done.stderr
    assert not list(tmp_path.glob("a.*"))
