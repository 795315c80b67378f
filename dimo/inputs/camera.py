"""A live camera as a source. Whatever the camera does, `poll` and `close` return promptly."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from dimo.errors import DimoError
from dimo.inputs.addresses import public_name
from dimo.inputs.analysers import Analysis, Frame
from dimo.inputs.capture import Capture
from dimo.inputs.feeds import FileFeed, find_webcam, is_file, is_stream, open_feed
from dimo.inputs.tracking.batons import Scan
from dimo.players import Report
from dimo.venue import Venue

FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 5.0
SOUND_SECONDS = 10.0  # a connection that lasted this long starts the back-off afresh
REFUSAL_SECONDS = 0.5  # how long a required camera is given to refuse, before the show starts without it
CLOSE_SECONDS = 1.0
MAX_HUNG = 8  # threads left inside a driver; no more are started until one comes back

log = logging.getLogger(__name__)


class Camera:
    """`source` is a camera's number or name, a file or a URL. None means the venue's, or else the first.

    A `required` source that is not there raises DimoError. Otherwise it is looked for until it is.
    """

    def __init__(self, source: str | None, venue: Venue, *, required: bool = True) -> None:
        self.source = (source or "").strip() or venue.camera
        self.calibration = venue.calibration  # may be replaced at any time
        self.follow = venue.follow or "batons"  # and so may this
        self.any_colour = False  # whether to look for lights of unknown colours too, as when teaching
        self.scan: Scan | None = None  # the newest, while the camera works
        self.fault: str | None = None
        if required and self.source and is_file(self.source):
            FileFeed(self.source).close()
        elif required and not is_stream(self.source or ""):
            find_webcam(self.source)
        self._frames: deque[Frame] = deque(maxlen=8)
        self._arrivals: deque[float] = deque(maxlen=30)
        self._news, self._closed, self._arrived = threading.Event(), threading.Event(), threading.Event()
        self._known_as: str | None = None
        self._captures = [self._connect()]
        self._thread = threading.Thread(target=self._run, name="dimo-tracker", daemon=True)
        self._required = required
        self._thread.start()
        if required and self._arrived.wait(REFUSAL_SECONDS) and self.fault:
            self.close()
            raise DimoError(self.fault)
        self._required = False

    @property
    def name(self) -> str:
        feed = self._captures[-1].feed
        return feed.name if feed else public_name(self.source or "the first camera")

    @property
    def exposure(self) -> str:
        feed = self._captures[-1].feed
        return feed.exposure if feed else "unknown"

    @property
    def following(self) -> str:
        return self._analysis.following

    @property
    def fps(self) -> float:
        """As measured: what a camera says of itself is unreliable."""
        arrivals = self._arrivals.copy()
        return (len(arrivals) - 1) / max(arrivals[-1] - arrivals[0], 1e-3) if arrivals else 0.0

    @property
    def status(self) -> str:
        if scan := self.scan:
            return f"{self.name}, {scan.size[0]}x{scan.size[1]} at {self.fps:.0f} fps"
        return f"reconnecting: {self.fault}" if self.fault else f"opening {self.name}"

    def poll(self, now: float, aspect: float) -> list[Report]:
        return [frame.report(self.calibration, aspect) for frame in self.frames()]

    def frames(self, wait: float = 0.0) -> list[Frame]:
        """What was seen since the last call, oldest first."""
        if wait and self._arrived.wait(wait):
            self._arrived.clear()
        return [self._frames.popleft() for _ in range(len(self._frames))]

    def live_frames(self, seconds: float, is_stopped: Callable[[], bool]) -> Iterator[Frame]:
        """Frames as they come. A fault before the first is an error; later the camera is waited for."""
        while not self.scan and not is_stopped():
            if self.fault:
                raise DimoError(self.fault)
            time.sleep(0.02)
        end = time.perf_counter() + seconds
        while time.perf_counter() < end and not is_stopped():
            yield from self.frames(wait=0.1)

    def close(self) -> None:
        self._closed.set()
        self._news.set()
        deadline = time.perf_counter() + CLOSE_SECONDS
        self._thread.join(CLOSE_SECONDS)
        self._captures[-1].thread.join(max(deadline - time.perf_counter(), 0))  # it restores the exposure

    def _run(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while True:
            capture, began = self._captures[-1], time.perf_counter()
            try:
                fault = self._watch(capture)
            except Exception as error:  # a picture that cannot be read must not end the tracking
                fault = f"The camera's picture cannot be used ({str(error).strip()})."
            capture.stop()
            if fault and fault != self.fault and not self._required:
                log.warning("%s Trying again.", fault)
            self.scan, self.fault = None, fault or self.fault
            self._arrivals.clear()
            self._arrived.set()
            if capture.newest and time.perf_counter() - began > SOUND_SECONDS:
                pause = FIRST_RETRY_SECONDS
            while not self._closed.wait(pause):
                hung = [each for each in self._captures if each.thread.is_alive()]
                if len(hung) < MAX_HUNG:
                    self._captures = [*hung, self._connect()]
                    break
            else:
                return
            pause = min(2 * pause, LAST_RETRY_SECONDS)

    def _watch(self, capture: Capture) -> str | None:
        """Analyses the newest picture until the connection fails, and says why it did."""
        analysis, seen = self._analysis, None
        while not self._closed.is_set():
            self._news.wait(0.1)
            self._news.clear()
            analysis.follow = self.follow
            capture.exposure_ms = analysis.exposure_ms(self.calibration)
            if fault := capture.fault:
                return fault
            if capture.feed and (newest := capture.newest) and newest is not seen:
                arrival, picture = seen = newest
                frame = analysis.see(picture, arrival, self.calibration, capture.feed.still, self.any_colour)
                self.scan = frame.scan
                self._frames.append(frame)
                self._arrivals.append(arrival)
                if self.fault:
                    log.info("The camera is back: %s", self.name)
                self.fault, self._known_as = None, capture.feed.name
                self._arrived.set()
                analysis.tidy()
        return None

    def _connect(self) -> Capture:
        opener = partial(open_feed, self.source, self._known_as)
        self._analysis = Analysis(self.follow)
        return Capture(opener, self._analysis.exposure_ms(self.calibration), self._news)
