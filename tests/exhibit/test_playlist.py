import re
from contextlib import closing, suppress
from datetime import datetime

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dimo.errors import DimoError
from dimo.exhibit.faults import StandingFaults
from dimo.exhibit.hours import parse_hours
from dimo.exhibit.messages import Orders
from dimo.exhibit.playlist import Entry, Playlist, find_target, listed_playlists, load_playlist
from dimo.exhibit.playlist_choice import Rereader, choose, chosen_playlist
from dimo.exhibit.rotation import REST_SECONDS, Rotation, unreadable
from dimo.presets import load_preset
from dimo.system.storage import toml_files, write_atomically
from tests.desktop import wait_for

# As users have stored it. It must open in every later release.
VERSION_1 = """
version = 1
shuffle = false
invitation = "Wave a baton"
seconds = 60
transition = 2
wait = 30
presets = ["ribbons", { name = "classic", seconds = 10 }, "mine"]

[hours]
daily = "10:00-18:00"
monday = "closed"
friday = ["10:00-13:00", "19:00-02:00"]
2030-01-01 = "closed"
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "list.toml").write_text(text, encoding="utf-8")
        return load_playlist(tmp_path / "list.toml")

    return read


def rotation_of(*names, changes=None, **options):
    return Rotation(Playlist(tuple(Entry(name, 60, 2, 30) for name in names), **options), changes or {})


def names(rotation, turns, now=0):
    return [rotation.advance(now).name for _ in range(turns)]


def test_a_version_1_playlist_opens(read, tmp_path):
    (tmp_path / "mine.toml").write_text("version = 1")
    playlist = read(VERSION_1)
    mine = str(tmp_path / "mine.toml")
    assert playlist.entries == (
        Entry("ribbons", 60, 2, 30),
        Entry("classic", 10, 2, 30),
        Entry(mine, 60, 2, 30),
    )
    assert playlist.dressing.invitation == "Wave a baton"
    assert read("\ufeff" + VERSION_1.replace("\n", "\r\n").replace("seconds", "Seconds")) == playlist


def test_presets_may_be_tables(read):
    assert read('[[presets]]\nname = "classic"\nseconds = "5"').entries == (Entry("classic", 5),)


@pytest.mark.parametrize(
    ("moment", "is_open"),
    [
        ("2030-01-02 09:59", False),
        ("2030-01-02 10:00", True),
        ("2030-01-02 18:00", False),
        ("2030-01-01 12:00", False),  # the date
        ("2030-01-07 12:00", False),  # Monday
        ("2030-01-04 15:00", False),  # Friday
        ("2030-01-05 01:59", True),  # Friday's night
        ("2030-01-05 02:00", False),
    ],
)
def test_opening_hours(read, moment, is_open):
    assert read(VERSION_1).hours.is_open(datetime.fromisoformat(moment)) == is_open


def test_hours_as_people_write_them():
    for text in ("9:00-17:30", "09.00 \u2013 17.30", "9am to 5:30pm"):
        assert parse_hours(text) == parse_hours({"Daily": "09:00-17:30"})
    wednesday = datetime(2030, 1, 2, 12)
    assert parse_hours({"mon": "closed"}).is_open(wednesday)
    assert not parse_hours({"Sat": "10-18"}).is_open(wednesday)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('presets = ["a"]\nsecond = 3', "Did you mean seconds"),
        ('presets = ["a"]\nseconds = 0', "seconds must be"),
        ("presets = []", "must list"),
        ('presets = ["a"]\n[hours]\ndayly = "10-18"', "not a day"),
        ("presets = [{seconds = 3}]", "names no preset"),
        ('presets = ["a"]\nhours = "9-5"', "24-hour"),
        ('presets = ["a"]\nhours = "10:00-25:00"', "24-hour"),
        ('version = 2\npresets = ["a"]', "version"),
    ],
)
def test_mistakes_are_named(read, text, words):
    with pytest.raises(DimoError, match=words):
        read(text)


WORDS = st.sampled_from(["presets", "hours", "name", "seconds", "font", "daily", "mon", "10-18", "ribbons"])
TEXT = WORDS | st.text(max_size=8)
VALUES = st.recursive(
    TEXT | st.integers(-9, 10**12) | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@settings(suppress_health_check=list(HealthCheck))
@given(st.dictionaries(WORDS, VALUES, max_size=3))
def test_any_file_is_read_or_refused_plainly(read, tables):
    with suppress(DimoError):
        playlist = read(tomlkit.dumps({"presets": ["ribbons"]} | tables))
        assert playlist.entries and all(entry.preset and entry.seconds >= 1 for entry in playlist.entries)
        opening = playlist.hours.next_opening(datetime(2030, 1, 1))
        assert playlist.hours.is_open(opening or datetime(2030, 1, 3, 12)) == bool(opening)


def test_every_shipped_playlist_names_presets_that_load():
    for path in listed_playlists().values():
        assert all(load_preset(entry.preset) for entry in load_playlist(path).entries)


def test_names_find_presets_and_playlists(home):
    assert [load_preset(e.preset).name for e in load_playlist(find_target("Classic")).entries] == ["classic"]
    (home / "playlists").mkdir(parents=True)
    (home / "playlists/default.toml").write_text('presets = ["classic"]')
    assert load_playlist(find_target(None)).entries == (Entry("classic"),)
    with pytest.raises(DimoError, match="Did you mean classic"):
        find_target("clasic")


def test_a_change_waits_for_players_but_not_for_ever():
    rotation = rotation_of("ribbons", "classic")
    rotation.advance(0)
    assert not rotation.is_due(59, False) and rotation.is_due(60, False)
    assert not rotation.is_due(61, True) and not rotation.is_due(63, False) and rotation.is_due(67, False)
    assert not rotation.is_due(89, True) and rotation.is_due(90, True)


def test_shuffling_plays_each_once_a_round_and_none_twice_running(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.toml").write_text("version = 1")
    played = names(rotation_of(*(str(tmp_path / f"{name}.toml") for name in "abcd"), shuffle=True), 40)
    rounds = ["".join(played[at : at + 4]) for at in range(0, 40, 4)]
    assert all(sorted(each) == list("abcd") for each in rounds) and len(set(rounds)) > 3
    assert not any(2 * name in "".join(played) for name in "abcd")


def test_what_cannot_be_read_is_left_out_and_the_default_serves_last(home, caplog):
    assert names(rotation_of("classic", "missing", "ribbons"), 4) == ["classic", "ribbons"] * 2
    assert caplog.text.count("missing") == 1
    (home / "presets").mkdir(parents=True)
    (home / "presets/ribbons.toml").write_text("[[[")
    assert names(rotation_of("ribbons", "missing"), 2) == ["ribbons"] * 2


def test_a_failing_preset_rests_for_an_hour():
    rotation = rotation_of("classic", "ribbons")
    rotation.rest("classic", 0, is_broken=False)
    assert set(names(rotation, 3)) == {"ribbons"} and "classic" in names(rotation, 2, REST_SECONDS + 1)
    for is_broken, shown in ((False, "classic"), (True, "ribbons")):
        alone = rotation_of("classic")
        alone.rest("classic", 0, is_broken=is_broken)
        assert names(alone, 2) == [shown] * 2


def test_set_applies_where_it_can_and_a_mistake_is_refused():
    assert rotation_of("classic", changes={"Swarm.Pull": "7"}).checked().advance(0).values["swarm.pull"] == 7
    for changes in ({"swarm.pul": "7"}, {"swarm.pull": "much"}):
        with pytest.raises(DimoError, match=r"swarm\.pull"):
            rotation_of("missing", "classic", changes=changes).checked()


def test_a_range_of_days_may_run_over_the_weekend():
    hours = parse_hours({"Fri-Mon": "10:00-18:00"})
    assert [hours.is_open(datetime(2030, 1, day, 12)) for day in range(7, 14)] == [1, 0, 0, 0, 1, 1, 1]


def test_a_target_is_found_however_its_name_is_written_and_may_be_a_screenshot(tmp_path):
    assert find_target("Black Hole").name == "black-hole.toml"
    (tmp_path / "shot.png").write_bytes(b"\x89PNG")
    assert load_playlist(tmp_path / "shot.png").entries[0].preset == str(tmp_path / "shot.png")


def test_a_misspelt_entry_is_named_at_the_start(caplog):
    Rotation(Playlist((Entry("Black Hole"), Entry("ribons"))), {}).warn_of_missing()
    assert len(caplog.messages) == 1 and "Did you mean ribbons" in caplog.text


def test_hidden_files_are_no_playlists(home):
    (home / "playlists").mkdir(parents=True)
    for name in ("Evening.TOML", "._Evening.TOML"):  # as a Mac leaves on a memory stick
        (home / "playlists" / name).write_text('presets = ["fire"]')
    assert [name for name in listed_playlists() if "evening" in name] == ["evening"]


@pytest.mark.parametrize(
    ("moment", "opening"),
    [
        ("2030-01-02 09:59", "2030-01-02 10:00"),
        ("2030-01-04 15:00", "2030-01-04 19:00"),
        ("2029-12-30 18:00", "2030-01-02 10:00"),  # past a Monday and the closed date
    ],
)
def test_the_next_opening(read, moment, opening):
    moment, opening = map(datetime.fromisoformat, (moment, opening))
    assert read(VERSION_1).hours.next_opening(moment) == opening
    assert parse_hours("closed").next_opening(moment) is None


@pytest.mark.parametrize("text", ['seconds = "2m"\npresets = ["fire"]', "[[["])
def test_a_broken_playlist_is_refused_only_to_a_person_who_named_it(text, tmp_path):
    (path := tmp_path / "list.toml").write_text(text)
    with pytest.raises(DimoError, match=r"list\.toml"):
        chosen_playlist(Orders(str(path), is_at_terminal=True), StandingFaults())
    for orders in (Orders(str(path)), Orders(str(path), is_strict=False, is_at_terminal=True)):
        playlist = chosen_playlist(orders, faults := StandingFaults())
        (fault,) = faults.texts()
        assert playlist.path == find_target(None)
        assert "list.toml" in fault and "default playlist plays instead, at all hours" in fault


def test_a_presets_fault_stands_from_the_start_until_it_is_mended(tmp_path):
    (path := tmp_path / "mine.toml").write_text("swarm.pul = 1")
    rotation = rotation_of("classic", str(path))
    rotation.warn_of_missing()
    assert "swarm.pul" in rotation.faults.texts()[0]
    path.write_text("swarm.pull = 1")
    assert names(rotation, 2) == ["classic", "mine"] and not rotation.faults.texts()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("10:00-12:30, 1:30-5:00", ["13:30-17:00", "01:30-05:00"]),
        ("10:00-12:30, 1:30-17:00", ["13:30-17:00", "01:30-17:00"]),
        ("14-17, 7-10", ["19:00-22:00", "07:00-10:00"]),
        ("1-5", ["13:00-17:00", "01:00-05:00"]),
        ("8-11", ["20:00-23:00", "08:00-11:00"]),
        ("6-1", ["06:00-13:00", "06:00-01:00"]),
        ("9-5", ["09:00-17:00", "09:00-05:00"]),
        ("13:30-5:00", ["13:30-17:00", "13:30-05:00"]),
        ("18-12", ["18:00-00:00"]),
    ],
)
def test_an_hour_that_may_be_day_or_night_is_asked_about(text, readings):
    with pytest.raises(DimoError) as refusal:
        parse_hours(text)
    assert re.findall('"(.*?)"', str(refusal.value)) == readings and all(map(parse_hours, readings))


@pytest.mark.parametrize("text", ["9-12", "8-11, 14-17", "6-22", "19-2", "0-5", "1pm-5pm", "14-17, 09-12"])
def test_plain_hours_are_not_asked_about(text):
    assert len(parse_hours(text).days["daily"]) == text.count("-")


@given(st.integers(0, 1439), st.integers(0, 1439), st.integers(0, 1439))
def test_hours_of_two_digits_mean_what_they_say_unless_they_span_most_of_a_day(start, end, minute):
    if 0 < (length := (end - start) % 1440) <= 720:
        hours = parse_hours(f"{start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}")
        assert hours.is_open(datetime(2030, 1, 2, *divmod(minute, 60))) == ((minute - start) % 1440 < length)


@pytest.mark.parametrize(
    ("table", "hour", "week"),
    [
        ({"2030-01-12": "10-18", "2030-01-13": "10-18"}, 12, "-----oo"),
        ({"2030-01-12": "closed"}, 3, "ooooo-o"),
        ({"tue-sun": "10-18", "thursday": "10-21"}, 20, "---o---"),
        ({"wednesday": "closed", "mon-fri": "10-18"}, 12, "oo-oo--"),
        ({"sat-sun": "closed", "sun": "10-18", "mon-sun": "10-18"}, 12, "ooooo-o"),
    ],
)
def test_which_days_are_open(table, hour, week):
    hours = parse_hours(table)
    assert "".join("-o"[hours.is_open(datetime(2030, 1, day, hour))] for day in range(7, 14)) == week


@pytest.mark.parametrize("days", [("mon-fri", "fri-sun"), ("fri", "Friday")])
def test_a_day_with_two_equal_claims_is_refused(days):
    with pytest.raises(DimoError, match="friday is given twice"):
        parse_hours(dict.fromkeys(days, "10-18"))


@pytest.mark.parametrize("target", [None, "evening", "list.toml"])
@pytest.mark.parametrize("damage", ['presets = ["fire"\nhours = "closed"', "", None])
def test_the_last_good_playlist_outlives_a_restart(target, damage, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / target if target == "list.toml" else home / f"playlists/{target or 'default'}.toml"
    for name in ("ink", "fire"):
        write_atomically(path, f'presets = ["{name}"]\nhours = "closed"')
        good = chosen_playlist(Orders(target), StandingFaults())
    path.unlink() if damage is None else path.write_text(damage)
    playlist = chosen_playlist(Orders(target, is_strict=False), faults := StandingFaults())
    if (target, damage) == (None, None):  # which is how to go back to the shipped one
        assert playlist.path == find_target(None) and not faults.texts()
    else:
        assert playlist == good and "last good version" in faults.texts()[0]


def test_a_playlist_that_was_never_good_still_keeps_its_hours(tmp_path):
    (path := tmp_path / "list.toml").write_text('presets = ["fire"]\nsecond = 3\nhours = "closed"')
    choice = choose(str(path))
    assert choice.playlist.hours == parse_hours("closed") and "Only its hours" in choice.instead


def test_a_first_default_playlist_and_its_edits_are_taken_up(home, monkeypatch):
    monkeypatch.setattr("dimo.exhibit.playlist_choice.WATCH_SECONDS", 0.01)
    rotation = Rotation(choose(None).playlist, {})
    with closing(Rereader(None, rotation)) as rereader:
        for text, fault in (('presets = ["fire", "ribons"]', "Did you mean"), ("[[[", "last good")):
            write_atomically(home / "playlists/default.toml", text)
            wait_for(lambda: rereader.update() or fault in str(rotation.faults.texts()))  # noqa: B023
            assert names(rotation, 2) == ["fire"] * 2
        write_atomically(home / "playlists/default.toml", 'presets = ["ink"]')
        wait_for(lambda: rereader.update() or not rotation.faults.texts())
        assert names(rotation, 1) == ["ink"]


def test_a_long_playlist_lists_the_folders_once(home, monkeypatch):
    (home / "presets").mkdir(parents=True)
    for number in range(60):
        (home / f"presets/look-{number}.toml").write_text("swarm.pull = 1" if number else "[[[")
    listings = []
    monkeypatch.setattr(
        "dimo.presets.preset.toml_files", lambda *folders: listings.append(1) or toml_files(*folders)
    )
    spellings = ("look-{}", "Look {}", str(home / "presets/look-{}.toml"))
    playlist = Playlist(tuple(Entry(spellings[number % 3].format(number)) for number in range(60)))
    assert [entry.preset for entry, _ in unreadable(playlist)] == ["look-0"] and len(listings) == 1


def test_steps_go_both_ways_and_read_one_preset_each():
    rotation = rotation_of("ink", "missing", "fire", "silk")
    steps = [rotation.try_next(0, way) for way in (1, 1, 1, -1, -1, 1)]
    assert [step and step.name for step in steps] == ["ink", None, "fire", "ink", "silk", "ink"]
