"""Kills and freezes the drawing process of an exhibit with everything on, and cuts its camera between times.

Run it from the checkout: python -m benchmarks.faults
"""

import argparse
import io
import math
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from PIL import Image, ImageDraw

from benchmarks.exhibit import everything_on
from dimo.exhibit.records import read_status
from tests.desktop import Desktop, wait_for
from tests.monitors import X11Monitors
from tests.sound_server import SoundServer

LIMITS = {signal.SIGKILL: 5, signal.SIGSTOP: 15}  # seconds until the picture is back
is_streaming = threading.Event()


class NetworkCamera(BaseHTTPRequestHandler):
    """A green light that goes round in the dark, as Motion JPEG."""

    def do_GET(self) -> None:
        with suppress(OSError):
            self.send_response(200 if is_streaming.is_set() else 503)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            while is_streaming.is_set():
                picture, jpeg = Image.new("RGB", (320, 240), (8, 8, 8)), io.BytesIO()
                place = 160 + 90 * math.cos(2 * time.time()), 120 + 70 * math.sin(2 * time.time())
                for radius, colour in ((14, (0, 90, 10)), (10, (20, 255, 60)), (5, (230, 255, 230))):
                    ImageDraw.Draw(picture).circle(place, radius, colour)
                picture.save(jpeg, "JPEG")
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {jpeg.tell()}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg.getvalue() + b"\r\n")
                time.sleep(1 / 20)

    def log_message(self, *_: object) -> None:
        pass


def status(name: str) -> object:
    return (read_status() or {}).get(name)


def cut_and_restore_camera() -> None:
    wait_for(lambda: "fps" in str(status("camera")))
    is_streaming.clear()
    wait_for(lambda: "reconnecting" in str(status("camera")))
    is_streaming.set()
    wait_for(lambda: "fps" in str(status("camera")))


def recovery_seconds(desktop: Desktop, fault: signal.Signals) -> float:
    victim, began = status("pid"), time.monotonic()
    os.kill(victim, fault)
    wait_for(lambda: status("pid") not in (None, victim) and desktop.screenshot(True).max() > 40, 120)
    return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=50)
    arguments = parser.parse_args()
    camera = ThreadingHTTPServer(("127.0.0.1", 0), NetworkCamera)
    threading.Thread(target=camera.serve_forever, daemon=True).start()
    is_streaming.set()
    times: dict[signal.Signals, list[float]] = {fault: [] for fault in LIMITS}
    with (
        tempfile.TemporaryDirectory() as home,
        SoundServer(home) as server,
        X11Monitors(2, (240, 160)) as desktop,
    ):
        os.environ.update(server.environment, DIMO_HOME=home)
        server.plug("room")
        url = f"http://127.0.0.1:{camera.server_port}/"
        words = *everything_on(Path(home), 75), "--camera", url, "--follow", "auto", "--count", "10k"
        exhibit = desktop.start(*words, stderr=subprocess.DEVNULL)
        seen = set()
        for number in range(arguments.faults):
            cut_and_restore_camera()
            seen.update(psutil.Process(exhibit.pid).children(recursive=True))
            fault = list(LIMITS)[number % 2]
            times[fault].append(recovery_seconds(desktop, fault))
            print(f"{number + 1:3} {fault.name} {times[fault][-1]:.1f} s, {status('preset')}", flush=True)
        wait_for(lambda: status("players") and status("fps"))
        print(f"Still showing, with a player, after {status('restarts')} restarts.")
        seen.update(psutil.Process(exhibit.pid).children(recursive=True))
        exhibit.terminate()
        exhibit.wait(15)
        _, strays = psutil.wait_procs(seen, timeout=3)  # one that has ended may not be reaped yet
    for fault, seconds in times.items():
        print(f"{fault.name}: back in {statistics.median(seconds):.1f} s, and at worst {max(seconds):.1f} s")
    print(f"Stray processes: {len(strays)}")
    sys.exit(bool(strays) or any(max(times[fault]) > limit for fault, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
