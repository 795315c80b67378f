"""What each graphics card was found to hold, for each look, so that the next start begins there."""

import logging
import os
from pathlib import Path
from typing import Annotated

import tomlkit
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from dimo.errors import DimoError
from dimo.ladder import Rung
from dimo.storage import FORMAT_VERSION, home, parse_toml, read_text, write_atomically

MOST_LOOKS = 500

log = logging.getLogger(__name__)


class Held(BaseModel):
    count: Annotated[int, Field(ge=0)]
    scale: Annotated[float, Field(gt=0, le=1)]
    rate: Annotated[float, Field(gt=0, le=10_000)]
    side: Annotated[int, Field(gt=0, le=10**6)]  # the window's shorter one

    def rung(self, side: int) -> Rung:
        return Rung(self.count, self.scale, self.rate).rescaled(self.side, side)


Cards = dict[str, dict[str, Held]]  # by renderer, then by look
_CARDS = TypeAdapter(Cards)


def capacity_path() -> Path:
    return home() / "capacity.toml"


def load_capacity() -> Cards:
    path = capacity_path()
    try:
        return _CARDS.validate_python(parse_toml(read_text(path), path))
    except (DimoError, ValidationError):
        if not os.path.lexists(path):
            return {}
        raise DimoError(f"{path} is damaged or unreadable. Delete it, and dimo measures again.") from None


class Capacity:
    """A file that cannot be read is left as it is, and one that cannot be written is done without."""

    def __init__(self, renderer: str) -> None:
        self._may_save, self._has_news = True, False
        try:
            self._cards = load_capacity()
        except DimoError as error:
            log.warning("%s", error)
            self._cards, self._may_save = {}, False
        self._looks = self._cards.setdefault(renderer, {})

    def recall(self, scene: str, preset: str, side: int) -> Rung | None:
        held = self._looks.get(f"{scene}/{preset}")
        return held.rung(side) if held else None

    def typical(self, scene: str, side: int, least: int) -> Rung | None:
        """For a preset not yet seen: the middling one of what its scene has held, with `least` or more."""
        looks = (held for look, held in self._looks.items() if look.startswith(f"{scene}/"))
        rungs = sorted((held.rung(side) for held in looks if held.count >= least), key=lambda r: r.effort)
        return rungs[(len(rungs) - 1) // 2] if rungs else None

    def note(self, scene: str, preset: str, side: int, rung: Rung) -> None:
        look, held = f"{scene}/{preset}", Held(**vars(rung), side=side)
        if self._looks.get(look) != held:
            self._looks[look], self._has_news = held, True
            if len(self._looks) > MOST_LOOKS:
                del self._looks[next(iter(self._looks))]

    def save(self) -> None:
        if self._may_save and self._has_news:
            self._has_news = False
            tables = {"version": FORMAT_VERSION} | _CARDS.dump_python(self._cards)
            try:
                write_atomically(capacity_path(), tomlkit.dumps(tables).encode(errors="replace"))
            except DimoError as error:
                log.warning("%s", error)
