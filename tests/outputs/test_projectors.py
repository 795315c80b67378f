"""What projectors are sent: where it lands, and what their light adds up to."""

from contextlib import suppress

import cv2
import numpy as np
import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from dimo.cli.render import render
from dimo.errors import DimoError
from dimo.render.warp import Warp
from dimo.venue import Projector, Venue, load_venue, save_venue, venue_path
from dimo.venue.layout import even_regions, flaws
from dimo.venue.projectors import WHOLE_FRAME
from dimo.venue.wall import Wall

PAIR = [(0, 0, 0.55, 1), (0.45, 0, 1, 1)]
FOUR = [(x, y, x + 0.55, y + 0.55) for y in (0, 0.45) for x in (0, 0.45)]
KEYSTONE = ((0.12, 0.06), (0.93, 0.0), (1.0, 0.97), (0.02, 0.85))


def wall_of(regions, frame, *, lit=None, venue=None, **keys):
    venue = Venue(projectors=[Projector(region=region, **keys) for region in regions], **venue or {})
    return Wall(venue, [frame] * len(regions), lit or range(len(regions)))


def sent(gpu, wall, picture, level=1.0):
    """Each lit projector's frame, from 0 to 1, for a grey picture."""
    pixels = np.repeat(np.round(picture * 65535).astype(np.uint16)[..., None], 4, 2)
    texture, warp = gpu.texture(picture.shape[::-1], dtype="nu2", data=pixels), Warp(gpu, wall)
    frames = {n: np.frombuffer(warp.frame(n, texture, level).read(), np.uint8) for n in wall.lit}
    return {n: frame.reshape(*wall.frames[n][::-1], 4)[..., 0] / 255 for n, frame in frames.items()}


def light_on(wall, frames):
    """For frames that lie on the wall pixel for pixel."""
    total = np.zeros(wall.size[::-1])
    for number, frame in frames.items():
        projector = wall.projectors[number]
        left, top = np.round(np.multiply(projector.region[:2], wall.size)).astype(int)
        light = projector.black + (1 - projector.black) * frame**projector.gamma
        total[top : top + frame.shape[0], left : left + frame.shape[1]] += light
    return total


@pytest.mark.parametrize("gamma", [1.8, 2.2, 2.6])
@pytest.mark.parametrize(("regions", "frame"), [(PAIR, (220, 200)), (FOUR, (220, 110))])
def test_the_light_sums_to_the_single_picture_in_every_column_and_row(gpu, regions, frame, gamma):
    wall = wall_of(regions, frame, gamma=gamma)
    picture = np.random.default_rng(1).random((200, 400)) ** 4
    light = light_on(wall, sent(gpu, wall, picture))
    for axis in (0, 1):
        assert light.sum(axis) == pytest.approx((picture**gamma).sum(axis), rel=0.005)


def test_projectors_of_unlike_gamma_match(gpu):
    projectors = [Projector(region=PAIR[0], gamma=1.9), Projector(region=PAIR[1], gamma=2.5)]
    wall = Wall(Venue(projectors=projectors), [(220, 200)] * 2, (0, 1))
    light = light_on(wall, sent(gpu, wall, np.full((200, 400), 0.4)))
    assert light.mean(0) == pytest.approx(0.4**2.2, rel=0.005)


@pytest.mark.parametrize(("regions", "frame"), [(PAIR, (110, 2000)), (FOUR, (110, 1100))])
def test_a_dark_ramp_has_no_bands(gpu, regions, frame):
    wall, ramp = wall_of(regions, frame), np.linspace(4, 12, 200)
    light = light_on(wall, sent(gpu, wall, np.tile(ramp / 255, (2000, 1))))
    assert 255 * light.mean(0) ** (1 / 2.2) == pytest.approx(ramp, abs=0.15)  # bands would be off by 0.5


@pytest.mark.parametrize(("regions", "frame"), [(PAIR, (220, 200)), (FOUR, (220, 110))])
def test_blacks_match_and_a_blackout_is_true_black(gpu, regions, frame):
    wall, black = wall_of(regions, frame, black=0.004), np.zeros((200, 400))
    light = light_on(wall, sent(gpu, wall, black))
    for axis in (0, 1):
        assert light.mean(axis) == pytest.approx(0.004 * len(regions), rel=0.02)
    assert light_on(wall, sent(gpu, wall, black + 1)) == pytest.approx(1, abs=0.02)
    assert not any(frame.any() for frame in sent(gpu, wall, black, level=0).values())


def test_a_projector_fills_the_overlap_of_one_that_has_gone(gpu):
    assert sent(gpu, wall_of(PAIR, (220, 200), lit=[1]), np.ones((200, 400)))[1].min() == 1


@pytest.mark.parametrize("flip", [(False, False), (True, False), (True, True)])
@pytest.mark.parametrize("size", [(400, 300), (1000, 750)])
def test_a_grid_lands_where_the_corners_say_and_each_spark_keeps_its_light(gpu, size, flip):
    frame, region = np.array((320, 240)), (0.2, 0.0, 1.0, 1.0)
    wall = wall_of([region], tuple(frame), corners=KEYSTONE, venue={"flip_x": flip[0], "flip_y": flip[1]})
    marks = (np.mgrid[0.25:0.96:8j, 0.05:0.95:8j].reshape(2, -1).T * size).astype(int)
    picture = np.zeros(size[::-1])
    picture[marks[:, 1], marks[:, 0]] = 1
    light = sent(gpu, wall, picture)[0][:: 1 - 2 * flip[1], :: 1 - 2 * flip[0]] ** 2.2
    source = np.float32(np.array([(0.2, 0), (1, 0), (1, 1), (0.2, 1)]) * size)
    matrix = cv2.getPerspectiveTransform(source, np.float32(KEYSTONE * frame))
    for mark in marks:
        outline = cv2.perspectiveTransform(np.float32([mark + WHOLE_FRAME]), matrix)[0]
        place, (x, y) = outline.mean(0), outline.mean(0).astype(int) - 3
        spot = cv2.moments(light[y : y + 7, x : x + 7].copy())
        centre = np.array((spot["m10"], spot["m01"])) / spot["m00"] + (x, y) + 0.5
        assert abs(centre - place).max() < 0.5
        assert spot["m00"] == pytest.approx(cv2.contourArea(outline), rel=0.2)


@pytest.mark.parametrize(
    ("count", "rows", "overlap", "size"),
    [
        (2, 1, 0, (3840, 1080)),
        (3, 1, 0.1, (5376, 1080)),
        (2, 2, 0.2, (1920, 1944)),
        (6, 2, 0.1, (5376, 2052)),
    ],
)
def test_the_wall_has_its_true_shape(count, rows, overlap, size):
    wall = wall_of(even_regions(count, rows, (overlap, overlap)), (1920, 1080))
    assert wall.size == size and not flaws(wall.projectors)


def test_corners_or_a_measurement_change_the_shape():
    square = ((0.2, 0), (0.8, 0), (0.8, 1), (0.2, 1))
    assert wall_of([(0, 0, 1, 1)], (1000, 600), corners=square).size == (600, 600)
    assert wall_of(PAIR, (550, 400), venue={"wall_aspect": 2}).size == (1000, 500)


def test_rendered_projectors_add_up_to_the_plain_render(tmp_path):
    def rendered(size, projector=None):
        options = {
            "size": size,
            "count": "5k",
            "seconds": 0.5,
            "fps": 10,
            "warmup": 0,
            "projector": projector,
        }
        render(tmp_path / "out.png", "ribbons", **options)
        return np.asarray(Image.open(tmp_path / "out.png").convert("RGB")) / 255

    with pytest.raises(DimoError, match=r"no projector 0.*dimo calibrate"):
        rendered("110x90", 0)
    save_venue(Venue(projectors=[Projector(region=region) for region in PAIR]))
    light, single = np.zeros((90, 200, 3)), rendered("200x90") ** 2.2
    light[:, :110] += rendered("110x90", 0) ** 2.2
    light[:, 90:] += rendered("110x90", 1) ** 2.2
    assert light.sum((0, 2)) == pytest.approx(single.sum((0, 2)), rel=0.02, abs=0.002)
    with pytest.raises(DimoError, match=r"no projector -1.*Choose from 0, 1"):
        rendered("110x90", -1)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([{"corners": [[0, 0], [1, 1], [1, 0], [0, 1]]}], "projector 0 are folded"),
        ([{}, {"corners": [[0, 0], [1, 0], [0.3, 0.3], [0, 1]]}], "projector 1 are folded"),
        ([{"corners": [[0, 0]] * 4}], "projector 0 are folded"),
        ([{"region": [0, 0, 0.4, 1]}, {"region": [0.5, 0, 1, 1]}], "gap, from 0.4 to 0.5 across"),
        ([{"region": region} for region in FOUR[:3]], "gap, from 0.55 to 1 across and 0.55 to 1 down"),
        ([{}, {"region": [0, 0, 1920, 1080]}], "number 1: region.*from 0 to 1, not 1920"),
        ([{"region": [0.6, 0, 0.5, 1]}], "left, top, right, bottom"),
        ([{"gama": 2}], "Did you mean gamma"),
        ([{}] * 7, "6 at most"),
    ],
)
def test_a_mistake_is_named(home, tables, message):
    home.mkdir()
    venue_path().write_text(tomlkit.dumps({"projectors": tables}))
    with pytest.raises(DimoError, match=rf"venue\.toml.*{message}"):
        render(home / "out.png", projector=0)


SHARES = st.sampled_from([0, 1, 0.5]) | st.floats(-0.1, 1.1)
TABLES = st.fixed_dictionaries(
    {},
    optional={
        "region": st.tuples(*[SHARES] * 4),
        "corners": st.tuples(*[st.tuples(SHARES, SHARES)] * 4),
        "black": st.floats(0, 0.06),
    },
)


@settings(suppress_health_check=list(HealthCheck))
@given(st.lists(TABLES, min_size=1, max_size=3))
def test_any_projectors_are_refused_plainly_or_survive_saving_and_make_a_wall(tables):
    venue = None
    with suppress(DimoError):
        venue = Venue.parse({"projectors": tables})
    if venue:
        save_venue(venue)
        wall = Wall(load_venue(), [(1920, 1080)] * len(tables), range(len(tables)))
        assert wall.venue == venue and 1 <= min(wall.size) <= max(wall.size) <= 16384
        assert 0 <= wall.deepest_black <= 0.15 + 1e-9 and np.isfinite(wall.to_picture(0)).all()
