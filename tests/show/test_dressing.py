"""Words, logo, colours and paper, as they appear in a Show's picture."""

import colorsys
import re
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from benchmarks.words import HINTS, worst_contrast
from dimo import Bodies, DimoError, Player, Show
from dimo.cli.render import render
from dimo.flashes import check_flashes
from dimo.outputs.sound.energy import PictureEnergy
from dimo.presets import listed_presets, load_preset

HAND, GHOST = Player(0.3, 0.5, id=1), Player(-0.5, 0.5, id=2, ghost=True)
BLUE = (0, 90, 200)
UNLIT = {"look.exposure": -5, "look.glow": 0}


@pytest.fixture
def logo(tmp_path):
    Image.new("RGB", (30, 30), BLUE).save(path := tmp_path / "logo.png")
    return path


def play(show, seconds, players=(), bodies=None):
    for _ in range(round(10 * seconds)):
        show.advance(0.1, players, bodies)
    return show.image()


def test_each_line_shows_when_it_should():
    with Show("ribbons", (320, 180), 100, settings=UNLIT, flash_guard=False) as show:
        show.dress(hints="Hi", captions="A long caption", invitation="Come and play with us")

        def widths(seconds, players=(), bodies=None):
            """In the rows of the call and of the caption, in steps of 40 pixels, rounded up."""
            show.advance(0.1, players, bodies)
            for _ in range(round(10 * seconds)):
                show.hold(0.1)
            is_lit = show.image().min(axis=2) > 150
            return [
                -(-np.ptp(rows.nonzero()[1]) // 40) if rows.any() else 0 for rows in np.split(is_lit, [155])
            ]

        invitation, caption = widths(5, [GHOST])
        assert invitation > caption > 1
        assert widths(1.2, [HAND]) == [1, caption]
        assert widths(8, [HAND]) == [0, 0]
        widths(1)
        assert widths(1.2, [HAND]) == [0, 0], "whoever was lost for a moment has read it"
        assert widths(5) == [invitation, caption]
        assert widths(1.2, [], Bodies(np.ones((4, 4)))) == [1, 0]


def test_the_invitation_is_for_bodies_while_they_are_followed():
    with Show("ribbons", (64, 36), 100) as show:
        show.dress(invitation="Wave a light", invitation_for_bodies="Wave your arms")
        for bodies, words in ((Bodies(np.zeros((4, 4))), "Wave your arms"), (None, "Wave a light")):
            show.advance(0.1, [GHOST], bodies)
            for _ in range(50):
                show.hold(0.1)
            assert (show.words.call.text, show.words.call.opacity) == (words, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="scripts/test installs its fonts on Linux alone")
@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_hints_in_three_scripts_stand_out_from_the_worst_picture(size):
    """As light it is white all over, and on paper as dark as it gets."""
    blazing = {"look.exposure": 6, "look.bloom": 1, "look.clarity": 0, "look.white": 1}
    with Show("pool", (64, 36), 5000, settings=blazing, flash_guard=False) as show:
        play(show, 1)
        show.resize(size)
        show.step([HAND])
        for finish, hint in zip(("light", "paper", "light", "paper"), [*HINTS.values(), True], strict=True):
            show.dress()
            behind = show.image()[-size[1] // 9].mean()
            show.dress(hints=hint, finish=finish)
            for _ in range(3):
                show.hold(0.4)
            assert behind > 200 and worst_contrast(show) > 4.5


@pytest.mark.parametrize("bits", [8, 16])
def test_the_logo_keeps_its_colour_at_any_scale_and_all_goes_black_in_a_blackout(logo, bits):
    with Show("ribbons", (320, 180), 2000) as show:
        show.bits = bits
        bare = play(show, 0.3, [HAND])
        show.dress(logo=logo, logo_place="Bottom Left", captions=True)
        assert (show.image()[:100] == bare[:100]).all()
        show.dress()
        assert (show.image() == bare).all()
        show.dress(logo=logo, logo_place="left-bottom", captions=True, finish="paper")
        for scale in (1, 0.5):
            show.resize(show.size, scale)
            assert tuple(show.image()[155, 25]) == BLUE
        show.dimmer.is_blacked_out = True
        assert tuple(play(show, 0.4, [HAND])[155, 25]) == pytest.approx(np.multiply(BLUE, 0.53), abs=3)
        assert play(show, 0.5, [HAND]).max() == 0


@pytest.mark.parametrize("preset", ["ink", "feast", "kepler"])
def test_a_venues_colours_are_the_only_hues(preset):
    with Show(preset, (128, 72), 2 if preset == "kepler" else 4000) as show:
        show.dress(colours="#004400, #8000ff")
        picture = play(show, 1.5, [HAND, GHOST]).reshape(-1, 3) / 255
        assert len({player.colour for player in show.players}) == 2
    hues = 360 * np.array([colorsys.rgb_to_hsv(*p)[0] for p in picture if np.ptp(p) > 0.15])
    green, violet = (abs(hues - 120) < 15).mean(), (abs(hues - 270) < 15).mean()
    assert green + violet > 0.95 and min(green, violet) > 0.02


def test_on_paper_ink_keeps_its_hue_and_scenes_change_through_the_paper():
    with Show("ink", (96, 54), 3000, settings={"look.smoothing": 0}, flash_guard=False) as show:
        show.dress(finish="paper")
        red, green, blue = play(show, 2, [HAND]).reshape(-1, 3).T.astype(int)
        assert np.percentile(green, 90) > 225 and (is_inked := green < 120).sum() > 20
        assert (red - np.maximum(green, blue))[is_inked].min() > 20, "a negative would be cyan"
        show.load("life", 1)
        frames = [show.advance(1 / 30, [HAND]) or show.image() for _ in range(36)]
        assert show.stage.preset.name == "life" and check_flashes(frames, 30).passes
        assert min(frame.max() for frame in frames) > 235 and max(frame.min() for frame in frames) > 220


def test_bare_paper_is_as_quiet_as_black():
    with Show(
        "ribbons", (64, 36), 100, settings=UNLIT | {"look.finish": "paper", "look.pigment": -3}
    ) as show:
        energy = PictureEnergy(show)
        assert max(play(show, 0.3).size and energy.level() for _ in range(3)) < 0.1


def test_between_paper_and_light_the_ground_fades_too():
    with Show("ribbons", (64, 36), 500, settings={"look.finish": "paper"}) as show:
        levels = [play(show, 0.1).mean()]
        for preset in ("silk", load_preset("ink").with_values({"look.finish": "paper"})):
            show.load(preset, 2)
            levels += [play(show, 0.1).mean() for _ in range(22)]
        assert min(levels) < 1 and levels[-1] > 100 and abs(np.diff(levels)).max() < 35


def test_a_refused_dressing_changes_nothing(logo):
    with Show("ribbons", (160, 90), 100) as show:
        show.dress(logo=logo)
        before = show.image()
        for keys, message in (
            ({"logo": "nowhere.png"}, "There is no logo"),
            ({"hints": "\U00013000\U0010fffd"}, "No font on this machine"),
            ({"hint": True}, "Did you mean hints"),
            ({"font": logo}, "cannot be read"),
            ({"playlist": "defualt"}, "Did you mean default"),
        ):
            with pytest.raises(DimoError, match=message):
                show.dress(**keys)
        assert (show.image() == before).all()


def test_the_guides_playlist_appears_in_a_film(logo, tmp_path):
    page = (Path(__file__).parents[2] / "docs/dressing.md").read_text(encoding="utf-8")
    (playlist := tmp_path / "lobby.toml").write_text(re.search("```toml\n([^`]*)", page)[1], encoding="utf-8")
    options = {"size": "160x90", "count": "100", "seconds": 5, "fps": 10, "dress": str(playlist)}
    render(tmp_path / "film.mp4", "ink", ["look.exposure=-5", "look.glow=0", "air.stir=0"], **options)
    with av.open(tmp_path / "film.mp4") as film:
        *_, last = (frame.to_ndarray(format="rgb24") for frame in film.decode())
    assert tuple(last[12, 147]) == pytest.approx(BLUE, abs=8)
    assert last[50:, 20:140].max(axis=2).min() < 90 and np.median(last) > 220
    with pytest.raises(DimoError, match="would overwrite"):
        render(logo, **options)


def test_every_shipped_preset_has_short_words_of_its_own():
    presets = [load_preset(name).values for name in listed_presets()]
    assert all(10 < len(each[key]) <= 50 for each in presets for key in ("words.hint", "words.caption"))
    assert len({each["words.caption"] for each in presets}) == len(presets)
