"""The rate keeper, on a real Show, with frames' times made up."""

import pytest

from dimo import Show
from dimo.control.commands.playing import keep_rate
from dimo.control.commands.switching import switch
from dimo.control.commands.tuning import set_count
from dimo.control.controller import Controller
from dimo.control.pacing.capacity import capacity_path
from dimo.control.pacing.rate_keeper import RateKeeper, Timing

SIZE = (640, 480)


@pytest.fixture
def show():
    with Show("ribbons", SIZE, 1000) as show:
        yield show


def control_for(show, asked="auto"):
    return Controller(show, RateKeeper(show.gpu, asked, show.preset, SIZE, 60))


def run(control, seconds, particles_a_second=3e6):
    while seconds > 0:
        work = control.show.count / particles_a_second + 0.05 * control.show.scale**2
        timing = Timing(max(work, 1 / control.keeper.rung.rate), work, SIZE, 60)
        control.send("governor", keep_rate, timing)
        seconds -= timing.frame_seconds


def test_the_next_start_begins_where_this_one_settled(show):
    control = control_for(show)
    run(control, 20)
    control.close()
    assert show.count < 100_000 and show.scale < 1
    rung = RateKeeper(show.gpu, "auto", show.preset, SIZE, 60).rung
    assert (rung.count, rung.scale) == (show.count, show.scale)


def test_a_count_that_was_asked_for_stands_until_resumed_and_is_not_remembered(show):
    control = control_for(show)
    control.send("panel", set_count, 54_321)
    run(control, 20)
    show.reset()
    control.close()
    assert (
        show.count == 54_321
        and show.scale < 1
        and not control.is_count_automatic
        and not capacity_path().exists()
    )
    control.send("panel", set_count, "auto")
    run(control, 20)
    assert show.count != 54_321 and control.is_count_automatic


def test_a_presets_count_is_the_most_and_a_small_one_is_never_cut(show, tmp_path):
    (tmp_path / "few.toml").write_text("count = 500")
    control = control_for(show)
    control.send("keys", switch, str(tmp_path / "few.toml"), 0)
    assert show.count == 500
    run(control, 30, 1e12)
    assert show.count == 500
    run(control, 30, 100)
    assert show.count == 500


def test_it_retreats_from_a_count_that_the_card_had_no_room_for(show):
    control = control_for(show)
    run(control, 0.1)
    before = show.count
    assert not control.keeper.retreat(before)
    assert control.keeper.retreat(2 * before) and control.keeper.rung.count <= before


@pytest.mark.parametrize("content", [b"\0\xff", b"[card.look]\ncount = -1", b"version = 9", b"card = 1"])
def test_a_damaged_capacity_file_is_reported_and_left(show, home, caplog, content):
    home.mkdir()
    capacity_path().write_bytes(content)
    control = control_for(show)
    run(control, 10)
    control.close()
    assert capacity_path().read_bytes() == content and "capacity.toml" in caplog.text


def test_a_limit_keeps_the_count_within_so_many_a_pixel(show):
    control = control_for(show)
    control.keeper.limit(2)
    assert control.keeper.governor.rungs[-1].count == 2 * SIZE[0] * SIZE[1]
