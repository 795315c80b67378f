"""The tracker of bodies: `python -m benchmarks.bodies [speed] [delay] [hands] [truth] [light]`.

Real footage is taken from $DIMO_REFERENCE_DATA/footage where that is set. `speed` also times MediaPipe Pose
if $MEDIAPIPE_PYTHON names a Python that has mediapipe 0.10.14. `delay` opens a window.
"""

import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import cv2
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.tracker import FOOTAGE
from dimo.inputs.bodies.tracker import BodyTracker, bodies_on_screen, players_on_screen
from dimo.presets import load_preset
from dimo.ui import wiring
from dimo.venue import Calibration, Venue
from tests.inputs import labelled
from tests.inputs.lobby import (
    Lobby,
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
from tests.inputs.streams import write_clip

POSE = """
import sys, time, cv2, mediapipe
for path in sys.argv[1:]:
    with mediapipe.solutions.pose.Pose() as pose:
        video, costs = cv2.VideoCapture(path), []
        while (picture := video.read()[1]) is not None:
            start = time.process_time()
            pose.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
            costs.append(time.process_time() - start)
    print(*costs[1:])  # its first frame loads the model
"""
CAMERAS = [(fps, brightness) for fps in (15, 30, 60) for brightness in (0.3, 1.0)]


def pictures_of(path):
    video = cv2.VideoCapture(str(path))
    while (picture := video.read()[1]) is not None:
        yield picture


def costs_of(pictures):
    tracker, calibration, costs = BodyTracker(), Calibration(), []
    for index, picture in enumerate(pictures):
        start = time.thread_time()
        scan = tracker.see(picture, index / 30, calibration)
        players_on_screen(scan, calibration, 16 / 9)
        bodies_on_screen(scan, calibration, 16 / 9)
        costs.append(time.thread_time() - start)
    return costs


def speed():
    print("One core, from picture to players, silhouette and flow on the wall: mean CPU ms a frame")
    lobby = Lobby(six_walkers(0), height=720)
    print(f"  six walkers, 1280x720  {1000 * mean(costs_of(lobby.frame(n / 30) for n in range(150))):.2f}")
    if not (paths := sorted(FOOTAGE.glob("hands/*.mkv"))[::3]):
        return
    ours = mean(cost for path in paths for cost in costs_of(pictures_of(path))[1:])
    print(f"  signing, 640x480       {1000 * ours:.2f}")
    if python := os.environ.get("MEDIAPIPE_PYTHON"):
        theirs = mean(map(float, subprocess.check_output([python, "-c", POSE, *paths]).split()))
        print(f"  MediaPipe Pose on those {1000 * theirs:.2f}, ratio {ours / theirs:.2f}")


def delay(seconds=6):
    print("In the real window, with a 640x360 camera at 29 fps: ms, median and 95th percentile")
    lobby = Lobby(six_wavers(0), height=360)
    with TemporaryDirectory() as folder:
        # At 30, every frame would meet the same moment of the display's cycle.
        clip = write_clip(Path(folder, "waves.avi"), [lobby.frame(n / 30) for n in range(60)], fps=29)
        for follow in (None, "batons", "bodies", "auto"):
            with wiring.open_app(load_preset("classic"), (160, 90), count="1k", greets=False) as app:
                app.run(2)
                print(f"  {follow or 'no camera':10}", *_timings(app, str(clip), follow, seconds), sep="  ")


def _timings(app, clip, follow, seconds):
    arrivals, times = [], defaultdict(list)
    if follow:
        wiring.add_camera(app, clip, Venue(follow=follow))
        poll = (camera := app.inputs.sources[-1]).poll

        see = camera._analysis.see

        def seeing(picture, arrival, *rest):
            frame = see(picture, arrival, *rest)
            times["arrival to tracked"].append(time.perf_counter() - arrival)
            return frame

        def noting(now, aspect):
            start = time.thread_time()
            if reports := poll(now, aspect):
                times["CPU to take a frame"].append(time.thread_time() - start)
            arrivals.extend(report.time for report in reports)
            return reports

        camera.poll, camera._analysis.see = noting, seeing
    app.run(1)
    times.clear()
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        arrivals.clear()
        app.frame()  # which ends once the picture has been swapped in
        times["arrival to picture"] += [time.perf_counter() - arrival for arrival in arrivals]
        times["between pictures"].append(app.frame_seconds)
        times["drawing"].append(app.work_seconds)
    for name, each in times.items():
        if each:
            yield "{} {:.2f}, {:.2f}".format(name, *1000 * np.percentile(each, (50, 95)))
    yield f"({len(times['arrival to picture']) / seconds:.0f} camera frames used a second)"


def hands():
    names = sorted(path.name for path in FOOTAGE.glob("hands/*.mkv"))
    tallies = [labelled.score_hands(FOOTAGE / "hands", name) for name in names]
    for title, some in (("tuned on", tallies[::2]), ("held out", tallies[1::2]), ("all", tallies)):
        if total := sum(some, Counter()):
            found, stray = total["found"] / total["moving"], total["stray"] / total["players"]
            print(f"Signing, {title}: {found:.1%} of {total['moving']} moving hands found, {stray:.1%} stray")


def truth():
    print("Generated video at 15, 30 and 60 fps, dim and bright: six clips of six people")
    for people in (six_walkers, six_wavers, six_from_above):
        total, changes, overlaps = Counter(), [], []
        for seed, (fps, brightness) in enumerate(CAMERAS, 10):
            lobby = Lobby(people(seed), fps, brightness, seed=seed)
            scans = watch(lobby, 7)
            total += (tally := score(lobby, scans))
            changes.append(tally["id changes"])
            overlaps.append(overlap(lobby, scans[3 * fps]))
        print(
            f"  {people.__name__:15} {total['found'] / total['clear']:.1%} found, "
            f"{total['extra'] / total['players']:.1%} extra, id changes {changes}, "
            f"silhouette's overlap {mean(overlaps):.2f}"
        )


def light():
    print("An empty room, with the same cameras: frames with a player")
    everything = (sweeping_glow, exposure_steps, mains_flicker)
    rooms = {
        "flicker": {"lights": (mains_flicker,)},
        "glow, exposure, noise": {"lights": everything[:2], "noise": 8},
    }
    rooms["all of those"] = {"lights": everything, "noise": 8}
    rooms["a knocked camera"] = {"shift": lambda time: (0.03 + 0.02j) * 0.1 ** abs(time - 2) * (time * 9 % 2)}
    for name, room in rooms.items():
        lobbies = [Lobby([], *camera, seed=seed, **room) for seed, camera in enumerate(CAMERAS, 10)]
        print(f"  {name:24} {mean(bool(each.players) for lobby in lobbies for each in watch(lobby, 4)):.1%}")


if __name__ == "__main__":
    for part in (speed, delay, hands, truth, light):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
