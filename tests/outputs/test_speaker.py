"""The sound's ways out: a real sound server, a film and OSC."""

import socket
import subprocess
import sys
import wave
from contextlib import closing

import av
import numpy as np
import pytest

from dimo import Player, Show
from dimo.cli.render import render
from dimo.errors import DimoError
from dimo.exhibit.checks import speakers
from dimo.inputs.udp import parse
from dimo.outputs.osc import OscOutput
from dimo.outputs.recorder import Recorder
from dimo.outputs.sound import RATE
from dimo.outputs.take import Take
from dimo.ui import wiring
from dimo.venue import Venue
from tests.desktop import wait_for
from tests.offscreen import Offscreen
from tests.sound_server import SoundServer


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    with SoundServer(tmp_path_factory.mktemp("pulse")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def track_of(path):
    with av.open(str(path)) as file:
        return np.hstack([frame.to_ndarray() for frame in file.decode(audio=0)])


def test_the_key_starts_the_sound_a_late_speaker_is_taken_up_and_closing_time_is_silent(server):
    server.plug("room")
    with Offscreen("life", (64, 36)) as app:
        sound = wiring.add_sound(app, None, None, Venue(speaker="hall"))
        app.frame()
        assert sound.status == "off" and not app.show.listeners and not server.pactl("list", "sink-inputs")
        app.press("ctrl+m")
        wait_for(lambda: app.frame() or "no speaker 'hall'" in app.notice[0])
        server.plug("hall")
        with server.recording("hall") as tape:
            wait_for(lambda: app.frame() or np.abs(tape.samples(-50)).max(initial=0) > 0.003)
            assert (sound.status, sound.fault) == ("Hall-speaker", "")
            app.control.volume = 0
            wait_for(lambda: app.frame() or np.abs(tape.samples(-50)).max() < 1e-5)
            sound.is_hushed = lambda: True
            app.frame()
            wait_for(lambda: not server.pactl("list", "sink-inputs"))
        assert not app.show.listeners and app.loop.outputs == [app]


def test_the_doctor_names_a_missing_speaker_only_if_sound_is_wanted(server):
    def warnings(*arguments):
        return [each.text for each in speakers(*arguments) if each.level != "ok"]

    server.plug("room")
    assert not warnings(None, None, Venue(speaker="hall"))
    assert not warnings(False, None, Venue(sound=True, speaker="hall"))
    assert "no speaker 'hall'" in warnings(None, None, Venue(sound=True, speaker="hall"))[0]
    assert "no speaker '1'" in warnings(None, "1", Venue())[0]
    for name in ("0", "ROOM", "m-spea"):
        assert "plays on Room-speaker" in list(speakers(None, name, Venue()))[-1].text


def test_a_silent_window_loads_nothing_for_sound():
    code = "import sys, dimo.exhibit.drawing;"
    code += "print([m for m in sys.modules if 'audio' in m or '.sound.' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize("fps", [11.3, 59.94])
def test_a_films_note_starts_with_its_frame(tmp_path, fps):
    quiet = {"sound.bed": 0, "sound.events": 0, "automata.rows": 18}
    with (
        Show("life", (32, 18), settings=quiet) as show,
        Recorder(show, Take(tmp_path / "a.mp4", show.size, 30, fps, has_voice=True)) as output,
    ):
        for frame in range(30):
            show.advance(1 / fps, [Player(-1.5, 0)] * (frame >= 20))
            output.present(show)
        output.finish()
    left, right = track_of(tmp_path / "a.mp4")
    assert (np.abs(left) > 0.01).argmax() / RATE == pytest.approx(20 / fps, abs=0.008)
    assert 0 <= len(left) - round(30 / fps * RATE) < 1024 and left.std() > 3 * right.std()


def test_render_puts_sound_only_in_a_film_that_asks(tmp_path):
    for sound in (False, True):
        render(tmp_path / "a.mp4", "life", ["automata.rows=18"], size="32x18", seconds=0.2, sound=sound)
        with av.open(str(tmp_path / "a.mp4")) as file:
            assert len(file.streams.audio) == sound
    with pytest.raises(DimoError, match="cannot carry --sound"):
        render(tmp_path / "a.png", sound=True)


@pytest.mark.parametrize(("channels", "rate"), [(1, 8000), (2, 44_100), (6, 96_000)])
def test_a_film_carries_the_file_that_it_listens_to_in_step(tmp_path, channels, rate):
    song = np.zeros((rate // 2, channels), np.int16)
    song[rate // 4 :, 0] = 20_000 * np.sin(np.arange(rate // 4) * 2 * np.pi * 1000 / rate)
    with wave.open(str(tmp_path / "song.wav"), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(song.tobytes())
    changes = ["automata.rows=18"]
    render(
        tmp_path / "a.mp4",
        "life",
        changes,
        size="32x18",
        seconds=1,
        fps=10,
        listen=str(tmp_path / "song.wav"),
    )
    left, right = track_of(tmp_path / "a.mp4")
    assert np.flatnonzero(np.abs(left) > 0.05)[[0, -1]] / RATE == pytest.approx([0.25, 0.5], abs=0.003)
    assert right.std() == pytest.approx(left.std() * (channels == 1), abs=0.002)


def test_osc_carries_players_and_events():
    with socket.socket(type=socket.SOCK_DGRAM) as receiver, Show("life", (36, 18)) as show:
        receiver.bind(("127.0.0.1", 0))
        receiver.settimeout(10)
        with closing(OscOutput(show, *receiver.getsockname())) as output:
            show.step([Player(1, 0, id=7)])
            show.stage.announce("bell", -2 + 0.25j, 0.5, show.players[0])
            show.step([Player(1, 0.5, id=7)])
            output.present(show)
            heard = dict(parse(receiver.recv(2000)))
        assert heard["/dimo/out/players"] == [7] and heard["/dimo/out/preset"] == ["life"]
        assert heard["/dimo/out/player"] == [7, 0.5, 0.5, 30, 1, 0]
        assert heard["/dimo/out/event"] == ["bell", -1, 0.25, 0.5, 7]
        assert heard["/dimo/out/measure"][0] == "generation"
        with pytest.raises(DimoError, match="port 0"):
            OscOutput(show, "127.0.0.1", 0)
