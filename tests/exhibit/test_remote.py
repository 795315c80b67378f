"""The staff's page without a browser: its lock, its limits, and what it keeps."""

import base64
import io
import json
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace
from urllib.parse import urlsplit

import cv2
import numpy as np
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from dimo import Show
from dimo.cli.status import status as print_status
from dimo.control.commands.playing import blackout
from dimo.control.commands.room import set_levels
from dimo.errors import DimoError
from dimo.exhibit import records
from dimo.exhibit.hours import parse_hours
from dimo.exhibit.messages import Beat, Orders
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist import Entry, Playlist
from dimo.exhibit.playlist_player import PlaylistPlayer
from dimo.exhibit.remote import catalogue, gate, routes, server, staff, thumbnail
from dimo.exhibit.remote.actions import act
from dimo.exhibit.remote.address import for_phones, kept_secret, secret_path, whole_address
from dimo.exhibit.remote.desk import Desk
from dimo.exhibit.remote.live_picture import LivePicture
from dimo.exhibit.remote.opening import opened_remote
from dimo.exhibit.remote.telling import page_state
from dimo.exhibit.remote.wishes import Wishes, kept_wishes, lapse_after
from dimo.exhibit.rotation import Rotation
from dimo.outputs.sound import Cue, Note
from dimo.outputs.sound.mixer import Mixer
from dimo.ui import wiring
from dimo.venue import Venue
from tests.desktop import wait_for
from tests.offscreen import Offscreen
from tests.phone import fetch, state


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(routes, "REFUSAL_SECONDS", 0)
    monkeypatch.setattr(gate, "CONNECTIONS_A_SECOND", 5000)
    monkeypatch.setattr(server, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(catalogue, "SCAN_SECONDS", 0.02)


@pytest.fixture
def desk():
    with opened_remote(Orders(remote="0")) as desk:
        yield desk


@pytest.fixture
def address(desk):
    return whole_address(*desk.listening)


def listening_ports():
    return {each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"}


@pytest.mark.skipif(sys.platform != "linux", reason="Wine lists no sockets")
def test_a_port_opens_only_if_asked_for_and_on_loopback(home):
    before = listening_ports()
    with opened_remote(Orders()) as desk:
        assert desk is None and listening_ports() == before and not secret_path().exists()
    home.mkdir()
    (home / "venue.toml").write_text("remote = 0")
    with opened_remote(Orders()):
        assert [each.ip for each in listening_ports() - before] == ["127.0.0.1"]
    with pytest.raises(DimoError, match="--remote takes a port"), opened_remote(Orders(remote="80eighty")):
        pass


def test_a_port_that_is_taken_is_a_fault_until_it_is_free():
    taken = socket.create_server(("127.0.0.1", 0))
    with opened_remote(Orders(remote=str(taken.getsockname()[1]))) as desk:
        assert "Give --remote a free port" in desk.status()["remote_fault"]
        taken.close()
        assert fetch(whole_address(*wait_for(lambda: desk.listening)))[0] == 200
        assert "remote_fault" not in desk.status()


def test_every_route_refuses_a_missing_or_wrong_secret(desk, address, caplog):
    caplog.set_level("DEBUG")
    site, _, secret = address.rpartition("/")
    refusal = fetch(site)
    for wrong in (
        "",
        f"/{secret[:-1]}",
        f"/{secret}0",
        f"/{'0' * 32}",
        f"/x/{secret}",
        "/%ff",
        f"/?{secret}",
    ):
        for route in [route.replace("[0-9a-f]+", "0") for route in routes.ROUTES] + ["/other"]:
            for body in (None, {"blackout": True}):
                assert fetch(f"{site}{wrong}{route}", body) == refusal
    assert refusal[0] == 403 and desk.wishes == Wishes() and desk.looked_at < 0
    assert fetch(f"{address}/thumbnail/../../remote-secret.txt")[0] == 404
    assert fetch(f"{address}/command", b"x", **{"Content-Type": "multipart/form-data"})[0] == 400
    assert secret not in caplog.text and caplog.text.count("refused") < 10


def test_another_sites_page_cannot_send_commands(desk, address):
    command, body = f"{address}/command", {"blackout": True}
    assert fetch(command, json.dumps(body).encode(), **{"Content-Type": "text/plain"})[0] == 403
    for origin in ("http://example.invalid", "null", "http://127.0.0.1:1"):
        assert fetch(command, body, Origin=origin)[0] == 403
    assert fetch(command)[0] == fetch(command, method="OPTIONS")[0] == 405 and desk.wishes == Wishes()
    assert fetch(command, body, Origin=address.rpartition("/")[0])[0] == 200
    assert state(address)["is_blacked_out"]


def test_the_secret_is_private_and_one_command_replaces_it(desk, address, capsys):
    assert sys.platform == "win32" or not secret_path().stat().st_mode & 0o077
    with records.sole_exhibit():
        records.write_note("status.json", json.dumps(desk.status() | {"time": time.time()}))
        print_status(as_json=True, new_secret=True)
    new = json.loads(capsys.readouterr().out)["remote"]
    assert (fetch(address)[0], fetch(new)[0]) == (403, 200) and new[-32:] not in str(desk.status())
    for weak in ("", "1234"):
        secret_path().write_text(weak)
        assert fetch(f"{new[:-32]}{weak}")[0] == 403 and len(kept_secret()) == 32


def test_the_qr_code_reads_as_the_address():
    address = f"http://192.168.1.20:8080/{'5f' * 16}"
    halves = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1), " ": (0, 0)}
    lines = np.array(
        [[halves[each] for each in line] for line in for_phones(address, in_colour=False).split("\n")[1:]]
    )
    picture = 255 * np.kron(np.concatenate(lines.transpose(0, 2, 1)), np.ones((6, 6))).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == address


def is_dropped(connection):
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass
    return True


def test_a_guess_waits_and_costs_its_connection(desk, monkeypatch):
    monkeypatch.setattr(routes, "REFUSAL_SECONDS", 0.1)
    with socket.create_connection(desk.listening, 20) as connection, connection.makefile("rb") as answers:
        start = time.monotonic()
        connection.sendall(b"GET /guess HTTP/1.1\r\nHost: x\r\n\r\n" * 10)
        assert answers.read().count(b"HTTP/1.1 403") == 1 and time.monotonic() - start >= 0.09


def test_stalled_and_oversized_requests_are_dropped_and_shut_nobody_out(monkeypatch):
    monkeypatch.setattr(gate, "MOST_CONNECTIONS", 5)
    monkeypatch.setattr(gate, "IDLE_SECONDS", 0.4)
    with opened_remote(Orders(remote="0")) as desk, ExitStack() as stack:
        address = whole_address(*desk.listening)
        head = (
            f"POST {urlsplit(address).path}/command HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        )
        padded = '{"blackout": true}'.ljust(2000)
        starts = ["", "GET / HT", f"{head}Content-Length: 20\r\n\r\n{{"] * 4 + [
            f"{head}Content-Length: 2000\r\n\r\n{padded}",
            f"{head}Transfer-Encoding: chunked\r\n\r\n7d0\r\n{padded}\r\n0\r\n\r\n",
            f"{head}Padding: {'x' * 20_000}\r\nContent-Length: 18\r\n\r\n{padded[:18]}",
        ]
        connections = [stack.enter_context(socket.create_connection(desk.listening, 20)) for _ in starts[:-3]]
        for start in starts[-3:]:
            connections.append(stack.enter_context(socket.create_connection(desk.listening, 20)))
            connections[-1].sendall(start.encode())
        for connection, start in zip(connections, starts[:-3], strict=False):
            with suppress(ConnectionError):
                connection.sendall(start.encode())
        assert fetch(address)[0] == 200
        own = [each for each in psutil.Process().net_connections() if each.laddr[1] == desk.listening[1]]
        assert len(own) <= 1 + 5 and all(map(is_dropped, connections)) and desk.wishes == Wishes()


def test_a_queue_of_turns_is_bounded(monkeypatch):
    monkeypatch.setattr(gate, "time", SimpleNamespace(monotonic=lambda: 100.0))
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(gate, "asyncio", SimpleNamespace(sleep=sleep))
    pace = gate.Pace(8, at_once=2)
    while not pace.is_jammed:
        next(pace.turn().__await__(), None)
    assert waits == [turn / 8 for turn in range(-1, 18)]


KEYS = st.sampled_from(["preset", "hold", "blackout", "brightness", "volume", "calm", "closes", "reset"])
VALUES = st.none() | st.booleans() | st.floats() | st.integers() | st.text() | st.just("../presets/fire.toml")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(st.binary() | st.dictionaries(KEYS, VALUES, max_size=2).map(lambda each: json.dumps(each).encode()))
def test_any_request_is_refused_or_leaves_sound_wishes(body):
    desk = Desk(SimpleNamespace(choices={}, edition=""))
    with suppress(DimoError):
        act(desk, body, "a phone")
    wishes = desk.wishes
    assert wishes.preset is None and 0.1 <= wishes.brightness <= 1 and 0 <= wishes.volume <= 1
    json.dumps(page_state(desk), allow_nan=False)


def at(day, hour, minute=0):
    return datetime(2030, 1, day, hour, minute).timestamp()  # the 7th is a Monday


@pytest.mark.parametrize(
    ("hours", "set_at", "lapses"),
    [
        ("10:00-18:00", at(7, 12), at(8, 10)),
        ("10:00-18:00", at(7, 23), at(8, 10)),
        ({"daily": "10:00-18:00", "tuesday": "closed"}, at(7, 12), at(9, 10)),
        ("10:00-13:00, 19:00-02:00", at(7, 12), at(7, 19)),
        ({}, at(7, 23), at(8, 4)),
        ({}, at(8, 1), at(8, 4)),
        ("closed", at(7, 12), at(8, 4)),
    ],
)
def test_wishes_lapse_at_the_next_opening(hours, set_at, lapses):
    assert lapse_after(parse_hours(hours), set_at) == lapses


def test_a_late_evening_outlives_a_power_cut_and_is_forgotten_by_morning(monkeypatch, home, caplog):
    child = SimpleNamespace(beat=Beat(), news={}, silent_seconds=0, hours=parse_hours("10:00-18:00"))
    child.send = lambda _: None

    def desk_at(*moment, **request):
        monkeypatch.setattr(time, "time", lambda: at(*moment))
        desk = Desk(SimpleNamespace(edition=""))
        desk.attend(child, [], 0)
        if request:
            act(desk, json.dumps(request).encode(), "a phone")
            desk.attend(child, [], 0)
        return page_state(desk)

    assert desk_at(7, 17)["hours"]["hour_later"] == at(7, 19)
    assert desk_at(7, 17, closes=int(at(8, 1)))["hours"]["text"] == "Open until 01:00 tomorrow."
    assert desk_at(7, 17, volume=0.5)["lapses"] == "10:00 tomorrow"
    assert desk_at(7, 23, 30, calm=True)["calm_until"] == desk_at(8, 0, 29)["calm_until"] == "00:30"
    assert not desk_at(8, 0, 30)["calm_until"] and desk_at(8, 0, 59)["hours"]["is_open"]
    assert (
        desk_at(8, 1)["hours"]["text"] == "Closed until 10:00 today." and desk_at(8, 9, 59)["volume"] == 0.5
    )
    with pytest.raises(DimoError, match="after the next opening"):
        desk_at(8, 9, closes=int(at(8, 11)))
    assert desk_at(8, 10)["hours"]["text"] == "Open until 18:00 today." and kept_wishes() == Wishes()
    assert desk_at(8, 12, closes="now")["hours"]["text"] == "Closed until 10:00 tomorrow."
    assert desk_at(1, 12)["hours"]["is_open"]  # a clock that has lost its battery

    for damage in ("[", "[]", '{"volume": 9}', '{"closes": "soon"}', '{"lapses": NaN}'):
        (home / "logs/staff.json").write_text(damage)
        assert kept_wishes() == Wishes() and "is damaged" in caplog.messages.pop()


def test_the_drawing_holds_a_choice_and_keeps_the_levels_out_of_the_preset(monkeypatch):
    news = {}
    monkeypatch.setattr(staff, "tell", lambda **message: news.update(message["news"]))
    with Offscreen(size=(64, 36)) as app:
        rotation = Rotation(Playlist((Entry("ribbons"), Entry("classic", seconds=0))), {})
        rotation.advance(0)
        hours, app.is_locked = OpeningHours(app, rotation, Venue(), None), True
        wiring.add_sound(app, False, None)
        player = app.add(PlaylistPlayer(app, rotation, hours, "ribbons"))
        app.add(staff.Staff(app, player, hours, Wishes().as_json()))

        def wish(wishes):
            app.loop.posted.put(("supervisor", "heed_staff", wishes.as_json()))
            for _ in range(4):
                app.frame()

        wish(held := Wishes("classic", is_held=True, brightness=0.5, volume=0.5, calm_until=1.0))
        assert app.show.preset.name == "classic" and (app.show.speed, app.control.volume) == (0.5, 0.275)
        assert not app.show.preset.changes and not app.control.history.past and not app.control.present.draft
        app.control.send("osc", blackout)
        wish(replace(held, is_held=False))
        assert (app.show.preset.name, news["ended"], news["is_blacked_out"]) == ("ribbons", "classic", True)


def test_calm_halves_the_speed_of_the_piece_and_its_ghosts_but_not_of_the_blackout():
    ends = []
    for speed in (1, 0.5):
        with Offscreen(size=(32, 18), count=100) as app:
            app.control.send("staff", set_levels, 1, 1, speed)
            app.show.dimmer.is_blacked_out, start = True, app.show.tick
            for frame in range(1, round(4 / speed) + 1):
                app.show.advance(0.05, players := app.inputs.players(frame * 0.05, 1))
            ends.append((app.show.tick - start, players[0].x, players[0].y, app.show.dimmer.level))
    assert ends[0][:3] == pytest.approx(ends[1][:3], abs=1e-3) and ends[0][0] == 12
    assert [end[3] for end in ends] == pytest.approx([0.75, 0.5])


def test_the_volume_is_a_share_of_the_venues():
    peaks = []
    for venue, share in ((0.4, 1), (0.8, 0.5), (1, 0)):
        (mixer := Mixer(venue)).play(Cue([Note(69, "glass", 1, 0)], [], 0, (0, 0), [], share))
        peaks.append(abs(mixer.read(4800)).max())
    assert peaks[0] == peaks[1] > peaks[2] == 0


def test_the_live_picture_is_the_wall_made_small_and_only_when_asked_for():
    sent = []
    with Show("fire", (960, 540), 5000) as show, closing(LivePicture(show, sent.append)) as live:
        for _ in range(3):
            show.step()
            live.present(show)
        assert not sent
        live.is_wanted = True
        wait_for(lambda: live.present(show) or sent)
        wall = np.asarray(Image.fromarray(show.image()).reduce(2), float)
    small = np.asarray(Image.open(io.BytesIO(base64.b64decode(sent[0]))), float)
    assert abs(small - wall).mean() < 0.25 * abs(small[::-1] - wall).mean() and len(sent) == 1


def test_every_preset_gets_a_thumbnail(desk, address, home, monkeypatch):
    (home / "presets").mkdir()
    (home / "presets/broken.toml").write_text("[")
    (home / "presets/fire.toml").write_text('scene = "swarm"\ncount = 300')  # it hides the shipped one
    quicker = f"import {thumbnail.__name__} as t; t.SECONDS = 1; t.paint(*map(t.Path, t.sys.argv[1:]))"
    monkeypatch.setattr(catalogue, "PAINTER", (catalogue.PAINTER[0], "-c", quicker))
    monkeypatch.setattr("os.sched_setscheduler", lambda *_: None, raising=False)  # no time is spare here
    desk.catalogue.follow(["fire", "ink"])

    def presets():
        return {each["name"]: each for each in json.loads(fetch(f"{address}/presets")[1])["presets"]}

    wait_for(lambda: presets().get("fire", {}).get("thumbnail"))
    listed = presets()
    assert [name for name, each in listed.items() if each["is_in_playlist"]] == ["fire", "ink"]
    for name, width in (("fire", thumbnail.SIZE[0]), ("ink", 560)):
        picture = Image.open(io.BytesIO(fetch(f"{address}/thumbnail/{listed[name]['thumbnail']}")[1]))
        assert picture.width == width and np.asarray(picture).max() > 100
    assert not listed["broken"]["thumbnail"] and str(home) not in str(listed)
    assert fetch(f"{address}/command", {"preset": str(home / "presets/fire.toml")})[0] == 400
