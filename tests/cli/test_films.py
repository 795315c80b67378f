"""Warm-ups, loops, ghosts, and each kind of file that `dimo render` and `dimo play` write."""

import wave
from contextlib import suppress
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from dimo import DimoError, Player, Show, save_picture
from dimo.cli import app
from dimo.flashes import check_flashes
from dimo.inputs.ghosts import Ghosts
from dimo.outputs.film import FilmOutput
from dimo.outputs.numbered import check_numbering, frame_path
from dimo.outputs.recorder import Recorder
from dimo.outputs.seam import Seam
from dimo.outputs.sound import RATE
from dimo.outputs.take import Take
from dimo.outputs.video import Film
from dimo.presets import load_preset
from dimo.show.counts import usual_count
from tests.inputs.streams import swinging, write_clip

TINY = "--size 64x36 --count 2000 --fps 20"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dimo(line):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def pictures(name):
    if Path(name).is_dir():
        return np.array([cv2.imread(str(path))[..., ::-1] for path in sorted(Path(name).iterdir())])
    with av.open(name) as film:
        return np.array([frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)])


def sound(name):
    with av.open(name) as film:
        return np.concatenate([block.to_ndarray()[0, ::2] for block in film.decode(audio=0)]) / 2**31


def steps(frames):
    """The first is the seam."""
    return np.abs(frames.astype(int) - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))


def write_tone(seconds):
    tone = 0.5 * np.sin(2 * np.pi * 220.25 * np.arange(round(seconds * RATE)) / RATE)
    with wave.open("tone.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((tone * 2**15).astype("<i2").tobytes())
    return tone


def test_a_warm_up_is_the_start_of_the_run_left_out():
    dimo(f"render {TINY} --fps 10 --warmup 0 --seconds 5.2 --no-flash-guard --out whole/%03d.png")
    dimo(f"render {TINY} --fps 10 --seconds 0.2 --no-flash-guard --out end/%d.png")
    np.testing.assert_array_equal(pictures("end"), pictures("whole")[50:])


def test_footage_and_music_start_with_the_first_frame():
    write_clip("clip.avi", swinging(20))
    tone = write_tone(0.5)
    line = f"render {TINY} --set look.exposure=-5 --count 1 --ghosts 0 --camera clip.avi --follow batons"
    for warmup in (0, 0.35):
        dimo(f"{line} --listen tone.wav --seconds 0.5 --warmup {warmup} --out {warmup}.mov")
    cold, warm = (pictures(f"{warmup}.mov")[5:, ..., 1].reshape(5, -1).argmax(1) for warmup in (0, 0.35))
    assert cold.tolist() == warm.tolist() and len(set(cold)) > 2
    np.testing.assert_allclose(sound("0.35.mov"), tone, atol=1e-4)


@pytest.mark.parametrize(("preset", "out"), [("ribbons", "a/%02d.png"), ("life", "a.mp4")])
def test_a_loops_seam_is_a_step_like_the_others(preset, out):
    dimo(f"render {preset} {TINY} --warmup 2 --seconds 2 --loop --out {out}")
    frames = pictures(out.split("/")[0])
    seam, *others = steps(frames)
    assert len(frames) == 40 and seam <= max(others) and seam < 1.3 * np.median(others)


@pytest.mark.parametrize("bits", [8, 16])
def test_a_dissolve_keeps_the_light_and_ends_exactly_on_the_lead_in(gpu, tmp_path, bits):
    kind, white = f"uint{bits}", 2**bits - 1
    stripes = np.zeros((32, 64, 4), kind)
    stripes[::2] = white - 55
    even, odd = (gpu.texture((64, 32), dtype={8: "f1", 16: "nu2"}[bits]) for _ in range(2))
    even.write(stripes), odd.write(stripes[::-1].copy())
    seam = Seam(gpu, (64, 32), bits, 8, tmp_path)
    for _ in range(8):
        seam.keep(odd)
    frames = np.array([np.frombuffer(seam.join(even).read(), kind).reshape(32, 64, 4) for _ in range(8)])
    seam.close()
    light = (frames[..., 0] / (white - 55)) ** 2.2
    np.testing.assert_allclose(light.mean(axis=(1, 2)), 0.5, atol=0.01)
    assert (abs(light - 0.5) < 0.25).mean(axis=(1, 2)).max() < 0.45  # the share that is a double exposure
    assert abs(frames[-1, ..., :3].astype(int) - stripes[::-1, :, :3]).max() <= (bits == 16)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_loop_of_a_strobe_is_as_safe_as_the_guard_makes_it(is_guarded):
    take = Take(Path("a/%02d.png"), (48, 36), 45, 30, warmup=1, is_loop=True)
    with Show("foam", take.size, flash_guard=is_guarded) as show, Recorder(show, take) as recorder:
        for frame in range(take.early_frames + take.frames):
            show.set({"look.exposure": 5 if frame % 6 < 3 else -5})
            show.advance(1 / 30)
            recorder.present(show)
    assert check_flashes([*pictures("a")] * 2, 30).passes == is_guarded


@pytest.mark.parametrize("source", ["--listen tone.wav", "--sound --set sound.ghosts=1"])
def test_a_loops_sound_has_no_click_or_gap(source):
    write_tone(2)
    dimo(f"render {TINY} --warmup 0 --seconds 1 --loop {source} --out a.mov")
    samples = sound("a.mov")
    assert len(samples) == RATE and abs(samples[0] - samples[-1]) <= abs(np.diff(samples)).max()
    assert 0.5 < samples[-2400:].std() / samples[:2400].std() < 2


def test_a_stored_run_loops_too():
    dimo("simulate kepler --steps 40 --out run.otj")
    dimo("play run.otj --size 64x36 --fps 20 --seconds 1 --loop --out a/%02d.png")
    seam, *others = steps(pictures("a"))
    assert len(others) == 19 and seam <= max(others)


@pytest.mark.parametrize("period", [1, 7.5, 100])
def test_ghosts_paths_close_in_a_loop_and_stay_apart_on_the_screen(period):
    ghosts = Ghosts(16)
    ghosts.period = period
    first, later, again = (
        np.array([complex(each.x, each.y) for each in ghosts.poll(now, 1)[0].sightings])
        for now in (0.2, 0.2 + period / 3, 0.2 + period)
    )
    np.testing.assert_allclose(first, again, atol=1e-9)
    assert len(set(first.round(2))) == 16 and abs(first - later).mean() > 0.01 and abs(first).max() < 1


@pytest.mark.parametrize(("preset", "asked", "seen"), [("ribbons", 0, 0), ("ribbons", 7, 7), ("feast", 1, 1)])
def test_as_many_ghosts_play_as_are_asked_for(preset, asked, seen, monkeypatch):
    def count(show, *_):
        counts.append(len(show.scene.game.ghosts if preset == "feast" else show.players))

    counts = []
    monkeypatch.setattr("dimo.outputs.still.save_picture", count)
    dimo(f"render {preset} {TINY} --warmup 0 --seconds 0.2 --ghosts {asked} --out a.png")
    assert counts == [seen] and f"--ghosts={asked}" in dimo(f"autostart fire --ghosts {asked} --print")


@pytest.mark.parametrize(("name", "bits", "slack"), [("a.mp4", 8, 2), ("a.mov", 10, 2)])
def test_a_film_holds_bt709s_own_numbers_and_says_so(gpu, name, bits, slack):
    bars = {(1, 0, 0): (62.6, 102.3, 240), (0, 0, 1): (31.8, 240, 117.7), (1, 1, 1): (235, 128, 128)}
    bars |= {(0.5 + step / 876,) * 3: (125.5 + step / 4, 128, 128) for step in range(5)}
    with Film(Path(name), (50, 22), 30) as film:
        output = FilmOutput(gpu, (50, 22), film)
        for colour in bars:
            output.add(gpu.texture((50, 22), 3, "f4", np.full((22, 50, 3), colour, np.float32)))
        output.flush()
    with av.open(name) as file:
        frames = list(file.decode(video=0))
    assert frames[0].format.components[0].bits == bits
    for frame, wanted in zip(frames, bars.values(), strict=True):
        assert (frame.colorspace, frame.color_primaries, frame.color_trc, frame.color_range) == (1, 1, 1, 1)
        found = [np.frombuffer(plane, "u1" if bits == 8 else "u2")[5] for plane in frame.planes]
        np.testing.assert_allclose(found, np.multiply(wanted, 2 ** (bits - 8)), atol=slack)
    assert b"colrnclc\0\1\0\1\0\1" in Path(name).read_bytes() or bits == 8


def test_a_16_bit_still_is_exact_and_carries_its_preset():
    with Show("ribbons", (97, 55), 5000, settings={"swarm.pull": 7}) as show:
        for _ in range(10):
            show.step([Player(0.3, 0.1)])
        coarse = show.image()
        save_picture(show, "a.png", bits=16)
        fine = np.frombuffer(show.picture().read(), np.uint16).reshape(55, 97, 4)[..., :3]
        for mistake in (("a.tif",), ("b.png", 12), (None,)):
            with pytest.raises(DimoError):
                save_picture(show, *mistake)
    np.testing.assert_array_equal(cv2.imread("a.png", cv2.IMREAD_UNCHANGED)[..., ::-1], fine)
    assert abs(fine / 257 - coarse).max() <= 2 and load_preset("a.png").values["swarm.pull"] == 7
    dimo(f"render a.png {TINY} --warmup 0 --seconds 0.1 --bits 16 --out b.png")
    assert len(np.unique(cv2.imread("b.png", cv2.IMREAD_UNCHANGED))) > 500


def test_the_automatic_count_grows_only_beyond_4k(gpu):
    swarm, gravity = load_preset("ribbons"), load_preset("spiral")
    usual = usual_count(gpu, swarm)
    assert [usual_count(gpu, swarm, None, 3840 * 2160 * n) // usual for n in (0, 1, 9)] == [1, 1, 9]
    assert usual_count(gpu, gravity, None, 10**8) == usual_count(gpu, gravity)


def test_numbered_frames_leave_other_files_alone():
    Path("take-7.PNG").write_text("mine")
    with pytest.raises(DimoError, match=r"take-7\.PNG is there already"):
        dimo(f"render {TINY} --out take-%04d.png")
    dimo(f"render {TINY} --warmup 0 --seconds 0.1 --out 100%-%02d.png")
    assert sorted(path.name for path in Path().glob("*.*")) == ["100%-01.png", "100%-02.png", "take-7.PNG"]
    assert load_preset("100%-02.png").name == "ribbons"


@given(st.text("%d049s.(", max_size=5), st.sampled_from(["%d", "%03d", "%9999999999d"]))
def test_any_pattern_is_refused_or_gives_each_frame_its_own_name(text, number):
    pattern = Path("nowhere", f"{text}{number}.png")
    with suppress(DimoError):
        check_numbering(pattern, 20)
        assert len({frame_path(pattern, frame) for frame in range(20)}) == 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--out a.png --loop", "cannot --loop"),
        ("--out a.mp4 --loop --seconds 0.5", "at least 1 s"),
        ("--out a.mp4 --warmup -1", "--warmup"),
        ("--out a.mp4 --warmup nan", "--warmup"),
        ("--out a.mp4 --ghosts 17", "0 to 16"),
        ("--out a.mp4 --bits 16", "--bits"),
        ("--out a.png --bits 0", "--bits"),
        ("--out a.mov --size 33x18", "even"),
        ("--out a/%04d.png --sound", "--sound"),
        ("--out a/%04d.mp4", "frames/%04d.png"),
        ("--out a/%02d.png", "%03d"),
        ("--out file/a/%04d.png", "not a folder"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_drawn(words, message, monkeypatch):
    Path("file").touch()
    monkeypatch.setattr("dimo.show.Show", None)
    with pytest.raises(DimoError, match=message):
        dimo(f"render {words}")
    assert [path.name for path in Path().iterdir()] == ["file"]
