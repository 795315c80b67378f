"""Printing never stops a command's work: not for a letter that cannot be shown, nor for a closed terminal."""

import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import Any


def make_printing_harmless() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.stdout, sys.stderr = (
        _Terminal(stream) if stream and stream.isatty() else stream for stream in (sys.stdout, sys.stderr)
    )


class _Terminal:
    """Drops what is written once it has gone. A file or a pipe that fails is still an error."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
