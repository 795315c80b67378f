"""TUIO 1.1 cursors (the /tuio/2Dcur profile) as sightings: touch walls, lidars and other trackers."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from dimo.inputs.udp import OscListener, Packet
from dimo.players import MAX_PLAYERS, Report, Sighting

PROFILE = "/tuio/2Dcur"
MAX_SENDERS = 8
SILENCE_SECONDS = 5.0  # trackers repeat `alive` about once a second, even when nothing moves
REPEAT_SECONDS = 0.1  # they send no `set` for a cursor at rest, so its place is reported again
LATE_FRAMES = 100  # a frame number further back than this is a restart, not a late packet
LATE_SECONDS = 0.5


@dataclass(slots=True)
class _Sender:
    heard: float
    frame: int = 0
    cursors: dict[int, tuple[float, float]] = field(default_factory=dict)


@dataclass(slots=True)
class _Bundle:
    source: str = ""
    frame: int = -1  # -1 marks a repeat of the present state, which is never late
    alive: set[int] | None = None
    places: dict[int, tuple[float, float]] = field(default_factory=dict)


def _read(commands: list[list[Any]]) -> _Bundle | None:
    """None if any command is malformed."""
    bundle = _Bundle()
    for command in commands:
        match command:
            case ["source", str(name)]:
                bundle.source = name[:100]
            case ["alive", *ids] if all(type(each) is int for each in ids):
                bundle.alive = set(ids)
            case ["set", int(cursor), float(x) | int(x), float(y) | int(y), *_] if abs(x) + abs(y) < 10:
                bundle.places[cursor] = (min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0))
            case ["fseq", int(frame)]:
                bundle.frame = frame
            case _:
                return None
    return bundle


class Tuio:
    def __init__(self, address: str) -> None:
        self.listener = OscListener(address, "--tuio")
        self._senders: dict[tuple[str, str], _Sender] = {}
        self._reported = -inf

    def poll(self, now: float, aspect: float) -> list[Report]:
        self._senders = {name: s for name, s in self._senders.items() if now - s.heard < SILENCE_SECONDS}
        changes = [self._take(packet, now) for packet in self.listener.packets()]
        if not any(changes) and now - self._reported < REPEAT_SECONDS:
            return []
        self._reported = now
        sightings = (
            Sighting((2 * x - 1) * aspect, 1 - 2 * y, key=(name, cursor))
            for name, sender in self._senders.items()
            for cursor, (x, y) in sender.cursors.items()
        )
        return [Report(now, tuple(sightings))]

    def close(self) -> None:
        self.listener.close()

    def _take(self, packet: Packet, now: float) -> bool:
        """Whether the packet changed any cursor."""
        commands = [message.values for message in packet.messages if message.address == PROFILE]
        if not commands or not (bundle := _read(commands)):
            return False
        name = (packet.sender, bundle.source)
        sender = self._senders.get(name) or _Sender(now)
        late = 0 < bundle.frame < sender.frame <= bundle.frame + LATE_FRAMES
        if (late and now - sender.heard < LATE_SECONDS) or not self._admit(name, sender):
            return False
        cursors = [
            (cursor, place)
            for cursor, place in (sender.cursors | bundle.places).items()
            if bundle.alive is None or cursor in bundle.alive
        ]
        before, sender.cursors = sender.cursors, dict(cursors[:MAX_PLAYERS])
        sender.heard = now
        if bundle.frame > 0:
            sender.frame = bundle.frame
        return sender.cursors != before

    def _admit(self, name: tuple[str, str], sender: _Sender) -> bool:
        if name not in self._senders and len(self._senders) >= MAX_SENDERS:
            self._senders = {name: other for name, other in self._senders.items() if other.cursors}
            if len(self._senders) >= MAX_SENDERS:
                return False
        self._senders[name] = sender
        return True
