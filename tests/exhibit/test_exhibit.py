"""The real exhibit, in a real window."""

import json
import os
import signal
import socket
import subprocess
from datetime import date, timedelta

import psutil
import pytest
from PIL import Image
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg
from pythonosc.udp_client import SimpleUDPClient

from dimo.exhibit.child import Child
from dimo.exhibit.messages import Orders
from dimo.exhibit.records import read_status
from dimo.exhibit.report.figures import read_report
from tests.desktop import DIMO, SCREEN, wait_for

SMALL = ("--count", "3000", "--camera", "no-such-camera")


def status_with(**wanted):
    return wait_for(lambda: wanted.items() <= (status := read_status() or {}).items() and status)


def dimo(*words, env=None):
    return subprocess.run([*DIMO, *words], env=env, capture_output=True, text=True)


def test_it_runs_on_damaged_files_ignores_stray_keys_and_comes_back_from_a_kill(desktop, home):
    damaged = ["venue.toml", "capacity.toml", "visits.csv", "playlists/default.toml", "presets/ribbons.toml"]
    for name in damaged:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(b"\xff[[[")
    exhibit = desktop.start("exhibit", *SMALL, stderr=subprocess.DEVNULL)
    first = status_with(state="showing")
    assert desktop.window_box() == (0, 0, *SCREEN)
    assert "already running" in dimo("exhibit", env=desktop.env()).stderr

    desktop.xdotool("key", "Escape", "ctrl+q", "F11", "alt+F4", "p", "ctrl+shift+l")
    assert status_with(state="unlocked")["pid"] == first["pid"]
    assert desktop.window_box() == (0, 0, *SCREEN) and not (home / "screenshots").exists()
    desktop.xdotool("key", "Escape")
    status_with(state="showing")

    os.kill(first["pid"], signal.SIGKILL)
    status_with(state="showing", restarts=1)
    wait_for(lambda: desktop.screenshot(True).max() > 40)
    report = json.loads(dimo("status", "--json").stdout)
    assert report.keys() >= {"pid", "fps", "preset", "count", "players", "camera", "restarts"}
    shown = dimo("status").stdout
    assert all(str(home / name) in shown for name in ("venue.toml", *damaged[3:]))

    exhibit.terminate()
    assert exhibit.wait() == 0 and not psutil.pid_exists(report["pid"])
    log = (home / "logs/exhibit.log").read_text()
    assert all((home / name).read_bytes() == b"\xff[[[" for name in damaged)
    assert all(name in log for name in damaged if name != "visits.csv")


def test_a_playlist_turns_welcomes_a_visitor_closes_and_quits(desktop, home, tmp_path):
    playlist = tmp_path / "list.toml"
    playlist.write_text('seconds = 1\ntransition = 0.2\npresets = ["classic", "missing", "ribbons"]')
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.bind(("127.0.0.1", 0))
        port = sender.getsockname()[1]
    exhibit = desktop.start("exhibit", playlist, *SMALL, "--tuio", port, stderr=subprocess.DEVNULL)
    assert "'missing'" in status_with(preset="ribbons", ghosts=3, playlist=str(playlist))["faults"][0]

    bundle = OscBundleBuilder(IMMEDIATELY)
    for values in (["alive", 1], ["set", 1, 0.5, 0.5, 0.0, 0.0, 0.0], ["fseq", -1]):
        bundle.add_content(build_msg("/tuio/2Dcur", values))
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        wait_for(
            lambda: (
                sender.sendto(bundle.build().dgram, ("127.0.0.1", port))
                and {"players": 1, "ghosts": 0}.items() <= read_status().items()
            )
        )

    playlist.write_text('presets = ["classic"]\nhours = "closed"')
    status_with(state="closed", camera="off", ghosts=0, players=0, faults=[])
    wait_for(lambda: not desktop.screenshot(True).any())
    desktop.xdotool("key", "ctrl+shift+q")
    assert exhibit.wait() == 0
    report = read_report()
    assert report.total["seconds_up"] and not report.total["faults"]
    assert {row["preset"] for row in report.presets} == {"classic", "ribbons"}
    assert json.loads((home / "records/last-seen.json").read_text())["hours"] == {"daily": []}


def test_osc_steps_through_a_first_playlist_and_the_password_shows_nowhere(desktop, home):
    with socket.socket(type=socket.SOCK_DGRAM) as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    with socket.socket() as camera:  # which refuses, since it does not listen
        camera.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{camera.getsockname()[1]}/video"
        words = ("--count", 3000, "--osc", port, "--camera", f"http://me:sesame@{address}")
        exhibit = desktop.start("exhibit", *words, stderr=subprocess.DEVNULL)
        (playlist := home / "playlists/default.toml").parent.mkdir()
        playlist.write_text('transition = 0\npresets = ["ribbons", "silk", "classic"]')
        status_with(playlist=str(playlist), calmed_times=0)
        for word, preset in (("next", "silk"), ("previous", "ribbons"), ("previous", "classic")):
            SimpleUDPClient("127.0.0.1", port).send_message(f"/dimo/{word}", [])
            status_with(preset=preset)
        wait_for(lambda: address in read_status()["camera"])
        supervisor = psutil.Process(exhibit.pid)
        public = [process.cmdline() for process in (supervisor, *supervisor.children(True))]
        log = (home / "logs/exhibit.log").read_text()
        assert "sesame" not in f"{public} {log} {read_status()}"
        assert log.count("Asked by OSC") == 3 and "Showing classic" in log


def test_an_exhibit_that_starts_closed_says_when_it_opens(desktop, tmp_path):
    day = date.today() + timedelta(2)
    (path := tmp_path / "list.toml").write_text(
        f'presets = ["classic"]\nhours.daily = "closed"\nhours.{day} = "10-18"'
    )
    with (tmp_path / "said").open("w") as said:
        exhibit = desktop.start("exhibit", path, *SMALL, stderr=said)
    status_with(opens=f"{day}T10:00:00")
    exhibit.terminate()
    assert exhibit.wait() == 0
    assert f"closed until 10:00 on {day:%A}" in (tmp_path / "said").read_text()


def test_the_drawing_process_does_not_outlive_a_killed_supervisor(desktop):
    exhibit = desktop.start("exhibit", "classic", *SMALL, stderr=subprocess.DEVNULL)
    drawing = psutil.Process(status_with(state="showing")["pid"])
    exhibit.kill()
    wait_for(lambda: not drawing.is_running() or drawing.status() == psutil.STATUS_ZOMBIE)
    assert read_status() is None


@pytest.mark.parametrize(("words", "cause"), [([], "no display"), (["clasic"], "Did you mean classic")])
def test_a_mistake_is_one_message(words, cause):
    if os.name == "nt" and not words:
        pytest.skip("Windows always has a display")
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = dimo("exhibit", *words, env=env)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1


def test_the_doctor_names_a_damaged_file(desktop, home):
    home.mkdir()
    (home / "venue.toml").write_text("camera = [")
    done = dimo("doctor", "--json", "--camera", "no-such-camera", env=desktop.env())
    rows = json.loads(done.stdout)
    assert {row["topic"] for row in rows} >= {"graphics", "monitors", "camera", "sleep", "files"}
    assert done.returncode == 1
    assert any(row["level"] == "problem" and "venue.toml" in row["text"] for row in rows)


def test_the_playlists_logo_and_paper_are_on_the_wall_and_flipped_with_it(desktop, home):
    (home / "playlists").mkdir(parents=True)
    Image.new("RGB", (40, 40), (0, 90, 200)).save(home / "playlists/logo.png")
    text = 'logo = "logo.png"\nlogo_size = 2\nfinish = "paper"\npresets = ["feast", "kepler"]'
    (home / "playlists/default.toml").write_text(text)
    (home / "venue.toml").write_text("flip_x = true")
    desktop.start("exhibit", "--camera", "no-such-camera")
    status_with(state="showing", preset="kepler")
    width, height = SCREEN

    def is_dressed():
        screen = desktop.screenshot(True).astype(int)
        left, right = (screen[height // 5, x] for x in (height // 5, width - height // 5))
        return abs(left - (0, 90, 200)).max() < 3 and right.min() > 150

    wait_for(is_dressed)


def test_the_supervisor_can_send_commands_at_any_time(desktop, tmp_path, monkeypatch):
    for name, value in desktop.env().items():
        monkeypatch.setenv(name, value)
    (playlist := tmp_path / "list.toml").write_text('transition = 0\npresets = ["ribbons", "silk"]')
    child = Child(Orders(str(playlist), count="2000", camera="no-such-camera"))
    try:
        for command, preset in ((["next"], "silk"), (["switch", "fire", 0], "fire")):
            child.send(command)
            wait_for(lambda preset=preset: child.beat.preset == preset, 60)
    finally:
        child.end()


def test_as_many_ghosts_play_as_the_command_asks_for(desktop):
    desktop.start("exhibit", "life", *SMALL, "--ghosts", "5", stderr=subprocess.DEVNULL)
    assert status_with(state="showing", ghosts=5)["players"] == 0
