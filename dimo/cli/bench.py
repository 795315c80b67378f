"""`dimo bench`: what this machine can do."""


def bench() -> None:
    """Measure what this machine holds in each scene."""
