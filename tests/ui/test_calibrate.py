"""`dimo calibrate` and the camera view, in the real window."""

from contextlib import contextmanager, suppress
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dimo.exhibit import checks
from dimo.inputs.camera import Camera
from dimo.inputs.feeds import Webcam
from dimo.inputs.tracking.batons import Spotter
from dimo.inputs.tracking.body_scan import BodyPlayer, BodyScan
from dimo.ui.calibration.screen import CalibrationScreen
from dimo.ui.calibration.tasks import Reaching
from dimo.venue import Calibration, Venue, load_venue, save_venue, venue_path
from tests.desktop import wait_for
from tests.inputs.streams import swinging, write_clip
from tests.offscreen import Offscreen

SMALL = ("--size", "640x360", "--count", "2k")


@pytest.fixture
def clip(tmp_path):
    """A yellow ball that swings, and a green lamp on the right."""
    pictures = [cv2.circle(each, (280, 40), 6, (40, 255, 40), -1) for each in swinging(colour=(30, 240, 255))]
    return write_clip(tmp_path / "room.avi", pictures)


def shows_the_camera(desktop):
    """The clip's room is an even grey, which the swarm never is."""
    pixels = desktop.screenshot().astype(int)
    return ((np.ptp(pixels, axis=2) < 14) & (abs(pixels[..., 1] - 33) < 10)).mean() > 0.12


def test_a_calibration_made_by_keyboard_survives_a_restart(desktop, clip):
    def press(keys):
        desktop.xdotool("key", *keys.split())

    program = desktop.start("calibrate", "--camera", clip, *SMALL)
    wait_for(lambda: load_venue().camera == str(clip) and shows_the_camera(desktop))
    press("Down Right Down Right Down Down Right Down Left Down Down Return Return")
    with suppress(AssertionError):
        wait_for(lambda: load_venue().calibration.batons, 15)
    if not load_venue().calibration.batons:  # a busy machine may draw too few frames while it watches
        press("Return Return")
        wait_for(lambda: load_venue().calibration.batons, 15)
    press("Down Return Return Left Up Return Return Escape")
    press("Down Return Left Up Return Right Right Return Down Down Return Left Left Return")
    press("BackSpace ctrl+z Escape")
    assert program.wait(30) == 0

    venue = load_venue()
    assert (venue.monitor is not None, venue.flip_x, venue.flip_y) == (True, True, False)
    assert (venue.follow, venue.calibration.sensitivity, venue.calibration.exposure_ms) == ("auto", 1.4, 4)
    assert [baton.colour for baton in venue.calibration.batons] == ["yellow"]
    assert venue.calibration.masks == ((0.5, 0.45, 0.55, 0.5),)
    assert venue.calibration.corners == ((0.55, 0.45), (0.45, 0.45), (0.45, 0.55), (0.55, 0.55))

    program = desktop.start("calibrate", *SMALL)
    wait_for(lambda: shows_the_camera(desktop))
    press("Down Down Down Down Down Left Escape")
    assert program.wait(30) == 0
    assert load_venue() == venue.with_changes(calibration=venue.calibration.with_changes(exposure_ms=2))


@contextmanager
def calibrating(clip):
    with Offscreen(size=(64, 36), count=100) as app:
        setup = app.add(CalibrationScreen(app, load_venue(), Camera(str(clip), load_venue()))).setup
        wait_for(lambda: setup.camera.scan)
        app.frame()
        yield app


@pytest.mark.parametrize("live", ["HD Pro Webcam C920", None])
def test_a_recording_displaces_a_live_camera_only_when_it_is_chosen(clip, live, monkeypatch):
    monkeypatch.setattr("dimo.ui.calibration.steps.webcams", lambda: [] if live else [Webcam(99, "First")])
    save_venue(Venue(camera=live))
    with calibrating(clip) as app:
        app.press("enter")
        assert load_venue() == Venue(camera=live, calibration=Calibration(mirror=False))
        if live:
            app.press("right")
            assert load_venue().camera == str(clip) and "loop this recording" in app.notice[0]


def test_each_step_shows_what_it_sets_or_stands_aside(clip):
    with calibrating(clip) as app:
        setup = app.parts[-1].setup
        app.press(*["down"] * 4)
        wait_for(lambda: setup.camera.scan.bodies)
        app.press("down")
        wait_for(lambda: not setup.camera.scan.bodies)
        app.press("up", "up", "left", "down", "down", "left")
        assert (load_venue().follow, load_venue().calibration) == ("bodies", Calibration())
        assert [step.title for step in setup.steps() if step.state == "not needed"] == [
            "Exposure",
            "Empty room",
            "Batons",
        ]


def test_a_venue_edited_by_hand_is_backed_up(clip, home):
    with calibrating(clip) as app:
        app.press("enter")
        venue_path().write_text("flip_x = true  # mine")
        app.press("enter", "enter")
    assert [path.read_text() for path in home.glob("*.bak")] == ["flip_x = true  # mine"]


def test_the_doctor_knows_a_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "CAMERA_SECONDS", 0.5)
    slow = str(write_clip(tmp_path / "slow.avi", swinging(3), fps=10))
    assert list(checks.cameras(slow, Venue()))[-1].level == "ok"
    assert "exhibit loops" in list(checks.cameras(None, Venue(camera=slow)))[-1].text


def test_a_key_shows_the_camera_during_a_show(desktop, clip):
    desktop.start("demo", "--camera", clip, *SMALL)
    desktop.xdotool("key", "c")
    wait_for(lambda: shows_the_camera(desktop), 20)
    desktop.xdotool("key", "c")
    wait_for(lambda: not shows_the_camera(desktop), 20)


@pytest.mark.parametrize("held", ["baton", "hand"])
def test_corners_are_marked_by_holding_still(held):
    marked, corners = [], [(240, 40), (80, 40), (80, 140), (240, 140)]
    task, now = Reaching(None, marked.extend), 0.0
    for place in [(160, 90), *corners]:  # where the technician starts from is not a corner
        picture = cv2.circle(np.zeros((180, 320, 3), np.uint8), place, 6, (40, 255, 40), -1)
        scan = Spotter(still=True).see(picture, 0, Calibration())
        if held == "hand":
            scan = replace(
                scan, moving=[], bodies=BodyScan(0, scan.size, [BodyPlayer(1, *place)], None, None)
            )
        for _ in range(40):
            task.watch(scan, now := now + 0.1)
    assert task.is_done
    task.finish()
    assert np.array(marked) * (320, 180) == pytest.approx(np.array(corners), abs=1)
