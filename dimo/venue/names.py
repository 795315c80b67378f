"""How a venue names a device."""

from dimo.errors import DimoError


def parse_name(raw: object) -> str | None:
    """People write `camera = 0` as well as `camera = "0"`."""
    if type(raw) not in (int, str):
        raise DimoError("it must be a name in quotes, or a whole number.")
    return str(raw).strip() or None
