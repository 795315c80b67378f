"""A part of the window's behaviour, and its keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from dimo.parts.events import Event, KeyPress

Action = Callable[[Any, str], None]


@dataclass(frozen=True)
class Key:
    chords: tuple[str, ...]
    help: str
    action: Action
    repeats: bool
    label: str = ""  # for the help, where the chords would be too many


def key(*chords: str, help: str, repeats: bool = False, label: str = "") -> Callable[[Action], Action]:
    """Marks a Part's method as what these chords do. It is handed the chord that was pressed."""

    def mark(action: Action) -> Action:
        vars(action)["key"] = Key(chords, help, action, repeats, label)
        return action

    return mark


class Part:
    GESTURES: ClassVar[dict[str, str]] = {}  # for the help: what it does in `on_event`
    works_while_locked = False  # otherwise it still updates then, but gets no events and draws nothing

    @classmethod
    @cache
    def bindings(cls) -> list[Key]:
        members = {name: member for kind in reversed(cls.__mro__) for name, member in vars(kind).items()}
        return [member.key for member in members.values() if isinstance(getattr(member, "key", None), Key)]

    @classmethod
    def help(cls) -> dict[str, str]:
        return cls.GESTURES | {
            key.label or " or ".join(map(str.title, key.chords)): key.help for key in cls.bindings()
        }

    @property
    def members(self) -> Sequence["Part"]:
        """The parts that it stands for just now."""
        return (self,)

    @property
    def is_listening(self) -> bool:
        """While False, it gets no events, draws nothing, and its keys are not in the help."""
        return True

    @property
    def has_overlay(self) -> bool:
        """Whether it has anything to draw just now. While no part has, Dear ImGui costs nothing."""
        return self.is_listening and type(self).overlay is not Part.overlay

    def on_event(self, event: Event) -> bool:
        """Parts added later are asked first. True keeps the event from the rest."""
        if isinstance(event, KeyPress):
            for key in self.bindings():
                if event.chord in key.chords:
                    if key.repeats or not event.is_repeat:
                        key.action(self, event.chord)
                    return True
        return False

    def update(self) -> None:
        """Once a frame, before the Show advances."""

    def overlay(self) -> None:
        """Once a frame while `has_overlay`, for Dear ImGui calls."""

    def close(self) -> None:
        """When the window closes, for whatever reason."""
