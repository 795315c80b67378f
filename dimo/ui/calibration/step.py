"""A row of `dimo calibrate`, and what its pages share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    title: str
    state: str
    advice: str
    actions: Mapping[str, tuple[str, Callable[[], None]]]  # by chord: a few words, and the deed
    only_for: str | None = None  # batons or bodies
    repeats: bool = False  # while a key is held


def turned(choices: Sequence[T], now: T, by: int) -> T:
    return choices[(choices.index(now) + by) % len(choices) if now in choices else 0]


def lasting_names(numbered: Sequence[tuple[int, str]]) -> list[str]:
    """A name outlasts a replug, but twins can be told apart only by number."""
    names = [name for _, name in numbered]
    return [name if names.count(name) == 1 else str(number) for number, name in numbered]


def choosing(turn: Callable[[int], None], back: str = "previous", on: str = "next") -> dict:
    return {"left": (back, lambda: turn(-1)), "right": (on, lambda: turn(1))}
