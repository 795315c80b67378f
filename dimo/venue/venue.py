"""The venue, and its file."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path

import tomlkit

from dimo.errors import DimoError
from dimo.settings import Choice, Number, Parsed, Table, Toggle, declared, lift_strays
from dimo.system.passwords import holds_password, shield
from dimo.system.storage import FORMAT_VERSION, home, parse_toml, read_text, write_atomically
from dimo.venue.calibration import Calibration
from dimo.venue.names import parse_name
from dimo.venue.projectors import WALL_ASPECT, Projector, parse_projectors

FOLLOW = Choice("follow", None, "What the camera follows. With none, batons", ("auto", "batons", "bodies"))


@dataclass(frozen=True)
class Venue(Table):
    camera: str | None = declared(Parsed("camera", None, "A name, number, file or URL", parse_name))
    monitor: str | None = declared(Parsed("monitor", None, "A name or number", parse_name))
    listen: str | None = declared(
        Parsed("listen", None, "A sound input's name or number, or a file", parse_name)
    )
    midi: str | None = declared(Parsed("midi", None, "Part of a MIDI controller's name", parse_name))
    flip_x: bool = declared(Toggle("flip_x", False, "For rear projection"))
    flip_y: bool = declared(Toggle("flip_y", False, "For a projector that hangs upside down"))
    sound: bool = declared(Toggle("sound", False, "Whether the exhibit plays its sound"))
    speaker: str | None = declared(Parsed("speaker", None, "A name or number", parse_name))
    volume: float = declared(Number("volume", 1.0, "How loud the sound is", (0, 1)))
    remote: str | None = declared(Parsed("remote", None, "[HOST:]PORT for the staff's page", parse_name))
    follow: str | None = declared(FOLLOW)
    calibration: Calibration = declared(Parsed("calibration", Calibration(), "Its view", Calibration.parse))
    wall_aspect: float | None = declared(WALL_ASPECT)
    projectors: tuple[Projector, ...] = declared(Parsed("projectors", (), "The wall", parse_projectors))

    @property
    def flip(self) -> tuple[bool, bool]:
        return self.flip_x, self.flip_y

    def wants_sound(self, option: bool | None, speaker: str | None) -> bool:
        """`--sound` or `--no-sound` decides. Without either, `--speaker` or the venue may ask for it."""
        return (speaker is not None or self.sound) if option is None else option

    def told_to_follow(self, follow: str | None) -> "Venue":
        """`--follow` overrules the venue's own key."""
        return self.with_changes(follow=follow or self.follow or "batons")


def venue_path() -> Path:
    return home() / "venue.toml"


def load_venue() -> Venue:
    path = venue_path()
    _shield_copies()
    if not path.exists():
        return Venue(follow="auto")
    try:
        tables = parse_toml(read_text(path), path)
    except DimoError as error:  # which may quote the camera's line, and goes to the log
        raise DimoError(re.sub(r'://[^"]*', "://...", str(error))) from None
    try:
        keys = vars(Venue()).keys()
        lift_strays(tables, "calibration", keys)
        lift_strays(tables, "projectors", keys - {"monitor"})
        return Venue.parse(tables, [f"calibration.{key}" for key in vars(Calibration())])
    except DimoError as error:
        cause = re.sub("://.*", "://...", str(error))
        raise DimoError(f"{path}: {cause} Correct it, or delete the file and run `dimo calibrate`.") from None


def venue_text(venue: Venue) -> str:
    tables = asdict(venue, dict_factory=lambda items: {key: each for key, each in items if each is not None})
    for key in ("sound", "volume", "projectors"):  # few venues have these
        if tables[key] == getattr(Venue(), key):
            del tables[key]
    return tomlkit.dumps({"version": FORMAT_VERSION} | tables)


def save_venue(venue: Venue) -> None:
    write_atomically(venue_path(), venue_text(venue), private=holds_password(venue.camera or ""))
    _shield_copies()


def _shield_copies() -> None:
    """The venue, and the backups that dimo or an editor made of it."""
    for path in home().glob(f"{venue_path().name}*"):
        shield(path)
