"""What the supervisor and the drawing process tell each other, as lines of JSON down a pipe."""

from dataclasses import dataclass, field
from typing import Any, Literal

State = Literal["starting", "changing", "showing", "unlocked", "closed"]
FAILED = 70  # the drawing process's exit status after a fault. On Windows a kill often gives 1


@dataclass
class Orders:
    """The first line of the drawing process's input. Later ones are commands, and its closing is the end."""

    target: str | None = None
    changes: dict[str, str] = field(default_factory=dict)
    count: str = "auto"
    seed: int = 0
    camera: str | None = None
    monitor: str | None = None
    osc: str | None = None
    inputs: list[str] = field(default_factory=list)  # as --input takes them
    is_strict: bool = True  # someone is watching the start, so a mistake in the command ends it
    resume: str | None = None  # the playlist's entry to begin with
    # The entries that keep failing: True if by their own fault.
    skip: dict[str, bool] = field(default_factory=dict)
    is_at_terminal: bool = False  # a person typed the command, and can mend the file that it names
    camera_from: str | None = None  # a file that holds the camera's URL
    follow: str | None = None
    ghosts: int | None = None
    listen: str | None = None
    midi: str | None = None
    sound: bool | None = None  # None leaves it to the venue
    speaker: str | None = None
    osc_out: str | None = None
    remote: str | None = None  # [HOST:]PORT
    wishes: dict[str, Any] | None = None  # the staff's, if they have a remote


@dataclass
class Beat:
    """Sent twice a second from the drawing loop itself, so that a hang stops it."""

    state: State = "starting"
    pid: int | None = None
    entry: str | None = None
    preset: str | None = None
    fps: float = 0.0
    count: int = 0
    scale: float = 1.0
    players: int = 0  # visitors, not ghosts
    ghosts: int = 0
    camera: str | None = None
    playlist: str | None = None  # the file in use
    opens: str | None = None  # while closed, the local time in ISO 8601
    faults: list[str] = field(default_factory=list)
    calmed_times: int = 0  # by the flash guard
    calmed_seconds: float = 0.0
    following: str | None = None  # batons or bodies, while the camera works
    listen: str | None = None  # its name, or what is wrong with it
    midi: str | None = None
    speaker: str | None = None
    is_speaker_faulty: bool = False
