"""Videos and pictures as cameras, and `dimo track`."""

import json
import time
from contextlib import closing

import av
import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from dimo.cli import app
from dimo.errors import DimoError
from dimo.inputs import analysers
from dimo.inputs.camera import Camera
from dimo.inputs.footage import Footage
from dimo.players import Report, Sighting
from dimo.venue import Venue, load_venue, save_venue
from tests.desktop import wait_for
from tests.inputs.lobby import Lobby, Person
from tests.inputs.streams import swinging, write_clip


@pytest.fixture
def clip(tmp_path):
    return write_clip(tmp_path / "vidéo 1.avi", swinging(20), fps=50)


def track(*words):
    return CliRunner().invoke(app, ["track", *map(str, words)], catch_exceptions=False).stdout.splitlines()


def test_track_prints_every_frame_in_the_files_own_pixels(clip):
    lines = [json.loads(line) for line in track(clip, "--json")]
    assert [line["frame"] for line in lines] == list(range(20))
    assert lines[0]["players"] == []
    at = {"x": pytest.approx(48, abs=1), "y": pytest.approx(54, abs=1)}
    assert lines[10]["players"] == [{"id": 1, "colour": "green"} | at]
    assert len(track(clip, "--seconds", 0.1)) == 5


def test_a_still_picture_reports_all_it_shows(tmp_path):
    cv2.imwrite(str(path := tmp_path / "STILL.PNG"), swinging()[0])
    assert track(path) == ["frame 0: green #1 at 112, 54"]
    with closing(Footage(str(path), Venue())) as footage:
        assert footage.poll(5, 2)[-1].sightings


def test_track_draws_on_the_footage(clip, tmp_path):
    track(clip, "--out", film := tmp_path / "out.mp4")
    with av.open(str(film)) as container:
        assert (container.streams[0].frames, container.streams[0].average_rate) == (20, 50)
    cv2.imwrite(str(odd := tmp_path / "odd.png"), picture := swinging(size=(321, 181))[0])
    track(odd, "--out", film)
    track(odd, "--out", marked := tmp_path / "marked.png")
    rows, columns = np.nonzero((cv2.imread(str(marked)) != picture).any(axis=2))
    assert (columns.min(), np.median(rows)) == pytest.approx((97, 54), abs=4)


def test_track_never_writes_over_its_footage(tmp_path):
    cv2.imwrite(str(path := tmp_path / "still.png"), swinging()[0])
    with pytest.raises(DimoError, match="overwrite"):
        track(path, "--out", path)


@pytest.mark.parametrize("name", ["broken.mp4", "broken.jpg", "broken"])
@pytest.mark.parametrize("content", [None, b"", b"\0not a video" * 50])
def test_a_missing_or_broken_file_is_named(tmp_path, name, content, capfd):
    path = tmp_path / name
    if content is not None:
        path.write_bytes(content)
    for attempt in (track, lambda path: Camera(path, Venue()), lambda path: Footage(path, Venue())):
        with pytest.raises(DimoError, match=name):
            attempt(str(path))
    assert capfd.readouterr().err == ""


def test_footage_keeps_the_videos_clock_loops_and_repeats_exactly(clip):
    def reports(rate):
        with closing(Footage(str(clip), Venue())) as footage:
            return [report for frame in range(rate + 1) for report in footage.poll(frame / rate, 2)]

    seen = reports(60)
    assert [report.time for report in seen] == pytest.approx(np.arange(51) / 50)
    assert all(report.sightings[0].x > 0 for report in seen[3:])
    assert reports(7) == seen


def reports_of(path, venue, seconds):
    with closing(Footage(str(path), venue)) as footage:
        return footage.poll(seconds, 2)


def test_bare_hands_play_until_a_venue_or_an_option_says_otherwise(tmp_path):
    lobby = Lobby([Person(0.8 + 0.6j, wave=1, height=0.7)], height=180)
    path = write_clip(tmp_path / "wave.avi", [lobby.frame(index / 15) for index in range(15)], fps=15)
    report = reports_of(path, load_venue(), 0.9)[-1]
    assert len(report.sightings) == 1
    assert report.bodies.silhouette.any() and report.bodies.flow.any()
    assert track(path)[-1] == "frame 14: no players"
    (player,) = json.loads(track(path, "--json", "--follow", "Bodies")[-1])["players"]
    assert abs(complex(player["x"], player["y"]) / 180 - lobby.people[0].hand(14 / 15)) < 0.06
    save_venue(Venue())
    assert not any(report.sightings or report.bodies for report in reports_of(path, load_venue(), 0.9))
    assert reports_of(path, load_venue().told_to_follow("bodies"), 0.9)[-1].sightings
    with pytest.raises(DimoError, match="Did you mean bodies"):
        track(path, "--follow", "bodys")


def test_auto_plays_a_film_of_batons_as_batons_does(clip):
    assert reports_of(clip, Venue(follow="auto"), 1) == reports_of(clip, Venue(follow="batons"), 1)


class Width:
    """An analyser whose one player tells how wide the picture is."""

    def __init__(self, still):
        pass

    def see(self, picture, time, calibration, any_colour):
        return Report(time, (Sighting(picture.shape[1], 0, key="width"),))

    def report(self, seen, calibration, aspect):
        return seen

    def tidy(self):
        pass


@pytest.mark.parametrize("kind", [Camera, Footage])
def test_a_second_analyser_plays_beside_the_batons(kind, clip, monkeypatch):
    monkeypatch.setattr(analysers, "ANALYSERS", [*analysers.ANALYSERS, Width])
    with closing(kind(str(clip), Venue())) as source:
        report = wait_for(lambda: [each for each in source.poll(1, 2) if len(each.sightings) > 1])[0]
    baton, width = report.sightings
    assert baton.colour and (width.key, width.x) == ("width", 320)


def test_a_file_as_a_camera_is_paced_and_loops(clip):
    start, reports = time.perf_counter(), []
    with closing(Camera(str(clip), Venue())) as camera:
        wait_for(lambda: reports.extend(camera.poll(0, 2)) or len(reports) > 25)
    assert reports[25].time - start >= 25 / 50
