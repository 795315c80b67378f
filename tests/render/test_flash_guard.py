"""The guard against the flash check, which follows every cell on the CPU and shares no code with it."""

import math
import random

import numpy as np
import pytest

from benchmarks.flashes import STROBE, wavers
from dimo import Player, Show
from dimo.flashes import check_flashes
from dimo.presets import load_preset
from dimo.render.guard import FlashGuard
from dimo.settings import Choice, Number, Toggle
from tests.scenes.test_contract import wild_value

SIZE, COUNT = (160, 90), 8000
BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)


def guarded(gpu, frames, fps):
    """Any film, as the guard lets it through."""
    height, width = frames[0].shape[:2]
    with Show("foam", (width, height), ctx=gpu.ctx) as show:
        show.step()
        guard = FlashGuard(show.gpu, (width, height), width / height)
        for frame in frames:
            guard.wait(1 / fps)
            guard.next_picture().write(np.dstack([frame, np.full((height, width), 255, np.uint8)]))
            guard.protect(1.0)
            yield np.frombuffer(guard.picture.read(), np.uint8).reshape(height, width, 4)[..., :3]


def blinking(one, other, hertz, fps, size=SIZE, patch=np.s_[:, :], seconds=2.5):
    frames = np.full((round(seconds * fps), size[1], size[0], 3), 40, np.uint8)
    for number, frame in enumerate(frames):
        frame[patch] = other if int(2 * hertz * number / fps) % 2 else one
    return frames


@pytest.mark.parametrize(
    ("one", "other", "hertz", "fps", "size"),
    [
        (BLACK, WHITE, 3.6, 30, SIZE),
        (WHITE, BLACK, 30, 60, (45, 80)),
        (BLACK, WHITE, 20, 144, (128, 36)),
        (RED, (127,) * 3, 8, 60, SIZE),
        (RED, (200, 0, 0), 5, 30, SIZE),
        ((60, 0, 0), (0, 0, 60), 10, 60, SIZE),
        (BLACK, (93,) * 3, 5, 10, SIZE),
    ],
)
def test_every_kind_of_strobe_is_stopped_from_the_first_frame(gpu, one, other, hertz, fps, size):
    frames = blinking(one, other, hertz, fps, size)
    assert not check_flashes(frames, fps).passes
    assert check_flashes(guarded(gpu, frames, fps), fps).passes


@pytest.mark.parametrize("corner", [(0, 0), (31, 52), (72, 142)])
def test_a_patch_just_too_large_is_calmed_and_the_rest_is_untouched(gpu, corner):
    top, left = corner
    frames = blinking(BLACK, WHITE, 7, 30, patch=np.s_[top : top + 18, left : left + 18])
    frames[:, 5:9, 100:104] = frames[:, top : top + 1, left : left + 1]  # too small to matter
    shown = np.array(list(guarded(gpu, frames, 30)))
    assert not check_flashes(frames, 30).passes and check_flashes(shown, 30).passes
    np.testing.assert_array_equal(shown[:, :12, 96:], frames[:, :12, 96:])


def test_two_flashes_however_bright_pass_untouched_and_so_does_all_that_follows_a_strobe(gpu):
    dark = blinking(BLACK, BLACK, 1, 30)
    twice = np.concatenate([blinking(WHITE, BLACK, 15, 30)[:4], dark[:20]])
    np.testing.assert_array_equal(list(guarded(gpu, twice, 30)), twice)
    after = np.concatenate([blinking(BLACK, WHITE, 8, 30, seconds=1), dark, twice])
    np.testing.assert_array_equal(list(guarded(gpu, after, 30))[-len(twice) :], twice)


def film(show, act, fps=30, seconds=2.5):
    for frame in range(round(seconds * fps)):
        show.advance(1 / fps, act(frame / fps) or ())
        yield show.image()


def test_wavers_cannot_make_it_flash_and_can_see_their_paths():
    def waved(**options):
        with Show("fire", (256, 144), COUNT, **options) as show:
            return list(film(show, lambda second: wavers(6, 4, second))), show.guard

    (bare, unused), (frames, guard) = waved(flash_guard=False), waved()
    assert not check_flashes(bare, 30).passes and check_flashes(frames, 30).passes
    assert (unused.times, guard.times) == (0, 1) and 1.5 < guard.seconds < 2.4
    last = wavers(6, 4, 74 / 30)[5]  # the cyan one, on a fire that has no blue
    assert frames[-1][int(72 - 72 * last.y), int(128 + 72 * last.x), 2] > 150


def test_a_swipe_is_left_alone():
    def swiped(**options):
        with Show("ribbons", SIZE, COUNT, settings={"look.exposure": 3}, **options) as show:
            return list(film(show, lambda t: [Player(np.interp(t, (0.5, 1), (-0.9, 0.6)), 0)], seconds=1.5))

    np.testing.assert_array_equal(swiped(), swiped(flash_guard=False))


@pytest.mark.parametrize("abuse", ["strobe", "presets", "exposure", "exposure and scale"])
def test_no_setting_can_make_it_flash(abuse):
    looks = [load_preset(name) for name in ("fire", "foam")]
    strobe = STROBE | {"look.smoothing": 0}

    def act(second):
        if abuse == "presets" and show.preset is not (look := looks[int(10 * second) % 2]):
            show.load(look)
        if "exposure" in abuse:
            show.set({"look.exposure": (6, -5)[int(12 * second) % 2]})
        if "scale" in abuse:
            show.resize(SIZE, (1, 0.5)[int(7 * second) % 2])

    with Show("classic", SIZE, COUNT, settings=strobe if abuse == "strobe" else None) as show:
        assert check_flashes(film(show, act), 30).passes and show.guard.times


def test_a_standing_picture_is_guarded_on_a_screen_but_stills_of_it_are_exact(gpu):
    target = gpu.own(gpu.ctx.framebuffer([gpu.texture(SIZE, dtype="f1")]))

    def swung(show, fetch):
        for frame in range(60):
            show.set({"look.exposure": (6, -5)[frame // 4 % 2]})
            yield fetch()

    def drawn():
        show.draw(target)
        return np.frombuffer(target.read(), np.uint8).reshape(90, 160, 3)

    with Show("ribbons", SIZE, COUNT, ctx=gpu.ctx) as show:
        show.step()
        stills = list(swung(show, show.image))
        np.testing.assert_array_equal(stills[-8:], stills[4:12])
        assert check_flashes(swung(show, drawn)).passes


@pytest.mark.parametrize("seed", range(6))
def test_random_settings_and_players_pass(seed):
    luck = random.Random(seed)
    preset = load_preset(luck.choice(["ribbons", "ink", "mandala", "life", "foam", "black-hole"]))
    kinds = Number | Choice | Toggle
    settings = [each for each in preset.settings.values() if isinstance(each, kinds) and not each.restarts]
    fps, hertz = luck.choice([20, 30, 60]), luck.uniform(3, 8)
    paths = [[luck.uniform(-1, 1) for _ in range(5)] for _ in range(luck.choice([1, 6, 16]))]
    coarse_air = {"air.detail": 0.5}  # the finest is slow, and would not show in so small a picture

    def act(second):
        if luck.random() < 6 / fps:
            changes = {each.name: wild_value(each, luck) for each in luck.sample(settings, 3)}
            show.set(changes | coarse_air)
        swing = math.sin(math.tau * hertz * second)
        return [Player(x + dx * swing, y + dy * swing, strength=3 * s) for x, y, dx, dy, s in paths]

    with Show(preset, (96, 54), 3000, seed, settings=coarse_air) as show:
        assert check_flashes(film(show, act, fps), fps).passes
