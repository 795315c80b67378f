"""A playlist's dressing: how it is read, and how an exhibit wears it."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dimo import DimoError
from dimo.exhibit.dresser import Dresser
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.playlist import find_target, load_playlist, parse_playlist
from dimo.exhibit.rotation import Rotation
from dimo.presets import load_preset
from dimo.presets.dressing import KEYS, Dressing, load_dressing
from dimo.venue import Venue
from tests.offscreen import Offscreen


@pytest.fixture
def read(tmp_path):
    def read(text, presets='["fire"]'):
        (path := tmp_path / "a.toml").write_text(f"presets = {presets}\n{text}", encoding="utf-8")
        playlist = parse_playlist(path.read_text(encoding="utf-8"), path)
        assert load_dressing(path) == playlist.dressing
        return playlist

    return read


def test_a_table_rewords_some_presets_and_others_covers_the_rest(read, studio):
    presets = [load_preset(name) for name in ("black-hole", studio, "ink", "fire")]
    table = '[hints]\n"Black Hole" = "A"\natrium.toml = "B"\nink = false\n'
    for text, hints in (
        ("", [""] * 4),
        ('hints = "All"', ["All"] * 4),
        (table, ["A", "B", "", "Wave to fan the flames"]),
        (f'{table}others = "C"', ["A", "B", "", "C"]),
    ):
        dressing = read(text, '["studio/atrium.toml"]').dressing
        assert [dressing.hint_for(preset) for preset in presets] == hints
        assert not dressing.caption_for(presets[0])


@pytest.mark.parametrize(
    "line",
    [
        'colours = ["#ff0000", "00F"]',
        'Colors = "#FF0000, #0000ff"',
        'colours = "rgb(255, 0, 0) rgb(0, 0, 255)"',
        "colours = [[255, 0, 0], [0, 0, 1]]",
    ],
)
def test_colours_as_people_write_them(read, line):
    assert read(line).dressing.colours == ((1, 0, 0), (0, 0, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[hints]\nribons = "A"', "Did you mean ribbons"),
        ('[hints]\nink = "A"\nlogo = "a.png"', "above the first"),
        ('colours = ["#12"]', "#ff8000"),
        ('logo = "C:\\temp\\new.png"', "backslash"),
        ('logo_place = "middle"', "top_right"),
        ('finnish = "paper"', "Did you mean finish"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(DimoError, match=message):
        read(text)


PLAIN = st.sampled_from([True, 0, 1.5, float("nan"), 10**400, "", "red", "off", "top", "#12", "\0"])
INNER = PLAIN | st.lists(PLAIN, max_size=3)


@given(
    st.sampled_from(KEYS), INNER | st.lists(INNER) | st.dictionaries(st.sampled_from(["ink", "toml"]), INNER)
)
def test_any_value_is_refused_or_read_for_good(key, raw):
    dressing = Dressing()
    with suppress(DimoError):
        dressing = Dressing.parse({key: raw})
    assert dressing.with_changes() == dressing


def test_a_playlist_on_paper_passes_over_what_is_not_meant_for_it(read):
    for presets, played in (('["feast", "ink", "silk"]', ["ink", "silk"] * 2), ('["feast"]', ["feast"] * 4)):
        rotation = Rotation(read('finish = "paper"', presets), {})
        assert [rotation.advance(2000 * turn).name for turn in range(4)] == played
        assert not rotation.faults.texts()


def test_a_look_that_the_staff_choose_plays_though_it_is_not_meant_for_paper(read):
    rotation = Rotation(read('finish = "paper"', '["ink", "feast"]'), {})
    for name in ("feast", "black-hole"):
        rotation.request(name)
        assert [rotation.advance(0).name for _ in range(3)] == [name, "ink", "ink"]


def test_keys_added_below_the_hours_count_as_if_above(read, tmp_path):
    hours, keys = '[hours]\ndaily = "10:00-18:00"\n', 'Finish = "paper"\nseconds = 9\n'
    tidy, added = read(keys + hours), read(hours + keys)
    assert added == tidy and load_dressing(added.path) == Dressing(finish="paper")
    with pytest.raises(DimoError, match="finish is given twice"):
        read(keys + hours + keys)


def test_a_closed_exhibit_says_so_as_it_starts_but_stays_dark_through_a_restart(read):
    rotation = Rotation(read('[hours]\ndaily = "closed"'), {})
    with Offscreen(size=(64, 36), count=100) as app:
        app.is_locked = True
        for is_restart in (False, True):
            OpeningHours(app, rotation, Venue(), None, is_restart=is_restart).update()
            assert app.is_dark == is_restart


def test_an_exhibit_wears_what_it_can_and_takes_a_logo_that_comes_late(read, tmp_path):
    rotation = Rotation(load_playlist(find_target(None)), {})
    with Offscreen(size=(64, 36), count=100) as app:
        dresser, show = Dresser(app, rotation), app.show
        for app.is_locked, words in ((False, ""), (True, "Wave a light to play")):
            dresser.update()
            show.hold(0.1)
            assert show.words.invitation == words and show.dressing.hint_for(show.preset)
        rotation.replace(read('invitation = "Come in"\nlogo = "late.png"\ncaptions = "\\U0010fffd"'))
        dresser.update()
        assert show.dressing == Dressing(invitation="Come in")
        logo_fault, font_fault = rotation.faults.texts()
        assert "late.png" in logo_fault and "No font" in font_fault
        Image.new("RGB", (9, 9), "red").save(tmp_path / "late.png")
        for _ in range(2):
            app.now += 3
            dresser.update()
        assert show.dressing.logo and rotation.faults.texts() == [font_fault]
