"""A sound file as music that keeps the frames' own clock, so that a render repeats exactly."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import av
import numpy as np

from dimo.errors import DimoError
from dimo.inputs.music.ear import RATE, Ear

LEAD_SECONDS = 0.02  # the time that the Ear takes to notice, which a file can make up for
SPLICE_SECONDS = 0.01  # too short to hear, and long enough not to click
LONGEST_FRAME = 1.0  # seconds. After a longer wait the music goes on from where it was


class SoundFile:
    def __init__(self, path: Path, *, loops: bool = False) -> None:
        self.status, self.fault, self.is_resting = path.name, "", False
        self._path, self._loops, self._ear = path, loops, Ear()
        self._blocks = read_blocks(path)
        self._waiting = next(self._blocks)
        self._due, self._polled_at = LEAD_SECONDS * RATE, np.inf

    def poll(self, now: float) -> dict[str, float]:
        self._due += min(max(now - self._polled_at, 0), LONGEST_FRAME) * RATE
        self._polled_at = now
        while self._due >= 1:
            waiting = self._waiting if len(self._waiting) else self._next_block()
            heard, self._waiting = np.split(waiting, [int(self._due)])
            self._ear.hear(heard)
            self._due -= len(heard)
        return self._ear.signals()

    def close(self) -> None:
        self._blocks.close()

    def _next_block(self) -> np.ndarray:
        try:
            if (block := next(self._blocks, None)) is not None:
                return block
            if self._loops:
                self._blocks = read_blocks(self._path)
                block, self.status, self.fault = next(self._blocks), self._path.name, ""
                return block
        except DimoError as error:  # its disk may come back
            self.status = self.fault = str(error)
        return np.zeros(RATE)


class FileTrack:
    """The file as a film's sound, and then silence. Where a loop cuts it off, it is spliced to its start."""

    def __init__(self, path: Path, rate: int, loop_seconds: float | None = None) -> None:
        self._blocks, self._waiting = read_blocks(path, rate, is_stereo=True), np.zeros((0, 2))
        if loop_seconds:
            start, rest = (
                self.read(count := round(SPLICE_SECONDS * rate)),
                _after(path, rate, loop_seconds, count),
            )
            if len(rest):
                start += np.linspace(1, 0, count)[:, None] * (rest - start)
            self._waiting = np.concatenate([start, self._waiting])

    def read(self, count: int) -> np.ndarray:
        while len(self._waiting) < count:
            self._waiting = np.concatenate([self._waiting, next(self._blocks, np.zeros((count, 2)))])
        samples, self._waiting = np.split(self._waiting, [count])
        return samples


def _after(path: Path, rate: int, seconds: float, count: int) -> np.ndarray:
    """The `count` samples from that time on, or none if the file has ended."""
    first, rest = round(seconds * rate), np.zeros((0, 2))
    for block in read_blocks(path, rate, is_stereo=True):
        rest, first = np.concatenate([rest, block[max(first, 0) :]]), first - len(block)
        if len(rest) >= count:
            return rest[:count]
    return rest[:0]


def read_blocks(
    path: Path, rate: int = RATE, *, is_stereo: bool = False
) -> Generator[np.ndarray, None, None]:
    """The sound in one channel, or two. There is at least one block, or else a DimoError."""
    has_sound = False
    try:
        path.open("rb").close()  # for the system's own reason
        with av.open(f"file:{path}", "r", options={"protocol_whitelist": "file"}) as container:
            for block in _resampled(_frames(container), rate):
                has_sound = True
                yield _stereo(block) if is_stereo else block.mean(axis=1)
    except av.FFmpegError:
        pass
    except OSError as error:
        raise DimoError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if not has_sound:
        raise DimoError(f"{path} holds no sound that dimo can read. Give it a WAV, MP3, FLAC or M4A file.")


def _frames(container: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    for stream in container.streams.audio[:1]:
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):  # players too go on after a damaged stretch
                yield from packet.decode()


def _stereo(block: np.ndarray) -> np.ndarray:
    """Mono, and any channels beyond the first two, go to both sides."""
    if block.shape[1] == 1:
        return block.repeat(2, axis=1)
    return (block[:, :2] + block[:, 2:].sum(axis=1, keepdims=True) / 2) / (block.shape[1] / 2)


def _resampled(frames: Iterator[av.AudioFrame], rate: int) -> Iterator[np.ndarray]:
    resampler, kind = av.AudioResampler(), None
    for frame in chain(frames, [None]):
        if frame and kind != (kind := (frame.format.name, frame.layout.name, frame.rate)):
            resampler = av.AudioResampler("flt", rate=rate)  # FFmpeg mixes only the layouts that it knows
        for piece in resampler.resample(frame) if kind else ():
            if piece.samples:
                yield np.nan_to_num(piece.to_ndarray()).clip(-8, 8).reshape(piece.samples, -1)
