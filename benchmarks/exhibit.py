"""The frames that an exhibit drops with everything on: python -m benchmarks.exhibit [--seconds S] [--count N]

It follows six people in generated video, dances to music, plays its sound, serves a phone, and fills
two projectors of a virtual desktop. Frames are counted as they arrive over OSC.
"""

import argparse
import json
import os
import socket
import subprocess
import tempfile
import threading
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import numpy as np
import tomlkit
from scipy.io import wavfile

from benchmarks.projectors import KEYSTONE, REGIONS
from benchmarks.sound import clicks
from dimo.cli.options import parse_size
from dimo.exhibit.playlist import find_target, load_playlist
from dimo.venue import Projector, Venue, save_venue
from tests.desktop import DIMO, wait_for
from tests.inputs import tunes
from tests.inputs.lobby import Lobby, six_wavers
from tests.inputs.streams import write_clip
from tests.monitors import X11Monitors
from tests.sound_server import SoundServer

PERIOD = 1 / 60
SETTLING_SECONDS = 10
# A virtual desktop copies every frame through the CPU, which no real one does.
NO_SWAP = """
import sys
if "dimo.exhibit.drawing" in sys.orig_argv:  # glfw starts another Python as it is imported
    import glfw
    glfw.swap_buffers = lambda _: None
"""


def status():
    return json.loads(subprocess.run([*DIMO, "status", "--json"], capture_output=True).stdout)


def everything_on(home, turn):
    """Writes the room's files, and returns the command's words, but for a camera."""
    wavfile.write(home / "music.wav", tunes.RATE, np.float32(tunes.tune("house", 120, 16)[0]))
    names = [entry.preset for entry in load_playlist(find_target(None)).entries]
    playlist = {"seconds": turn, "wait": 0, "hints": True, "captions": True, "presets": names}
    (home / "all.toml").write_text(tomlkit.dumps(playlist | {"transition": 5}))
    save_venue(Venue(projectors=[Projector(region=each, corners=KEYSTONE, black=0.002) for each in REGIONS]))
    sound = ("--sound", "--listen", home / "music.wav")
    return ["exhibit", home / "all.toml", *sound, "--remote", "0"]


def watch_as_a_phone(address):
    with suppress(OSError):
        while True:
            urllib.request.urlopen(f"{address}/state").read()
            time.sleep(0.25)


def arrivals(frames, seconds):
    """When each frame came, and its preset."""
    times, presets, end = [], [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        packet = frames.recv(65536)
        if b"/dimo/out/preset" in packet:
            times.append(time.perf_counter())
            presets.append(packet.rpartition(b",s\0\0")[2].rstrip(b"\0").decode())
    return np.array(times), presets


def report(times, presets):
    # A frame that comes late without costing the next its turn is not dropped.
    behind = (times - times[0]) / PERIOD - np.arange(len(times))
    lost = np.diff(np.minimum.accumulate(behind[::-1])[::-1])
    for frame in np.flatnonzero(lost > 0.5)[:30]:
        print(f"  {lost[frame]:.1f} at {times[frame] - times[0]:.1f} s, in {presets[frame + 1]}")
    dropped = np.round(lost[lost > 0.5]).sum()
    print(
        f"{dropped:.0f} dropped beside {len(times)} drawn in {times[-1] - times[0]:.1f} s, through", end=" "
    )
    print(*dict.fromkeys(presets))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--turn", type=float, default=75, help="the seconds of each preset")
    parser.add_argument("--count", default="auto")
    parser.add_argument("--size", type=parse_size, default=(1920, 1080), help="of each projector")
    parser.add_argument("--no-swap", action="store_true", help="draw every window, but show none")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        SoundServer(home) as server,
        X11Monitors(2, options.size) as desktop,
        socket.socket(type=socket.SOCK_DGRAM) as frames,
    ):
        os.environ.update(server.environment, DIMO_HOME=home)
        server.plug("room")
        if options.no_swap:
            Path(home, "sitecustomize.py").write_text(NO_SWAP)
            os.environ["PYTHONPATH"] = os.pathsep.join([home, os.environ.get("PYTHONPATH", "")])
        frames.bind(("127.0.0.1", 0))
        frames.settimeout(60)
        lobby = Lobby(six_wavers(0), height=360)
        clip = write_clip(Path(home, "people.avi"), [lobby.frame(frame / 30) for frame in range(300)])
        words = *everything_on(Path(home), options.turn), "--camera", clip, "--follow", "bodies"
        start = time.perf_counter()
        desktop.start(*words, "--count", options.count, "--osc-out", frames.getsockname()[1])
        frames.recv(65536)
        print(f"The first picture came after {time.perf_counter() - start:.1f} s")
        address = wait_for(lambda: status().get("remote"))
        threading.Thread(target=watch_as_a_phone, args=(address,), daemon=True).start()
        arrivals(frames, SETTLING_SECONDS)
        with server.recording("room") as tape:
            report(*arrivals(frames, options.seconds))
        print(f"{len(clicks(tape.samples()))} clicks in its sound")
        now = status()
        print(
            {key: now[key] for key in ("fps", "count", "scale", "players", "following", "restarts", "faults")}
        )


if __name__ == "__main__":
    main()
