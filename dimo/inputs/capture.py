"""One connection to a camera, read on a thread of its own so that it can be given up when it hangs."""

import logging
import threading
import time
from collections.abc import Callable

import numpy as np

from dimo.errors import DimoError
from dimo.inputs.feeds import Feed, FileFeed

THREAD_NAME = "dimo-capture"
OPEN_SECONDS = 20.0  # some drivers take twelve
STALL_SECONDS = 3.0  # with no new picture for this long, the connection is given up
BLACK_SECONDS = 60.0  # in a dark room a sound camera can send the same black picture again and again
BLACK = 32

log = logging.getLogger(__name__)


class Capture:
    """Keeps only the newest picture, and wakes `news` for each one and when the connection ends."""

    def __init__(self, opener: Callable[[], Feed], exposure_ms: float, news: threading.Event) -> None:
        self.exposure_ms = exposure_ms
        self.feed: Feed | None = None
        self.newest: tuple[float, np.ndarray] | None = None  # and when it arrived
        self._fault: str | None = None
        self._deadline = time.perf_counter() + OPEN_SECONDS
        self._news = news
        self._stop = threading.Event()
        self.thread = threading.Thread(target=self._run, args=(opener,), name=THREAD_NAME, daemon=True)
        self.thread.start()

    @property
    def fault(self) -> str | None:
        """Why this connection is of no more use."""
        if not self._fault and time.perf_counter() > self._deadline:
            return f"The camera {'stopped answering' if self.feed else 'is not opening'}. Check its cable."
        return self._fault

    def stop(self) -> None:
        self._stop.set()

    def _run(self, opener: Callable[[], Feed]) -> None:
        try:
            self.feed = opener()
            try:
                self._read(self.feed)
            finally:
                self.feed.close()
        except DimoError as error:
            self._fault = str(error)
        except Exception as error:  # whatever a driver throws, the show goes on
            log.debug("The camera failed", exc_info=True)
            self._fault = f"The camera failed ({str(error).strip()}). Plug it in again."
        self._news.set()

    def _read(self, feed: Feed) -> None:
        exposure_ms = None
        sample = np.zeros(0, np.uint8)
        start = changed = time.perf_counter()
        while not self._stop.is_set():
            if exposure_ms != self.exposure_ms:
                feed.expose(exposure_ms := self.exposure_ms)
            picture = feed.read()
            now = time.perf_counter()
            if picture is None:
                if now - changed > STALL_SECONDS:
                    raise DimoError(f"{feed.name} sends no pictures. Check its cable.")
                self._stop.wait(0.05)
                continue
            if isinstance(feed, FileFeed):
                start = max(start, now - feed.time - 0.25)  # after a hold-up, go on from here without racing
                self._deadline = start + feed.time + STALL_SECONDS
                self._stop.wait(start + feed.time - now)
                now = time.perf_counter()
            self._deadline = now + STALL_SECONDS
            previous, sample = sample, picture[::4].copy() if feed.live else sample
            if feed.live and np.array_equal(previous, sample):
                black = sample.max() < BLACK
                if now - changed > (BLACK_SECONDS if black else STALL_SECONDS):
                    raise DimoError(
                        f"The picture from {feed.name} is {'black' if black else 'frozen'}. Check it."
                    )
                self._stop.wait(0.005)
                if not black:
                    continue
            else:
                changed = now
            self.newest = (now, picture)
            self._news.set()
