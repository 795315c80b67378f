"""Encodes on other threads while the next frame is drawn."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class Encoders(ThreadPoolExecutor):
    """No more than `most` jobs are unfinished when `add` returns, so memory stays level."""

    def __init__(self, threads: int, most: int) -> None:
        super().__init__(threads)
        self._most = most
        self._jobs: deque[Future] = deque()

    def add(self, job: Callable[..., None], *arguments: object) -> None:
        self._jobs.append(self.submit(job, *arguments))
        if len(self._jobs) > self._most:
            self._jobs.popleft().result()

    def wait(self) -> None:
        while self._jobs:
            self._jobs.popleft().result()
