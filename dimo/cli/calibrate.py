"""`dimo calibrate`: sets up the camera on site."""

from dimo.errors import DimoError


def calibrate() -> None:
    """Set up the camera for this room."""
    raise DimoError("The calibration screen is not built yet. Use `dimo track` to see what the camera finds.")
