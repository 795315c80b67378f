"""Millions of GPU particles that swirl round glowing batons."""

from typing import TYPE_CHECKING, Any

from dimo.errors import DimoError
from dimo.players import Bodies, Player

if TYPE_CHECKING:
    from dimo.outputs.still import save_picture
    from dimo.show import Show

__all__ = ["Bodies", "DimoError", "Player", "Show", "save_picture"]


def __getattr__(name: str) -> Any:
    # Show brings in numpy and OpenGL, which `dimo --help` and the supervisor do without.
    if name == "Show":
        from dimo.show import Show

        return Show
    if name == "save_picture":
        from dimo.outputs.still import save_picture

        return save_picture
    raise AttributeError(f"module 'dimo' has no attribute {name!r}")
