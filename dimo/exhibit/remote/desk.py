"""Where the page and the supervisor meet, each on a thread of its own."""

import logging
import math
import threading
import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from dimo.exhibit.child import Child
from dimo.exhibit.hours import Hours
from dimo.exhibit.messages import Beat
from dimo.exhibit.remote.wishes import Wishes, keep_wishes, kept_wishes, lapse_after

if TYPE_CHECKING:
    from dimo.exhibit.remote.catalogue import Catalogue

LOOKING_SECONDS = 2.0  # after a phone's last request
PICTURE_SECONDS = 0.2  # each is asked for, so that none pile up while the supervisor is held up
ANSWERING_SECONDS = 1.5  # a process that is silent for longer is sent nothing, since its pipe could fill
CLOCK_SLIP_SECONDS = 600.0  # a clock that goes back by more would keep the wishes for too long

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    """The exhibit, as the supervisor last saw it."""

    beat: Beat = field(default_factory=Beat)
    news: dict[str, Any] = field(default_factory=dict)  # from `Staff`
    silent_seconds: float = 0.0
    skipped: list[str] = field(default_factory=list)
    restarts: int = 0


class Desk:
    def __init__(self, catalogue: "Catalogue") -> None:
        self.catalogue, self.sight, self.hours = catalogue, Sight(), Hours()
        self.wishes = kept_wishes()
        self.is_asked_to_restart = False
        self.last_failure = ("", -math.inf)  # of a drawing process, and when
        self.looked_at = -math.inf
        self.listening: tuple[str, int] | None = None
        self.fault: str | None = None  # why it is not
        self._kept = self.wishes.as_json()
        self._sent: object = None
        self._sent_at = -math.inf
        self._lock = threading.RLock()
        self._lapse(time.time())
        if words := self.wishes.in_words():  # whoever starts it might take a dark wall for a fault
            log.warning("What the staff set still applies: %s. Their page undoes it.", ", ".join(words))

    def wish(self, why: str, **changes: Any) -> None:
        with self._lock:
            if (wishes := replace(self.wishes, **changes)) != self.wishes:
                now = time.time()
                self.wishes = replace(wishes, set_at=now, lapses=lapse_after(self.hours, now))
                log.info("Staff, %s: %s.", why, ", ".join(wishes.in_words()) or "all as usual")

    def attend(self, child: Child | None, skipped: list[str], restarts: int) -> None:
        """The supervisor's turn."""
        now = time.monotonic()
        is_watched = now - self.looked_at < LOOKING_SECONDS
        with self._lock:
            self._lapse(time.time())
            if child:
                self._hear(child.news, child.hours)
        if (wishes := self.wishes.as_json()) != self._kept:
            self._kept = wishes
            keep_wishes(Wishes(**wishes))
        wants_picture = is_watched and now - self._sent_at >= PICTURE_SECONDS
        if (
            child
            and child.silent_seconds < ANSWERING_SECONDS
            and (wants_picture or self._sent != (child, wishes))
        ):
            self._sent, self._sent_at = (child, wishes), now
            child.send(["heed_staff", wishes | {"wants_picture": is_watched}])
        if child and not is_watched:
            child.news.pop("picture", None)
        self.catalogue.is_watched = is_watched
        seen = (child.beat, child.news, child.silent_seconds) if child else (Beat(), {}, 0.0)
        self.sight = Sight(*seen, skipped, restarts)

    def note_restart(self, failure: str = "") -> None:
        """With no `failure`, it is the one that staff asked for."""
        self.sight = replace(self.sight, beat=Beat(), news={}, restarts=self.sight.restarts + 1)
        self.last_failure, self.is_asked_to_restart = (failure, time.monotonic()), False

    def status(self) -> dict[str, Any]:
        """For a file that others may read, so without the secret."""
        faults = {"remote_fault": self.fault} if self.fault else {}
        return {"listening": self.listening, "staff": self.wishes.in_words(), **faults}

    def _lapse(self, now: float) -> None:
        wishes = self.wishes
        if not wishes.set_at - CLOCK_SLIP_SECONDS < now < wishes.lapses:
            self.wish("lapsed", **vars(Wishes()))
        elif wishes.calm_until and now >= wishes.calm_until:
            self.wish("the calm hour is over", calm_until=None)

    def _hear(self, news: dict[str, Any], hours: Hours | None) -> None:
        if hours and hours is not self.hours:
            self.hours = hours
            if self.wishes != Wishes():
                self.wishes = replace(self.wishes, lapses=lapse_after(self.hours, self.wishes.set_at))
        if (playlist := news.pop("playlist", None)) is not None:
            self.catalogue.follow(playlist)
        if (is_on := news.pop("is_blacked_out", None)) is not None:
            self.wish("by a key or OSC", is_blacked_out=is_on)
        if (ended := news.pop("ended", None)) and ended == self.wishes.preset:
            self.wish("the playlist has moved on", preset=None, is_held=False)
