"""The tracker of bodies, on generated video and real footage."""

from collections import Counter
from itertools import islice

import cv2
import numpy as np
import pytest

from dimo.inputs.bodies import choice
from dimo.inputs.bodies.silhouette import FORGET_SECONDS
from dimo.inputs.bodies.tracker import BodyPlayer, BodyScan, BodyTracker, bodies_on_screen, players_on_screen
from dimo.players import MAX_PLAYERS
from dimo.venue import Calibration
from tests.inputs import labelled
from tests.inputs.lobby import (
    Lobby,
    Person,
    exposure_steps,
    mains_flicker,
    overlap,
    score,
    six_from_above,
    six_walkers,
    six_wavers,
    sweeping_glow,
    watch,
)

PLAIN = Calibration()


def keys(scans):
    return {player.key for scan in scans for player in scan.players}


@pytest.mark.parametrize(
    ("people", "fps", "brightness", "seconds"),
    [(six_walkers, 15, 1, 7), (six_walkers, 20, 0.3, 7), (six_wavers, 25, 1, 5), (six_from_above, 15, 1, 5)],
)
def test_six_people_keep_their_players_through_pauses_and_crossings(people, fps, brightness, seconds):
    lobby = Lobby(people(0), fps, brightness)
    tally = score(lobby, watch(lobby, seconds))
    assert tally["found"] > 0.92 * tally["clear"]
    assert tally["id changes"] == 0
    assert tally["extra"] < 0.08 * tally["players"]


@pytest.mark.parametrize(
    ("people", "seed", "fps", "brightness"),
    [(six_walkers, 22, 15, 0.3), (six_walkers, 17, 15, 1), (six_wavers, 10, 15, 0.3)],
    ids=["one hides another", "two set off together", "faint beside brisk"],
)
def test_ids_last_where_movement_alone_is_not_enough(people, seed, fps, brightness):
    lobby = Lobby(people(seed), fps, brightness, seed=seed)
    tally = score(lobby, watch(lobby, 7))
    assert tally["found"] > 0.97 * tally["clear"]
    assert tally["id changes"] == 0
    assert tally["extra"] < 0.05 * tally["players"]


def test_someone_who_walks_past_is_one_player_and_leaves_none():
    scans = watch(Lobby([Person(-0.2 + 0.55j, 0.7)], 15), 4)
    assert len(keys(scans[8:40])) == 1
    assert all(scan.players for scan in scans[8:40])
    assert not scans[-1].players


def test_a_hand_at_60_fps_plays_within_a_third_of_a_second():
    lobby = Lobby([Person(0.8 + 0.6j, wave=1, height=0.7)], 60)
    for scan in watch(lobby, 1)[20:]:
        (player,) = scan.players
        assert abs(complex(player.x, player.y) / lobby.height - lobby.people[0].hand(scan.time)) < 0.06


def test_a_hand_that_stays_still_stops_playing():
    scans = watch(Lobby([Person(0.8 + 0.6j, wave=1, height=0.7, pause=(1.6, 99))], 12), 7)
    assert len(keys(scans[:50])) == len(scans[50].players) == 1
    assert not scans[-1].players


def test_in_a_crowd_the_sixteen_most_active_play():
    tracker, places = BodyTracker(), [(30 + 87 * (index % 7), 40 + 80 * (index // 7)) for index in range(21)]
    for frame in range(60):
        picture = np.full((240, 600, 3), 90, np.uint8)
        for index, (x, y) in enumerate(places):
            swing = (18 if index >= 5 else 6) * np.sin(frame / 2.5 + 2 * index)
            cv2.circle(picture, (round(x + swing), y), 7, (130, 160, 220), -1)
        scan = tracker.see(picture, frame / 20, PLAIN)
    assert len(scan.players) == MAX_PLAYERS
    playing = {int(each.x // 87 + 7 * (each.y // 80)) for each in scan.players}
    assert playing == set(range(5, 21))


def test_sensitivity_decides_how_small_a_wave_plays():
    lobby = Lobby([Person(0.8 + 0.6j, wave=0.5, height=0.3)], 15)
    assert not keys(watch(lobby, 1.5, sensitivity=0.3))
    assert keys(watch(lobby, 1.5, sensitivity=3))


@pytest.mark.parametrize(
    "room",
    [
        {"lights": (sweeping_glow, exposure_steps)},
        {"lights": (sweeping_glow, exposure_steps, mains_flicker), "noise": 8, "brightness": 0.3},
        {"lights": (sweeping_glow, exposure_steps, mains_flicker), "noise": 8, "fps": 30, "seed": 13},
        {"shift": lambda time: (0.03 + 0.02j) * min(max(time - 1, 0) * 5, 1)},
    ],
    ids=["glow", "dim and flickering", "bright and flickering", "knocked"],
)
def test_light_and_knocks_are_nobody(room):
    scans = watch(Lobby([], **{"fps": 20} | room), 2)
    assert not keys(scans)
    assert max(scan.silhouette.mean() for scan in scans) < 0.01


def test_a_silhouette_lasts_while_someone_stands_and_a_moved_chair_is_forgotten():
    visitor = Person(-0.2 + 0.55j, 0.5, pause=(1.6, 25))
    lobby = Lobby([visitor], chair=lambda time: 1.5 + 0.8j - 0.2 * min(max(time - 1, 0), 1))
    tracker, times = BodyTracker(), [*np.arange(0, 2.5, 1 / 15), *np.arange(2.5, 25, 0.5)]
    scans = [tracker.see(lobby.frame(time), time, PLAIN) for time in times]
    assert not scans[-1].players
    assert cv2.resize(scans[-1].silhouette, lobby.size)[lobby.outline(24)].mean() > 0.8
    assert not scans[-1].silhouette[:, 170:].any()  # where the chair was
    lobby.people = []
    for time in np.arange(25, FORGET_SECONDS + 6, 0.5):
        scan = tracker.see(lobby.frame(time), time, PLAIN)
    assert not scan.silhouette.any()


def test_someone_who_was_there_from_the_start_has_a_whole_silhouette_and_again_after_a_long_rest():
    wakes = FORGET_SECONDS + 6
    lobby = Lobby([Person(0.8 + 0.75j, wave=1, height=1.3, sway=0.003, pause=(2, wakes))])
    tracker = BodyTracker()

    def after(times):
        return [tracker.see(lobby.frame(time), time, PLAIN) for time in times][-1]

    assert overlap(lobby, after(np.arange(0, 2, 1 / 15))) > 0.8
    assert not after(np.arange(2, wakes, 0.5)).silhouette.any()
    assert overlap(lobby, after(np.arange(wakes, wakes + 2, 1 / 15))) > 0.8


def test_a_silhouette_is_the_outline_in_changing_light():
    lobby = Lobby([Person(-0.2 + 0.55j, 0.5, height=0.8)], 15, lights=(exposure_steps,))
    assert np.median([overlap(lobby, scan) for scan in watch(lobby, 3)[15:]]) > 0.7


def test_nothing_is_seen_behind_a_mask():
    lobby = Lobby([Person(0.3 + 0.6j, wave=1, height=0.7), Person(1.3 + 0.6j, wave=1, height=0.7)], 15)
    scan = watch(lobby, 1.1, Calibration(masks=[(0, 0, 0.5, 1)]))[-1]
    assert [player.x > lobby.size[0] / 2 for player in scan.players] == [True]
    assert not scan.silhouette[:, :106].any()
    assert not scan.flow[:, :106].any()


@pytest.mark.parametrize(
    ("calibration", "place", "velocity"),
    [
        (PLAIN, (1, 1 / 3), (-1, -2 / 3)),  # a quarter of the height is left out
        (Calibration(mirror=False), (-1, 1 / 3), (1, -2 / 3)),
        (Calibration(corners=[(0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5)]), (0, 0), (2, -1)),
        (Calibration(corners=[(0, 1), (0, 0), (1, 0), (1, 1)]), (1, 0.5), (-1, -0.5)),
    ],
    ids=["mirrored", "plain", "a corner of the picture", "turned"],
)
def test_players_silhouette_and_flow_agree_on_the_wall(calibration, place, velocity):
    silhouette = np.zeros((120, 160), np.float32)
    silhouette[25:35, 35:45] = 1
    flow = silhouette[..., None] * np.float32((40, 30))
    scan = BodyScan(0, (640, 480), [BodyPlayer(7, 159.5, 119.5)], silhouette, flow)
    (sighting,) = players_on_screen(scan, calibration, 2).sightings
    assert (sighting.key, sighting.x, sighting.y) == pytest.approx((7, *place), abs=1e-3)
    wall = bodies_on_screen(scan, calibration, 2)
    rows, columns = wall.silhouette.shape
    at = int((1 - place[1]) / 2 * rows), int((place[0] + 2) / 4 * columns)
    assert wall.silhouette[at] == 1
    assert wall.flow[at] == pytest.approx(velocity, abs=1e-3)


@pytest.mark.parametrize(
    ("size", "aspect"),
    [((640, 480), 16 / 9), ((360, 360), 16 / 9), ((640, 360), 9 / 16), ((640, 360), 32 / 9)],
)
def test_people_keep_their_shape_and_their_heads_on_any_wall(size, aspect):
    columns = 120 * size[0] // size[1]
    silhouette = np.zeros((120, columns), np.float32)
    silhouette[:40, columns // 2 - 20 : columns // 2 + 20] = 1
    corner = BodyPlayer(1, size[0] / 2 + size[1] / 6, size[1] / 3)
    scan = BodyScan(0, size, [corner], silhouette, np.zeros((120, columns, 2), np.float32))
    wall = bodies_on_screen(scan, PLAIN, aspect).silhouette
    width, height = 2 * aspect * wall[0].mean(), 2 * wall.max(axis=1).mean()
    assert width == pytest.approx(height, rel=0.04)
    (sighting,) = players_on_screen(scan, PLAIN, aspect).sightings
    assert (sighting.x, sighting.y) == pytest.approx((-width / 2, 1 - height), abs=0.03)


def test_the_flow_is_a_walkers_velocity():
    scan = watch(Lobby([Person(0.3 + 0.55j, 0.4, height=0.8)], 15), 1)[-1]
    flow = bodies_on_screen(scan, Calibration(mirror=False), 16 / 9).flow[:54]
    speeds = np.hypot(*flow.T).T
    core = flow[speeds > np.median(speeds[speeds > 0])]  # it fades towards its edges
    assert np.median(core, axis=0) == pytest.approx((0.8, 0), abs=0.1)


def test_any_pictures_at_any_times_are_taken():
    tracker, random = BodyTracker(), np.random.default_rng(0)
    for size in [(1, 1), (2000, 3), (3, 2000), (360, 640), (641, 481)]:
        for time in (0, 0, 0.04, 0.08, 9, 0.1, 0.14):
            picture = cv2.resize(random.integers(0, 256, (9, 9, 3), np.uint8) * (time != 0.08), size)
            scan = tracker.see(picture, time, Calibration(masks=[(0, 0, 1, 1)] * (time == 0.14)))
            assert all(np.isfinite(each).all() for each in bodies_on_screen(scan, PLAIN, 1))
            assert all(-1 < each.x < size[0] and -1 < each.y < size[1] for each in scan.players)


def test_auto_follows_batons_while_they_are_about():
    rule = choice.AutoFollow()

    def after(start, end, has_batons):
        for time in np.arange(start, end, 1 / 30):
            rule.see(time, has_batons)
        return rule.follows

    assert after(0, 0.3, True) == after(0.3, 5, False) == "bodies"
    assert after(5, 6, True) == after(6, 16, False) == after(16, 20, True) == "batons"
    assert after(20, 19 + choice.GONE_SECONDS, False) == "batons"
    assert after(19 + choice.GONE_SECONDS, 21 + choice.GONE_SECONDS, False) == "bodies"


def test_real_hands_are_found(reference_data):
    folder = reference_data / "footage/hands"
    held_out = sorted(labelled.labels(folder))[1::2]  # the benchmark scores them all
    tally = sum((labelled.score_hands(folder, name) for name in held_out), Counter())
    assert tally["found"] >= 0.92 * tally["moving"]
    assert tally["stray"] < 0.08 * tally["players"]


def test_a_real_silhouette_spreads_its_arms(reference_data):
    shapes = [
        scan.silhouette > 0.5 for scan in labelled.body_scans(reference_data / "footage/people_office.mp4")
    ]
    seated, standing = shapes[64], shapes[109]
    assert not seated[:20].any()
    assert seated[55:85, 45:60].mean() > 0.9
    assert standing[:35].any(axis=0).sum() > 1.5 * standing[60:].any(axis=0).sum() > 30


@pytest.mark.parametrize("name", ["no.mkv", "sorry.mkv"])
def test_a_real_signer_is_whole_within_a_second(reference_data, name):
    scans = labelled.body_scans(reference_data / "footage/hands" / name)
    shape = next(islice(scans, 30, None)).silhouette > 0.5
    assert shape[18:110, 76:82].mean() > 0.95  # from the brow to the hips
    assert shape[:, :30].mean() + shape[:, 125:].mean() + shape[:25, :60].mean() < 0.01
