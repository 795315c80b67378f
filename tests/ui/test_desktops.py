"""Other windows, workspaces, touch screens, keyboards, monitors and cards."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import moderngl
import pytest

from dimo.exhibit import checks
from dimo.exhibit.lock import Lock
from dimo.exhibit.records import read_status
from dimo.gpu import cards
from dimo.ui import monitors
from dimo.ui.desktop import Monitor
from dimo.ui.metronome import Metronome
from tests.desktop import DIMO, SCREEN, Desktop, wait_for
from tests.offscreen import Offscreen

EXHIBIT = ("exhibit", "classic", "--count", "3000", "--camera", "no-such-camera")
ECHO = """
import sys, time
from dimo.parts.events import KeyPress
from dimo.ui.window import Window
window = Window(tuple(map(int, sys.argv[1:])) or (200, 100))
while True:
    time.sleep(0.01)
    for event in window.events():
        if isinstance(event, KeyPress):
            print(event.chord, flush=True)
"""


def status_is(**wanted):
    return wanted.items() <= (read_status() or {}).items()


def test_a_locked_exhibit_comes_back_to_the_front_and_plays_to_a_touch(desktop):
    desktop.start(*EXHIBIT, stderr=subprocess.DEVNULL)
    wait_for(lambda: status_is(state="showing"))
    exhibit = desktop.xdotool("getactivewindow")
    desktop.open("xmessage", "An update is ready")
    other = wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "xmessage"))
    for hide in (("windowactivate", other), ("key", "super+d"), ("key", "ctrl+alt+Right")):
        desktop.xdotool(*hide, "sleep", 0.2)
        wait_for(lambda: desktop.xdotool("getactivewindow") == exhibit, 10)
        assert desktop.xdotool("search", "--onlyvisible", "--name", "^dimo") == exhibit
        assert desktop.window_box() == (0, 0, *SCREEN)
    desktop.xdotool("set_desktop", 0)

    desktop.xdotool("mousemove", 100, 100, "mousedown", 1, "mousemove", 300, 200)
    try:
        wait_for(lambda: status_is(players=1, state="showing"), 10)
    finally:
        desktop.xdotool("mouseup", 1)
    wait_for(lambda: status_is(players=0), 10)


@pytest.mark.parametrize(
    ("layout", "chords"),
    [  # by X's key codes: 50 is Shift, 37 Ctrl, 64 Alt and 108 AltGr
        ("us", {"35": "]", "50+21": "+", "21": "=", "20": "-", "50+10": "shift+1", "86": "+"}),
        ("de", {"35": "+", "108+18": "]", "108+17": "[", "61": "-", "50+19": "shift+0", "37+29": "ctrl+z"}),
        ("fr", {"108+20": "]", "50+11": "2", "11": "2", "64+11": "alt+2", "15": "-", "47": "m", "58": ","}),
        ("ru", {"35": "]", "37+50+24": "ctrl+shift+q", "58": "m"}),
    ],
)
def test_keys_mean_what_they_type_on_any_layout(desktop, layout, chords):
    echo = subprocess.Popen(
        [sys.executable, "-c", ECHO], env=desktop.env(), stdout=subprocess.PIPE, text=True
    )
    try:
        wait_for(lambda: desktop.xdotool("getwindowfocus", "getwindowname") == "dimo")
        desktop.xdotool("key", "F1")  # X takes up the layout of xdotool's keyboard at its first key
        assert echo.stdout.readline() == "f1\n"
        subprocess.run(["setxkbmap", layout], env=desktop.env(), check=True)
        desktop.xdotool("key", *chords, "F2")
        assert [line.strip() for line in iter(echo.stdout.readline, "f2\n")] == list(chords.values())
    finally:
        subprocess.run(["setxkbmap", "us"], env=desktop.env(), check=True)
        echo.kill()
        echo.communicate()


def test_the_usual_window_fits_a_screen_that_is_scaled_to_150_percent():
    def fits():
        left, top, right, bottom = desktop.window_box()
        is_inside = min(left, top, 1920 - right, 1080 - bottom) >= 0
        return is_inside and right - left > 1800 and abs((right - left) / (bottom - top) - 16 / 9) < 0.005

    with Desktop((1920, 1080)) as desktop:
        scale = ("-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 144")
        subprocess.run(["xprop", "-root", *scale], env=desktop.env(), check=True)
        desktop.open(sys.executable, "-c", ECHO, "1280", "720")
        wait_for(lambda: desktop.xdotool("getactivewindow"))
        wait_for(fits, 10)


def test_whoever_works_on_another_monitor_keeps_the_keyboard_for_a_while():
    with Offscreen(size=(64, 48)) as app:
        asked = []
        app.window.wnd = SimpleNamespace(bring_forward=lambda: asked.append(app.now))
        app.window.pointer_outside, app.window.keep_fullscreen = (900, 9), lambda: None
        app.now = 0
        lock = Lock(app)
        for app.now, app.window.pointer_outside in (
            (1, (900, 9)),
            (2, (950, 9)),
            (50, (950, 9)),
            (70, (950, 9)),
            (71, (960, 9)),
            (72, None),
        ):
            lock.update()
        assert asked == [1, 70, 72]


@pytest.mark.skipif(not shutil.which("sway"), reason="Sway is not installed")
def test_frames_go_on_while_sway_shows_another_workspace():
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "config")).write_text("xwayland disable\noutput * resolution 320x240\n")
        env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {
            "XDG_RUNTIME_DIR": folder,
            "SWAYSOCK": f"{folder}/orders",
            "WLR_BACKENDS": "headless",
            "WLR_RENDERER": "pixman",
        }
        env.pop("PYGLFW_LIBRARY_VARIANT", None)  # which this process has chosen for itself
        user = {} if os.getuid() else {"user": 65534, "group": 65534}  # Sway will not run as root
        os.chown(folder, user.get("user", -1), -1)
        programs = [subprocess.Popen(["sway", "-c", config], env=env, stderr=subprocess.DEVNULL, **user)]
        try:
            env["WAYLAND_DISPLAY"] = wait_for(lambda: next(Path(folder).glob("wayland-?"), None), 10).name
            programs.append(subprocess.Popen([*DIMO, "demo", "--count", "1k", "--seconds", "2"], env=env))
            ask = ["swaymsg", "-t", "get_tree"]
            wait_for(lambda: b'"dimo"' in subprocess.run(ask, env=env, capture_output=True).stdout, 30)
            subprocess.run(["swaymsg", "workspace", "2"], env=env, check=True, capture_output=True)
            assert programs[1].wait(30) == 0
        finally:
            for program in reversed(programs):
                program.kill()
                program.wait()


def test_a_window_takes_the_rate_of_the_monitor_that_it_is_on(monkeypatch):
    laptop, projector = (
        Monitor("eDP-1", (0, 0), (1920, 1080), 144),
        Monitor("DP-1", (1920, 0), (800, 600), 60),
    )
    monkeypatch.setattr(monitors, "monitors", lambda: [laptop, projector])
    assert [monitors.rate_at(point) for point in ((1919, 500), (1920, 500), None)] == [144, 60, 60]
    assert [monitors.find_monitor(name) for name in (None, "1", "dp-1", "2")] == [
        laptop,
        *[projector] * 2,
        None,
    ]


@pytest.mark.parametrize(("periods", "work"), [(1, 0.002), (1, 0.012), (2, 0.02)])
def test_sleeps_that_overrun_do_not_slow_the_frames(periods, work):
    metronome, now = Metronome(), 0.0
    for _ in range(600):
        now += metronome.wait(now, periods, 1 / 60) + 0.001 + work
    assert now == pytest.approx(10 * periods, abs=0.05)


@pytest.mark.parametrize(("stated", "true"), [(60, 59.94), (59, 59.94), (60, 60.3)])
def test_a_display_that_holds_the_swap_sets_the_beat(stated, true):
    metronome = Metronome()
    assert not any(metronome.wait(frame / true, 1, 1 / stated) for frame in range(5000))


def test_no_frames_are_rushed_after_a_stall():
    metronome = Metronome()
    assert [metronome.wait(now, 1, 0.02) for now in (0, 5, 5.001)] == pytest.approx([0, 0, 0.019])


INTEL, NVIDIA = "Mesa Intel(R) UHD Graphics 630 (CFL GT2)", "NVIDIA GeForce RTX 3060 Laptop GPU/PCIe/SSE2"
RADEON, SOFTWARE = "AMD Radeon RX 6600M (navi23, LLVM 15.0.6)", "llvmpipe (LLVM 15.0.6, 256 bits)"


@pytest.mark.skipif(sys.platform != "linux", reason="Only EGL offers a choice")
@pytest.mark.parametrize(
    ("devices", "chosen"),
    [
        ([INTEL, NVIDIA, SOFTWARE], NVIDIA),
        (["AMD Radeon RX Vega 8 Graphics", RADEON], RADEON),
        ([None, SOFTWARE, INTEL], INTEL),
        ([INTEL, SOFTWARE], INTEL),
        ([None, SOFTWARE], SOFTWARE),
    ],
)
def test_the_strongest_device_that_is_new_enough_draws(monkeypatch, devices, chosen):
    kept = set()

    def create_context(_, device_index, **__):
        if not (name := devices[device_index]):
            raise ValueError("too old")
        kept.add(name)
        return SimpleNamespace(info={"GL_RENDERER": name}, release=lambda: kept.remove(name), __enter__=str)

    monkeypatch.setattr(moderngl, "create_context", create_context)
    assert cards.strongest_context(430).info["GL_RENDERER"] == chosen and kept == {chosen}


@pytest.mark.parametrize(
    ("environment", "level"), [({}, "warning"), ({"MESA_GL_VERSION_OVERRIDE": "4.1"}, "problem")]
)
def test_the_doctor_says_how_to_give_the_window_the_strong_card(desktop, environment, level):
    script = f"import {cards.__name__} as c, {checks.__name__} as d; c.card_names = lambda _: [{NVIDIA!r}]"
    command = [sys.executable, "-c", f"{script}; print(*d.graphics())"]
    said = subprocess.run(command, env=desktop.env() | environment, capture_output=True, text=True).stdout
    assert level in said and "__NV_PRIME_RENDER_OFFLOAD=1" in said


def test_a_window_that_began_fullscreen_has_its_title_bar_in_reach_after_f11(desktop):
    desktop.start("foam", "--fullscreen", stderr=subprocess.DEVNULL)
    wait_for(lambda: desktop.screenshot(whole_screen=True).any())
    desktop.xdotool("key", "F11")
    wait_for(lambda: (top := desktop.window_box()[1]) > 30 and desktop.screenshot(True)[: top - 5].any(), 10)
