"""Files written by a release open whole. The folder 0.1 is a DIMO_HOME of that release: never edit it."""

import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from dimo.control.drafts import listed_drafts, read_draft
from dimo.control.pacing.capacity import Held, load_capacity
from dimo.exhibit.hours import Hours
from dimo.exhibit.playlist import Entry, Playlist, find_target, load_playlist
from dimo.exhibit.visits import read_visits
from dimo.presets import load_preset
from dimo.presets.dressing import Dressing
from dimo.scenes.gravity.runs.companions import preset_for, table_path
from dimo.scenes.gravity.runs.diagnostics import read_table
from dimo.scenes.gravity.runs.otj import Trajectory
from dimo.system.storage import shipped
from dimo.venue import load_venue, venue_path, venue_text

RELEASED = Path(__file__).parent / "0.1"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(RELEASED, home)


def assert_holds_all_of(path, preset, but=()):
    """Every value in the file, as read by tomllib alone."""
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    assert (preset.scene, preset.description) == (tables["scene"], tables["description"])
    stored = {
        f"{name}.{key}": value
        for name, table in tables.items()
        if isinstance(table, dict)
        for key, value in table.items()
    }
    assert len(stored) > 50
    for name in stored.keys() - but:
        value = stored[name]
        if str(value).startswith("#"):
            value = [byte / 255 for byte in bytes.fromhex(value[1:])]
        assert preset.values[name] == pytest.approx(value), name


@pytest.mark.parametrize("is_png", [False, True])
def test_a_preset_with_its_own_force_and_picture(is_png, home):
    if is_png:
        shutil.rmtree(home / "presets")
    preset = load_preset(home / "atrium.png" if is_png else "atrium")
    assert_holds_all_of(RELEASED / "presets/atrium.toml", preset, but={"swarm.force", "swarm.picture"})
    assert (preset.name, preset.count) == ("atrium", 5000)
    assert preset.snippets["force"].text == (RELEASED / "presets/eddy.glsl").read_text()
    assert np.array_equal(Image.open(preset.paths["swarm.picture"]).convert("L"), 255 * np.eye(8))


def test_a_draft(monkeypatch):
    monkeypatch.chdir(shipped("presets"))  # it names its origin from there
    (path,) = listed_drafts()
    preset, count = read_draft(path)
    assert_holds_all_of(path, preset)
    assert (preset.name, preset.path, count) == ("classic", Path("classic.toml").absolute(), 3000)


def test_a_playlist():
    path = find_target("evening")
    days = {"daily": ((600, 1080),), "monday": (), "friday": ((600, 780), (1140, 1560)), "2030-01-01": ()}
    entries = Entry("ribbons", 60, 2, 30), Entry("atrium", 10, 0, 5)
    words = {
        "dressing": Dressing(invitation="Wave a baton", font="DejaVuSans.ttf"),
        "description": "For late openings",
    }
    assert load_playlist(path) == Playlist(entries, shuffle=True, hours=Hours(days), path=path, **words)


def test_a_venue_is_also_written_as_it_was():
    """Or `dimo calibrate` would take it for one that was edited by hand."""
    assert venue_text(load_venue()) == venue_path().read_text()


def test_capacity():
    held = {"swarm/ribbons": Held(2_000_000, 0.75, 60, 1080), "foam/foam": Held(0, 1, 30, 720)}
    assert load_capacity() == {"Card A/PCIe (1.0)": held}


def test_visits():
    assert read_visits() == {"2030-01-02": (2, 2.0), "2030-01-03": (1, 0.75)}


def test_a_run_with_its_table_and_preset(home):
    with Trajectory(home / "runs/kepler.otj") as run:
        table = read_table(table_path(run.path))
        assert np.array_equal(table, np.loadtxt(table_path(run.path), delimiter=",", skiprows=1))
        assert_holds_all_of(home / "runs/kepler.otj.toml", preset_for(None, run))
        assert (len(run), list(run.masses), run.dt) == (3, [1, 1], pytest.approx(0.02221441469))
        for index, (step, time, kinetic, potential) in enumerate(table[:, :4]):
            places, velocities = np.split(run.frame(index), 2)
            assert (run.step(index), run.time(index)) == pytest.approx((step, time))
            assert (velocities**2).sum() / 2 == pytest.approx(kinetic)
            assert -1 / np.linalg.norm(places[:, 0] - places[:, 1]) == pytest.approx(potential)
