"""Being told to end: by Ctrl+C, by `kill`, or by the closing of the terminal."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def on_ending(note: Callable[[int], None]) -> Iterator[None]:
    """Within this block such a signal only calls `note` with its number, however often it comes."""
    with ExitStack() as restoring:
        for each in SIGNALS:
            is_nohup = each.name == "SIGHUP" and signal.getsignal(each) == signal.SIG_IGN
            if not is_nohup:
                restoring.callback(signal.signal, each, signal.signal(each, lambda number, _: note(number)))
        yield


@contextmanager
def ending_postponed() -> Iterator[list[int]]:
    """Gives the signals so far, so that the block can stop and save its work. The first then takes effect."""
    signals: list[int] = []
    with on_ending(signals.append):
        yield signals
    if signals:
        raise KeyboardInterrupt if signals[0] == signal.SIGINT else SystemExit(128 + signals[0])
