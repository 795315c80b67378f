"""Being told to end: by Ctrl+C, by `kill`, or by the closing of the terminal."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
PATIENCE_SECONDS = 2.0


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
        raise _ending(signals[0])


@contextmanager
def ending_postponed_briefly() -> Iterator[list[int]]:
    """As `ending_postponed`, but a second signal breaks into a block that hangs.

    It leaves the block a moment first, since a closing terminal and `timeout` each send two at once.
    """
    signals: list[int] = []
    times: list[float] = []
    reminder = threading.Timer(PATIENCE_SECONDS, os.kill, (os.getpid(), signal.SIGTERM))

    def note(number: int) -> None:
        signals.append(number)
        count = len(signals)
        times.append(time.monotonic())
        if times[-1] - times[0] >= PATIENCE_SECONDS:
            reminder.cancel()
            raise _ending(signals[0])
        if count == 2:
            reminder.start()

    with on_ending(note):
        try:
            yield signals
        finally:
            reminder.cancel()
    if signals:
        raise _ending(signals[0])


def _ending(number: int) -> BaseException:
    return KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number)
