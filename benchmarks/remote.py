"""What the staff's page costs the wall, and how soon it acts. It loads only its own exhibit, on loopback.

Run it from the checkout: python -m benchmarks.remote [picture] [jobs] [load]
"""

import argparse
import asyncio
import multiprocessing
import os
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

import numpy as np
import psutil

from dimo import Show
from dimo.exhibit.records import read_status
from dimo.exhibit.remote.catalogue import start_painter
from dimo.exhibit.remote.live_picture import LivePicture
from dimo.system.storage import home, shipped
from tests.desktop import Desktop, wait_for
from tests.exhibit.staff_jobs import jobs, start_exhibit
from tests.phone import PHONE, browser, fetch

SECONDS = 12.0  # of each load, which is longer than a stalled connection is kept
PERIOD = 1 / 60


def picture() -> None:
    """With no display: frames at 60 Hz alone, with live pictures, and beside a thumbnail's painter."""
    with Show("ribbons", (640, 360)) as show, closing(LivePicture(show, lambda _: None)) as live:
        if show.gpu.is_software:
            show.count = 20_000
        else:
            show.resize((3840, 2160))
        print(f"{show.gpu.name}, {show.size[0]}x{show.size[1]}, {show.count:,} particles")

        def frames(name: str, goes_on: Callable[[int], bool], is_watched: bool = False) -> None:
            times: list[float] = []
            while goes_on(len(times)):
                live.is_wanted, start = is_watched and len(times) % 12 == 0, time.perf_counter()
                show.step()
                show.picture()
                live.present(show)
                show.gpu.finish()
                times.append(time.perf_counter() - start)
                time.sleep(max(PERIOD - times[-1], 0))
            mean, slow, worst = 1e3 * np.mean(times), *1e3 * np.percentile(times, (99, 100))
            print(f"{name:12} mean {mean:.2f} ms, 99% {slow:.2f} ms, worst {worst:.2f} ms", flush=True)

        frames("warming up", lambda count: count < 120)
        frames("alone", lambda count: count < 600)
        frames("watched", lambda count: count < 600, is_watched=True)
        painter = start_painter(shipped("presets") / "fire.toml", home() / "fire.jpg")
        frames("painting", lambda count: painter.poll() is None and count < 1200)
        painter.kill()


def time_jobs() -> None:
    with Desktop((240, 160)) as desktop, browser() as chromium:
        page = chromium.new_page(**PHONE)
        page.goto(start_exhibit(desktop, home(), "--count", 3000)[1])
        page.evaluate("for (const kind of ['click', 'change']) addEventListener(kind, () => at = Date.now())")
        for name, do, is_done in jobs(page, desktop):
            do()
            wait_for(is_done)
            seen = time.time()
            print(f"{name:12} {seen - page.evaluate('at') / 1000:.2f} s from the touch", flush=True)


async def client(address: str, request: str, pause: float, answers: Counter) -> None:
    """Sends the request again and again, on a new connection whenever the last is dropped."""
    parts = urlsplit(address)
    while True:
        with suppress(OSError, asyncio.IncompleteReadError):
            reader, writer = await asyncio.open_connection(parts.hostname, parts.port)
            with closing(writer):
                while True:
                    writer.write(request.encode())
                    head = await reader.readuntil(b"\r\n\r\n")
                    answers[int(head[9:12])] += 1
                    await reader.readexactly(int(head.partition(b"Length: ")[2].split(b"\r")[0] or 0))
                    await asyncio.sleep(pause)
        answers["dropped"] += 1


def loads(path: str) -> dict[str, tuple[int, str, float]]:
    """How many clients, what each sends, and its pause."""
    get, post = "GET {}/state HTTP/1.1\r\nHost: x\r\n\r\n", f"POST {path}/command HTTP/1.1\r\nHost: x\r\n"
    return {
        "nobody": (0, "", 0),
        "20 phones": (20, get.format(path), 0.25),
        "300 stalled": (300, post, 0),
        "20 of 10 MB": (20, f"{post}Content-Length: 10000000\r\n\r\n{'x' * 10**7}", 0),
        "150 guessing": (150, get.format("/wrong"), 0),
        "150 flooding": (150, get.format(path), 0),
        "nobody again": (0, "", 0),
    }


def send_load(address: str, name: str) -> None:
    async def run() -> None:
        clients = [asyncio.create_task(client(address, request, pause, answers)) for _ in range(count)]
        await asyncio.sleep(SECONDS / 2)
        start = time.perf_counter()
        status = (await asyncio.to_thread(fetch, f"{address}/presets"))[0]
        waited = time.perf_counter() - start
        await asyncio.sleep(SECONDS / 2)
        print(f"{name:14}{dict(answers)}. A new phone got {status} in {waited:.2f} s", flush=True)
        for each in clients:
            each.cancel()

    os.nice(10)  # real clients would be on other machines
    (count, request, pause), answers = loads(urlsplit(address).path)[name], Counter[object]()
    asyncio.run(run())


def load() -> None:
    """The wall's frames are counted by the players that it sends over OSC."""
    with Desktop((240, 160)) as desktop, socket.socket(type=socket.SOCK_DGRAM) as frames:
        frames.bind(("127.0.0.1", 0))
        words = ("--count", 3000, "--osc-out", frames.getsockname()[1])
        exhibit, address = start_exhibit(desktop, home(), *words)
        supervisor = psutil.Process(exhibit.pid)
        wait_for(lambda: any((home() / "thumbnails").glob("*.jpg")), 600)
        for name in loads(""):
            sender = multiprocessing.get_context("spawn").Process(target=send_load, args=(address, name))
            sender.start()
            times, memory, start = [], 0, time.perf_counter()
            supervisor.cpu_percent()
            while sender.is_alive():
                frames.recv(65536)
                times.append(time.perf_counter())
                memory = max(memory, supervisor.memory_info().rss if len(times) % 30 == 0 else 0)
            gaps = np.diff([each for each in times if each > start + 1])
            late, share = (gaps > 1.9 * PERIOD).sum(), supervisor.cpu_percent()
            print(f"{'':14}Wall: {1 / gaps.mean():.1f} fps, {late} late, worst {1e3 * gaps.max():.0f} ms")
            print(f"{'':14}Supervisor: {memory / 1e6:.0f} MB, {share:.0f}% of a core", flush=True)
        assert read_status()["restarts"] == 0


if __name__ == "__main__":
    parts = {"picture": picture, "jobs": time_jobs, "load": load}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for part in parser.parse_args().parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["DIMO_HOME"] = folder
            parts[part]()
