"""Several monitors, on real X11 and Wayland desktops."""

import subprocess
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dimo.exhibit.records import read_status
from dimo.system.storage import home
from dimo.ui import monitors
from dimo.ui.calibration.aligning import HANDLES, moved
from dimo.ui.desktop import Monitor
from dimo.ui.pointer import pointed_place
from dimo.venue import Projector, Venue, load_venue, save_venue
from tests.desktop import DIMO, wait_for
from tests.monitors import SwayMonitors, X11Monitors
from tests.offscreen import Offscreen

WIDTH, HEIGHT = SIZE = (320, 200)
QUIET = {"stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
EXHIBIT = ("exhibit", "foam", "--camera", "no-such-camera")


def faults():
    return " ".join((read_status() or {}).get("faults", ()))


def on_the_wall(frame, projector, size=(600, 200)):
    left, top, right, bottom = projector.region
    region = np.float32([(left, top), (right, top), (right, bottom), (left, bottom)]) * size
    matrix = cv2.getPerspectiveTransform(np.float32(np.multiply(projector.corners, SIZE)), np.float32(region))
    return cv2.warpPerspective(frame.astype(np.float32), matrix, size)


def both_show_the_overlap(desktop):
    """Down the middle of the wall, each gives half of the same picture."""
    pairs = ((desktop.shown_on(n), projector) for n, projector in enumerate(load_venue().projectors))
    one, other = (on_the_wall(*pair)[10:130, 296:304].mean(axis=1) for pair in pairs)
    return one.std() > 3 and abs(one - other).mean() < 0.2 * one.std()


def is_lit(desktop, number):
    return (desktop.shown_on(number).max(axis=2) > 20).mean() > 0.3


@pytest.mark.parametrize("kind", [X11Monitors, SwayMonitors])
def test_two_projectors_are_aligned_and_the_exhibit_spans_them(kind):
    def press(keys):
        desktop.xdotool("key", *keys.split())

    def shows_grids():
        (red, _, blue), (other_red, _, other_blue) = (desktop.shown_on(n).mean(axis=(0, 1)) for n in (0, 1))
        return red > blue + 10 and other_blue > other_red + 10

    def is_held(x, y):
        return desktop.shown_on(1)[y, x].min() > 80

    with kind(2, SIZE) as desktop:
        program = desktop.start("calibrate", "--count", "1k", "--size", "300x180", **QUIET)
        press("Up Up Return Return Down Return")
        wait_for(shows_grids)
        press("Down Down Right Down Return Right Right Down shift+Down Tab Tab Left Up")
        wait_for(lambda: load_venue().projectors[0].corners[2][1] < 1)
        desktop.point_on(1, 310, 10)
        desktop.xdotool("mousedown", 1)
        wait_for(lambda: is_held(314, 5))
        desktop.point_on(1, 278, 30)
        wait_for(lambda: is_held(284, 26))
        desktop.xdotool("mouseup", 1)
        press("Return Escape Escape")
        assert program.wait(30) == 0
        first, second = load_venue().projectors
        assert [first.monitor, second.monitor] == desktop.names
        assert (first.region[2] - second.region[0]) / first.region[2] == pytest.approx(0.16, abs=1e-4)
        assert np.multiply(first.corners, SIZE) == pytest.approx(
            np.array([(20, 11), (320, 0), (310, 190), (0, 200)]), abs=0.01
        )
        assert np.multiply(second.corners[1], SIZE) == pytest.approx((288, 20), abs=1.01)

        if kind is SwayMonitors:
            save_venue(load_venue().with_changes(projectors=[first.with_changes(monitor=None), second]))
        desktop.start(*EXHIBIT, **QUIET)
        wait_for(lambda: (read_status() or {}).get("state") == "showing" and is_lit(desktop, 1))
        pid = read_status()["pid"]
        assert not desktop.shown_on(0)[:8].any(axis=(0, 2))[:40].any()
        desktop.plug(0, False)
        wait_for(lambda: "monitor of projector 0" in faults())
        wait_for(lambda: is_lit(desktop, 1) and not desktop.shown_on(1)[:10, -20:].any())
        desktop.plug(0, True)
        wait_for(lambda: is_lit(desktop, 0) and not faults())
        desktop.point_on(1, 100, 100)
        desktop.xdotool("mousedown", 1)
        wait_for(lambda: read_status()["players"] == 1)
        desktop.xdotool("mouseup", 1)
        press("ctrl+shift+l space")
        wait_for(lambda: both_show_the_overlap(desktop))
        assert read_status()["pid"] == pid


def test_the_panel_and_messages_stay_with_the_operator():
    with X11Monitors(2, SIZE) as desktop:
        desktop.start("foam", "--monitor", desktop.names[1], "--fullscreen", **QUIET)
        wait_for(lambda: is_lit(desktop, 1) and is_lit(desktop, 0))
        desktop.xdotool("key", "Tab", "b")
        wait_for(lambda: not desktop.shown_on(1).any())
        assert desktop.shown_on(0)[40:160, 40:280].max() > 150
        desktop.xdotool("key", "b")
        desktop.plug(1, False)
        desktop.plug(1, True)
        wait_for(lambda: is_lit(desktop, 1))


def test_an_exhibit_comes_up_on_a_faulty_wall_and_says_what_is_wrong(desktop):
    folded = Projector(region=(0, 0, 0.4, 1), corners=((0, 0), (1, 1), (1, 0), (0, 1)))
    save_venue(Venue(projectors=[folded, Projector(monitor="HDMI-9", region=(0.5, 0, 1, 1))]))
    desktop.start("exhibit", "classic", "--count", "3k", "--camera", "no-such-camera", **QUIET)
    wait_for(lambda: faults() and desktop.screenshot().any())
    script = "from dimo.exhibit.checks import *; v = load_venue(); print(*monitors(v), *wall(v))"
    doctor = subprocess.run([DIMO[0], "-c", script], env=desktop.env(), capture_output=True, text=True).stdout
    for words in ("projector 0 are folded", "gap, from 0.4 to 0.5 across", "1, HDMI-9, is not connected"):
        assert words in faults() and words in doctor


class PretendWindow:
    """Stands for a projector's own, and notes what it is shown."""

    def __init__(self, _, monitor):
        self.monitor, self.close = monitor, lambda: None
        self.wnd = SimpleNamespace(size=monitor.size, pointer=None, fills_a_monitor=True)
        self.opened.append(self)

    def present(self, frame, _, *, waits):
        self.waits, self.is_black = (
            waits,
            not (frame and np.frombuffer(frame.read(), "u1").reshape(-1, 4)[:, :3].any()),
        )


def test_the_mouse_spans_the_wall_one_window_waits_and_black_is_true(monkeypatch):
    connected = [Monitor("fast", (0, 0), (64, 40), 144), Monitor("slow", (64, 0), (64, 40), 120)]
    monkeypatch.setattr(monitors, "monitors", lambda: connected)
    monkeypatch.setattr("dimo.ui.screens.ProjectorWindow", PretendWindow)
    monkeypatch.setattr(PretendWindow, "opened", [], raising=False)
    with Offscreen(size=(64, 40), count=100) as app:
        app.window.keep_fullscreen, app.window.fullscreen = lambda: None, True
        halves = [Projector(region=region, black=0.02) for region in ((0, 0, 0.6, 1), (0.4, 0, 1, 1))]
        app.screens.venue = Venue(projectors=halves, flip_x=True)
        app.frame()
        (other,) = PretendWindow.opened
        assert (app.show.size, app.show.bits, other.waits, app.window.waits_for_display) == (
            (107, 40),
            16,
            True,
            False,
        )
        other.wnd.pointer = (16, 10)
        assert pointed_place(app) == pytest.approx((0.7 * 107 / 40, 0.5))
        for app.is_dark, app.show.dimmer.level, is_black in (
            (False, 1, False),
            (True, 1, True),
            (False, 0, True),
        ):
            app.show.dimmer.brightness = app.show.dimmer.level
            app.frame()
            assert other.is_black == is_black == (not app.picture().any())


@pytest.mark.parametrize(
    ("names", "before", "expected"),
    [
        (["DP-1", "dp-10"], {}, {1: "DP-10"}),
        ([None, None], {}, {0: "DP-10", 1: "eDP-1"}),
        ([None, "1"], {}, {0: "eDP-1", 1: "DP-10"}),
        ([None, None, None], {1: "DP-10", 2: "eDP-1"}, {1: "DP-10", 2: "eDP-1"}),
        (["eDP-1", "eDP-1"], {}, {0: "eDP-1"}),
    ],
)
def test_no_projector_takes_anothers_monitor(monkeypatch, names, before, expected):
    connected = {"eDP-1": Monitor("eDP-1", (800, 0), SIZE, 60), "DP-10": Monitor("DP-10", (0, 0), SIZE, 60)}
    monkeypatch.setattr(monitors, "monitors", lambda: list(connected.values()))
    had = {number: connected[name] for number, name in before.items()}
    found, absences = monitors.match_monitors([Projector(monitor=name) for name in names], None, had)
    assert {number: monitor.name for number, monitor in found.items()} == expected
    assert len(absences) == len(names) - len(expected)


def test_moving_an_edge_keeps_the_alignment_and_no_move_folds_the_picture():
    before = Projector(region=(0, 0, 0.5, 1), corners=((0.1, 0.1), (0.8, 0.15), (0.8, 0.85), (0.1, 0.95)))
    after = moved(before, HANDLES.index("right edge"), (0.9, 0.5))
    frame = np.random.default_rng(0).random((HEIGHT, WIDTH)) * 255
    assert after.region[2] > 0.55
    assert abs(on_the_wall(frame, before) - on_the_wall(frame, after)).mean() < 0.1
    assert moved(before, 0, (0.9, 0.9)) == before == moved(before, HANDLES.index("right edge"), (0.05, 0.5))


def test_no_window_has_a_frame_on_its_way_to_the_wall():
    def stays_dark():
        assert not desktop.screenshot(whole_screen=True)[: HEIGHT // 4].any()  # above the notice of hours
        return (read_status() or {}).get("state") == "closed"

    save_venue(Venue(projectors=(Projector(region=(0, 0, 0.6, 1)), Projector(region=(0.4, 0, 1, 1)))))
    (path := home() / "shut.toml").write_text('presets = ["foam"]\n[hours]\ndaily = "closed"')
    with X11Monitors(2, SIZE) as desktop:
        desktop.open(*DIMO, "exhibit", path, "--camera", "no-such-camera", "--unattended")
        wait_for(stays_dark)
