import sys
from contextlib import suppress

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dimo.errors import DimoError
from dimo.system.storage import back_up
from dimo.venue import Baton, Calibration, Projector, Venue, load_venue, save_venue, venue_path


def written(content):
    venue_path().parent.mkdir(exist_ok=True)
    venue_path().write_bytes(content.encode())


def test_a_venue_survives_saving():
    assert load_venue() == Venue(follow="auto")
    calibration = Calibration(
        exposure_ms=2,
        corners=[(0.9, 0.1), (0.1, 0.1), (0.1, 0.9), (0.9, 1 / 1.1)],
        masks=[(0, 0, 0.2, 0.2)],
        batons=[Baton(colour="white"), Baton(colour="yellow", hue=55)],
    )
    venue = Venue(camera='C:\\clips\\"café"\n.mp4', monitor="HDMI-1", flip_x=True, calibration=calibration)
    save_venue(venue)
    assert load_venue() == venue
    assert venue_path().read_text(encoding="utf-8").startswith("version = 1\n")


@pytest.mark.skipif(sys.platform == "win32", reason="a file's mode does not give its rights on Windows")
def test_only_its_owner_can_read_a_cameras_password(home):
    written('camera = "http://me:sesame@127.0.0.1/"')
    for path in (venue_path(), back_up(venue_path(), "")):
        path.chmod(0o644)
    venue = load_venue()
    assert [path.stat().st_mode & 0o777 for path in home.iterdir()] == [0o600] * 2
    back_up(venue_path(), "")
    save_venue(venue)
    assert [path.stat().st_mode & 0o777 for path in home.iterdir()] == [0o600] * 3


def test_a_message_does_not_quote_the_password():
    written("camera = http://me:sesame@127.0.0.1/")
    with pytest.raises(DimoError, match="not valid TOML") as refusal:
        load_venue()
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize("key", ["flip_x", "calibration", "calibration.masks"])
def test_nor_does_it_quote_one_under_the_wrong_key(key):
    written(f"{key} = 'http://me:\"sesame@127.0.0.1/'")
    with pytest.raises(DimoError, match=key) as refusal:
        load_venue()
    assert "sesame" not in str(refusal.value)


KEYS = st.sampled_from([*vars(Venue()), *vars(Calibration()), "colour", "hue", "red"])
VALUES = st.recursive(
    KEYS | st.integers(-1, 2) | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=8,
)


@settings(suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(vars(Calibration()))), VALUES)
def test_any_calibration_is_refused_plainly_or_survives_saving(key, value):
    written(tomlkit.dumps({"calibration": {key: value}}))
    venue = None
    with suppress(DimoError):
        venue = load_venue()
    if venue:
        save_venue(venue)
        assert load_venue() == venue


def test_a_venue_as_people_type_it():
    written('\ufeffcamera = 0\r\nmonitor = ""\r\n[calibration]\r\nbatons = [{colour = " White"}]\r\n')
    assert load_venue() == Venue(camera="0", calibration=Calibration(batons=[Baton(colour="white")]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("camera = ", "not valid TOML"),
        ("version = 2", "reads version 1"),
        ("camara = 0", "Did you mean camera"),
        ("exposure_ms = 4", "Did you mean calibration.exposure_ms"),
        ("calibration.exposure_ms = nan", "calibration.exposure_ms"),
        ("calibration.masks = [[0, 0, 640, 480]]", "calibration.masks.*from 0 to 1, not 640"),
        ("calibration.masks = [[0.5, 0, 0.2, 1]]", "left before right"),
        ("calibration.corners = [[0, 0], [1, 1], [1, 0], [0, 1]]", "without crossing"),
        ("calibration.batons = [{colour = 'yelow'}]", "Did you mean yellow"),
        ("calibration.batons = [{hue = 50}]", "calibration.batons: colour.*Choose from red"),
        ("calibration.batons = ['red']", "calibration.batons.*must be a table"),
        ("calibration.corners = [[0, 0]]", "calibration.corners.*a list of 4"),
        ("calibration.miror = true", "Did you mean mirror"),
        ("follow = 'bodys'", "Did you mean bodies"),
        ("calibration.sensitivity = 0", "calibration.sensitivity"),
        ("camera = 1.5", "camera.*name in quotes"),
        ("flip_x = true\nFlip-X = false", "flip_x is given twice"),
    ],
)
def test_a_mistake_is_named(content, message):
    written(content)
    with pytest.raises(DimoError, match=rf"venue\.toml.*{message}"):
        load_venue()


@pytest.mark.parametrize("projectors", [(), (Projector("A"), Projector("B"))])
def test_keys_added_at_the_end_of_a_saved_venue_count_as_if_above_its_tables(projectors):
    save_venue(venue := Venue(projectors=projectors))
    venue_path().write_text(text := venue_path().read_text() + 'Remote = "8080"\nsound = true\n')
    assert load_venue() == venue.with_changes(remote="8080", sound=True)
    venue_path().write_text(text + "flip-x = true")
    with pytest.raises(DimoError, match="flip_x is given twice"):
        load_venue()
