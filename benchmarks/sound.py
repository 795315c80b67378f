"""The sound, measured: python -m benchmarks.sound presets|latency|delay|dropouts|unplug|film [ARGUMENT]

presets [FILE.png]  loudness, true peak, clicks and pitch of every preset, and a sheet of their spectrograms
latency             from a move of the mouse in a real window to a real sound server, and its side
delay               from a frame to that server, and what the sound costs the drawing process
dropouts [SECONDS]  an overloaded window, with its panel open and its presets changing
unplug              an exhibit whose speaker, sound server and sound process go away and come back
film [SECONDS]      how far a film's sound is from its picture, at its start and at its end
"""

import ctypes
import json
import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import av
import numpy as np
import psutil
import pyloudnorm
from PIL import Image, ImageDraw
from scipy import signal

import dimo
from benchmarks.players import circling
from dimo.inputs.inputs import Inputs
from dimo.outputs.sound import RATE
from dimo.outputs.sound.track import VoiceTrack
from dimo.presets import listed_presets, load_preset
from tests.desktop import DIMO, Desktop, wait_for
from tests.sound_server import SoundServer

FPS = 20
CLICK = 1e-4  # above 14 kHz, where the piece has nothing: -80 dBFS
ACTS = {"bed": 3, "ghosts": 4, "one": 4, "sixteen": 5}  # seconds


def decibels(amplitude):
    return 20 * math.log10(amplitude + 1e-12)


def clicks(sound):
    """The moments at which the waveform breaks, at most one in each tenth of a second."""
    high = signal.sosfilt(signal.butter(10, 14_000, "high", fs=RATE, output="sos"), sound.sum(axis=1))
    return np.unique((np.flatnonzero(np.abs(high[RATE // 10 :]) > CLICK) * 10 // RATE) + 1) / 10


def worst_cents(sound, values):
    """Of the strongest pitch in each half second, from the nearest note of the scale."""
    from dimo.presets.sound_settings import KEYS, SCALES

    notes = KEYS.index(values["sound.key"]) + np.array(SCALES[values["sound.scale"]])
    errors = []
    for piece in sound.sum(axis=1).reshape(-1, RATE // 2):
        peak = np.abs(np.fft.rfft(piece * np.hanning(len(piece)), 2**20)).argmax() * RATE / 2**20
        errors.append(100 * np.abs((69 + 12 * math.log2(peak / 440) - notes + 6) % 12 - 6).min())
    return max(errors)


def performance(preset):
    preset = load_preset(preset).with_values({"air.detail": 0.5})
    count = preset.counts and max(min(preset.count or 500, 500), preset.counts.least)
    with dimo.Show(preset, (128, 72), count) as show:
        track, ghosts, acts = VoiceTrack(show), Inputs(), {}
        casts = {
            "bed": lambda _: [],
            "ghosts": lambda show: ghosts.players(show.tick / 60, show.canvas.aspect),
            "one": circling(1, 3),
            "sixteen": circling(16, 12),
        }
        for act, seconds in ACTS.items():
            frames = []
            for _ in range(seconds * FPS):
                show.advance(1 / FPS, casts[act](show))
                frames.append(track.read(RATE // FPS))
            acts[act] = np.concatenate(frames)
        return acts, show.preset.values


def spectrogram(sound, name):
    hertz, _, power = signal.spectrogram(sound.mean(axis=1), RATE, "hann", 4096, 2048, scaling="spectrum")
    rows = np.searchsorted(hertz, np.geomspace(16_000, 60, 190))
    level = np.clip((10 * np.log10(power[rows] + 1e-14) + 95) / 75, 0, 1)[..., None]
    picture = Image.fromarray((255 * level ** np.array([1.2, 2.2, 0.8])).astype(np.uint8)).resize((396, 190))
    ImageDraw.Draw(picture).text((4, 2), name)
    return picture


def presets(sheet_path=None):
    meter, names, table = pyloudnorm.Meter(RATE), list(listed_presets()), []
    sheet = Image.new("RGB", (5 * 400, -(-len(names) // 5) * 194), "grey")
    print(f"{'LUFS':14}", *(f"{head:>8}" for head in (*ACTS, "dBTP", "clicks", "cents")))
    for place, name in enumerate(names):
        acts, values = performance(name)
        whole = np.concatenate(list(acts.values()))
        peak = decibels(np.abs(signal.resample_poly(whole, 4, 1)).max())
        loudness = [meter.integrated_loudness(sound[RATE:]) for sound in acts.values()]
        table.append([*loudness, peak, len(clicks(whole)), worst_cents(acts["one"], values)])
        print(f"{name:14}", *(f"{value:8.1f}" for value in table[-1]), flush=True)
        sheet.paste(spectrogram(whole, name), (place % 5 * 400, place // 5 * 194))
    for name, row in (("least", np.min(table, 0)), ("most", np.max(table, 0))):
        print(f"{name:14}", *(f"{value:8.1f}" for value in row))
    print(f"One player is at least {min(row[2] - row[0] for row in table):.1f} dB above the bed")
    if sheet_path:
        sheet.save(sheet_path)


@contextmanager
def gallery():
    """A screen, and a sound server that has the priority that a desktop gives its own."""
    with tempfile.TemporaryDirectory() as folder, SoundServer(folder) as server, Desktop() as desktop:
        os.environ.update(server.environment, DIMO_HOME=folder)
        with suppress(PermissionError):
            os.sched_setscheduler(server.process.pid, os.SCHED_RR, os.sched_param(9))
        yield server, desktop, server.plug("room")


@contextmanager
def mouse(desktop):
    """Moves the pointer with no process to start, so that the moment is known."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(desktop.display.encode()))
    left, top, right, bottom = desktop.window_box()

    def point_at(across, down):
        x, y = int(left + across * (right - left)), int(top + down * (bottom - top))
        x11.XWarpPointer(display, 0, x11.XDefaultRootWindow(display), 0, 0, 0, 0, x, y)
        x11.XFlush(display)

    yield point_at
    x11.XCloseDisplay(display)


def playback_of(program):
    return next(
        each for each in psutil.Process(program.pid).children(True) if "playback" in each.cmdline()[-1]
    )


def latency():
    with gallery() as (server, desktop, _), server.recording("room") as tape:
        quiet = ["--set=sound.ghosts=0", "--set=sound.timbre=marimba", "--set=air.stir=0"]
        desktop.start("demo", "--sound", "--size=160x90", "--count=1000", *quiet)
        wait_for(lambda: tape.samples(-10).any())
        delays, leads = [], []
        with mouse(desktop) as point_at:
            for move in range(-2, 30):
                time.sleep(1.5)
                first, moved_at = len(tape.pieces), time.perf_counter()
                point_at(0.9 if move % 2 else 0.1, 0.3 + move % 5 / 10)
                time.sleep(0.4)
                sound = tape.samples(first)
                if move >= 0:
                    onset = (np.abs(sound).max(axis=1) > 0.025).argmax()
                    delays.append(1000 * (tape.times[first + onset // tape.PIECE] - moved_at))
                    ears = sound[onset : onset + RATE // 5].std(axis=0)
                    leads.append(decibels(ears[move % 2] / ears[1 - move % 2]))
    print(
        "Heard after {:.0f} ms at least, {:.0f} as a median, {:.0f} at most".format(
            *np.percentile(delays, (0, 50, 100))
        )
    )
    print(f"{sum(delay <= 50 for delay in delays)} of {len(delays)} within 50 ms")
    print(f"Its own side is louder by at least {min(leads):.1f} dB")


def delay():
    """The sound's own part of the latency, which does not depend on how fast the machine draws."""
    from dimo.outputs.sound.speaker import Speaker

    quiet = {"sound.events": 0, "automata.rows": 8}
    with gallery() as (server, _, _), server.recording("room") as tape:
        show = dimo.Show("life", (32, 18), settings=quiet)
        speaker, delays, costs = Speaker(show), [], []
        wait_for(lambda: show.step() or speaker.present(show) or tape.samples(-10).any())
        for number in range(30):
            time.sleep(1.2)
            show.step([dimo.Player(0, number % 5 / 5, id=number)])
            first, drawn_at = len(tape.pieces), time.perf_counter()
            speaker.present(show)
            time.sleep(0.3)
            onset = (np.abs(tape.samples(first)).max(axis=1) > 0.02).argmax()
            delays.append(1000 * (tape.times[first + onset // tape.PIECE] - drawn_at))
        for _ in range(300):
            show.step(circling(16, 12)(show))
            show.picture()
            before = time.thread_time()
            speaker.present(show)
            costs.append(time.thread_time() - before)
        speaker.close()
    print("From a frame: {:.0f} ms as a median, {:.0f} at most".format(*np.percentile(delays, (50, 100))))
    print(f"With sixteen players at 60 fps, composing takes {60 * np.mean(costs):.1%} of a core")


def watch(core, stalls):
    """Notes when the machine itself stands still, as a virtual one does. No program can play through that."""
    os.sched_setaffinity(0, {core})
    os.sched_setscheduler(0, os.SCHED_RR, os.sched_param(20))
    now = time.perf_counter()
    while True:
        time.sleep(0.002)
        before, now = now, time.perf_counter()
        if now - before > 0.01:
            stalls.put(now)


def dropouts(seconds="600"):
    watched = multiprocessing.SimpleQueue()
    for core in os.sched_getaffinity(0):
        multiprocessing.Process(target=watch, args=(core, watched), daemon=True).start()
    with gallery() as (server, desktop, _), server.recording("room") as tape:
        program = desktop.start("demo", "--sound", "--size=780x560", "--count=1M")
        wait_for(lambda: tape.samples(-10).any())
        desktop.xdotool("key", "Tab")
        playback, first, start = playback_of(program), len(tape.pieces), time.perf_counter()
        used, changes = sum(playback.cpu_times()[:2]), 0
        with mouse(desktop) as point_at:
            while (now := time.perf_counter() - start) < float(seconds):
                point_at(0.7 + 0.25 * math.cos(3 * now), 0.5 + 0.4 * math.sin(4 * now))
                if now > 12 * (changes + 1):
                    changes += 1
                    desktop.xdotool("key", "bracketright")
                time.sleep(0.05)
        sound, share = tape.samples(first), (sum(playback.cpu_times()[:2]) - used) / now
    gaps = np.count_nonzero(~sound.reshape(-1, 2 * 48).any(axis=1))
    print(f"{len(sound) / RATE:.1f} s taped in {now:.1f} s, {changes} changes, load {os.getloadavg()[0]:.1f}")
    stalls = np.array([0, *(watched.get() for _ in iter(watched.empty, True))])
    # The recording may be read late, so a moment is reckoned back from the promptest of the next pieces.
    steps = np.arange(len(tape.times) - first) * tape.PIECE / RATE
    starts = tape.times[first:] - steps
    moments = [each + starts[steps >= each][:500].min() for each in clicks(sound)]
    own = [round(float(each - start), 1) for each in moments if np.abs(stalls - each).min() > 0.2]
    print(f"{gaps} ms of silence and {len(moments)} clicks. Cores stalled {np.sum(stalls > start)} times")
    print(f"Clicks with no stall within 0.2 s: {own or 'none'}")
    print(f"The sound's process took {share:.1%} of a core")


def unplug():
    def asked(command):
        return json.loads(
            subprocess.run([*DIMO, command, "--json"], env=desktop.env(), capture_output=True).stdout
        )

    def report(what, *, is_faulty):
        wait_for(
            lambda: (
                (s := asked("status"))["is_speaker_faulty"] == is_faulty
                and s["speaker"] not in (None, "off", "opening")
            )
        )
        status = asked("status")
        print(f"{what}, restarts {status['restarts']}: {status['speaker']}")
        if is_faulty:
            print("  doctor:", [row["text"] for row in asked("doctor") if row["topic"] == "speaker"])
        else:
            with server.recording("hall") as tape:
                wait_for(lambda: tape.samples().any())

    with gallery() as (server, desktop, _):
        program = desktop.start("exhibit", "ribbons", "--speaker=hall", "--count=1000")
        report("Missing at the start", is_faulty=True)
        hall = server.plug("hall")
        report("Plugged in", is_faulty=False)
        with server.recording("room") as other:
            server.unplug(hall)
            report("Unplugged", is_faulty=True)
        print(f"  The other speaker {'played' if other.samples().any() else 'stayed silent'}")
        server.plug("hall")
        report("Plugged in again", is_faulty=False)
        server.stop()
        report("Sound server killed", is_faulty=True)
        server.start()
        server.plug("hall")
        report("Sound server back", is_faulty=False)
        playback_of(program).kill()
        time.sleep(1)
        report("Sound process killed", is_faulty=False)


def film(seconds="600"):
    """A player appears in the first second and in the last, at a frame rate that does not divide RATE."""
    from dimo.outputs.recorder import Recorder
    from dimo.outputs.take import Take

    fps, settings = 11.3, {"sound.bed": 0, "sound.events": 0, "automata.rows": 8, "automata.speed": 0}
    moments = (5, round(float(seconds) * fps) - 8)
    with tempfile.TemporaryDirectory() as folder, dimo.Show("life", (32, 18), settings=settings) as show:
        take = Take(path := Path(folder, "film.mp4"), show.size, moments[1] + 8, fps, has_voice=True)
        with Recorder(show, take) as output:
            for frame in range(moments[1] + 8):
                if min(abs(frame - each) for each in moments) < 2:  # between them the picture may stand still
                    show.advance(1 / fps, [dimo.Player(0, 0)] * (frame in moments))
                output.present(show)
            output.finish()
        with av.open(str(path)) as file:
            shown = [frame.time for frame in file.decode(video=0)]
        with av.open(str(path)) as file:
            pieces = [(frame.time, frame.to_ndarray()[0]) for frame in file.decode(audio=0)]
    loud = pieces[0][0] + np.flatnonzero(np.abs(np.concatenate([each for _, each in pieces])) > 0.01) / RATE
    for moment in moments:
        heard = loud[loud > shown[moment] - 1][0]
        print(f"At {shown[moment]:.1f} s the note is {1000 * (heard - shown[moment]):.1f} ms after its frame")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (presets, latency, delay, dropouts, unplug, film)}
    if sys.argv[1:2] not in ([name] for name in measures):
        sys.exit(__doc__)
    measures[sys.argv[1]](*sys.argv[2:])
