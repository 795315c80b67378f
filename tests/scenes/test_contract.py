"""What every preset and every scene must do."""

import random
import re
from pathlib import Path

import numpy as np
import pytest

import dimo
from dimo.presets import load_preset
from dimo.presets.discovery import find_scene, scene_names
from dimo.settings import Choice, Number, Toggle, Whole
from dimo.system.storage import shipped
from tests.scenes.soundness import WITH_ARRAYS, is_finite

PRESETS = sorted(path.stem for path in shipped("presets").glob("*.toml"))
SIZE = (96, 54)
COUNT = 3000


def small_show(preset, **options):
    counts = preset.counts
    wanted = COUNT // 3 if preset.scene == "gravity" else COUNT  # where each pulls on every other
    count = counts and min(max(wanted, counts.least), preset.count or counts.most)
    return dimo.Show(preset, SIZE, count, **options)


def waving(frame):
    return [dimo.Player(-0.5 + 0.08 * frame, 0.1 - 0.03 * frame), dimo.Player(0.4, 0.3)]


def played(preset, players):
    with small_show(preset, seed=5, settings={"look.glow": 0, "air.detail": 0.5}) as show:
        for frame in range(8):
            show.advance(0.05, players(frame))
        assert is_finite(show)
        return show.image()


@pytest.fixture
def gl_objects(gpu, monkeypatch):
    """Every GL object made from here on."""
    made = []
    for name in (
        "buffer",
        "texture",
        "texture3d",
        "framebuffer",
        "compute_shader",
        "program",
        "vertex_array",
    ):

        def noting(*arguments, make=getattr(gpu.ctx, name), **options):  # noqa: B008
            made.append(make(*arguments, **options))
            return made[-1]

        monkeypatch.setattr(gpu.ctx, name, noting)
    return made


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_draws_answers_repeats_and_frees(name, gl_objects):
    preset = load_preset(name)
    picture = played(preset, waving)
    assert preset.description
    assert picture.max() > 60 and picture.std() > 2
    assert (picture != played(preset, lambda _: [])).any()
    np.testing.assert_array_equal(picture, played(preset, waving))
    assert gl_objects and not [made for made in gl_objects if type(made.mglo).__name__ != "InvalidObject"]


@pytest.mark.parametrize(
    ("name", "ticks", "count"),
    [
        ("ribbons", 4, 100),
        ("classic", 4, 90_001),
        ("leaders", 0, 90_001),
        ("feast", 4, 100),
        ("lattice", 0, 100),
    ],
)
def test_a_card_and_a_cpu_draw_alike(name, ticks, count, monkeypatch):
    def picture(is_software):
        monkeypatch.setattr("dimo.gpu.device.strength", lambda _: int(not is_software))
        with dimo.Show(name, (320, 180), count) as show:
            for frame in range(ticks):
                show.step(waving(frame))
            return show.image().astype(int)

    assert np.abs(picture(True) - picture(False)).mean() < 0.5


def first_of(scene):
    return next(preset for preset in map(load_preset, PRESETS) if preset.scene == scene)


@pytest.mark.parametrize("scene", scene_names())
def test_a_scene_follows_changes_of_count_size_and_rate(scene, gpu):
    with small_show(first_of(scene), ctx=gpu.ctx) as show:
        for frame, (share, size, rate) in enumerate(
            [(0.6, (40, 90), 144), (2, (150, 30), 30), (1, (1, 1), 60)]
        ):
            if show.count:
                show.count = max(int(show.count * share), find_scene(scene).counts.least)
            show.resize(size)
            show.advance(1 / rate, waving(frame))
            assert show.image().shape == (size[1], size[0], 3)
        assert is_finite(show)


@pytest.mark.parametrize("scene", WITH_ARRAYS)
def test_the_arrays_have_a_row_for_each_of_the_count_at_once(scene):
    with small_show(first_of(scene)) as show:
        for show.count in (COUNT // 2, COUNT + 100):
            positions = show.scene.positions
            assert len(positions) == show.count
            show.count += 10
            show.scene.positions = wanted = np.resize(positions, (show.count, positions.shape[1]))
            np.testing.assert_array_equal(show.scene.positions, wanted)


@pytest.mark.parametrize("scene", scene_names())
def test_only_settings_and_the_library_are_shared_and_measures_are_numbers(scene):
    library = set(
        re.findall(r"\w+", "".join(path.read_text() for path in shipped("shaders").glob("lib/*.glsl")))
    )
    with dimo.Show("words", SIZE, COUNT) as show:
        show.step()
        show.load(first_of(scene))
        show.step(waving(0))
        show.image()
        preset = show.preset
        settings = {s.uniform: s.for_shader(preset.values[name]) for name, s in preset.settings.items()}
        assert show.gpu.shared.keys() - library <= settings.keys()
        assert {name: show.gpu.shared[name] for name in settings} == settings
        assert np.isfinite(list(show.measures.values())).all()


def test_no_scene_touches_what_is_shared():
    sources = list((Path(dimo.__file__).parent / "scenes").rglob("*.py"))
    assert sources and not [path for path in sources if re.search(r"\.shared\b", path.read_text("utf-8"))]


def wild_value(setting, luck):
    if isinstance(setting, Number):
        value = luck.choice([*setting.limits, luck.uniform(*setting.limits)])
        return round(value) if isinstance(setting, Whole) else value
    return luck.choice(setting.options if isinstance(setting, Choice) else [True, False])


@pytest.mark.parametrize("scene", scene_names())
def test_no_value_within_the_limits_gives_nan_or_lasting_black(scene, gpu):
    preset, luck = first_of(scene), random.Random(scene)
    settings = [
        setting for setting in preset.settings.values() if isinstance(setting, Number | Choice | Toggle)
    ]
    with small_show(preset, ctx=gpu.ctx) as show:
        for _ in range(6):
            changes = {setting.name: wild_value(setting, luck) for setting in luck.sample(settings, 8)}
            show.load(preset.with_values(changes))
            for frame in range(3):
                show.advance(1 / 30, waving(frame))
            assert is_finite(show), changes
            assert show.image().any(), changes
        show.load(preset.with_values({"look.glow": 0}))
        assert any(show.advance(0.1) or show.image().max() > 60 for _ in range(300))
