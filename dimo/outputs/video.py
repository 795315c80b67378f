"""Writes pictures, and any sound, to an MP4 or a ProRes file."""

from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

import av
import numpy as np

from dimo.errors import DimoError
from dimo.outputs.codecs import codecs_for
from dimo.outputs.encoding import Encoders
from dimo.outputs.sound import RATE
from dimo.system.storage import deliver, fragment_path, workshop

WAITING_FRAMES = 3
BT709 = VIDEO_RANGE = 1
SOUND_BITS = 192_000  # a second


def check_film_size(size: tuple[int, int]) -> None:
    if size[0] % 2 or size[1] % 2 or max(size) > 16384:
        raise DimoError(f"A film needs an even width and height up to 16384, not {size[0]}x{size[1]}.")


def first_sample(frame: int, fps: float) -> int:
    """Counted from the start each time, so that the sound cannot drift from the picture."""
    return round(frame * RATE / _rate(fps))


def _rate(fps: float) -> Fraction:
    return Fraction(fps).limit_denominator(1001)


def _tag_colours(tagged: Any) -> None:
    """A stream's tags go in the file, and ProRes puts a frame's in each picture."""
    tagged.colorspace = tagged.color_primaries = tagged.color_trc = BT709
    tagged.color_range = VIDEO_RANGE


class Film:
    """Use it in a `with`. The file appears at the end. One that is cut short is kept, but replaces none."""

    def __init__(
        self, path: Path, size: tuple[int, int], fps: float, has_sound: bool = False, loop_frames: int = 0
    ) -> None:
        check_film_size(size)
        self.is_cut_short = False  # an exception says so too
        self._path, self._fps = Path(path), fps
        self.codecs = kind = codecs_for(self._path.suffix.lower(), size, loop_frames)
        self._frames = 0
        self._stack = ExitStack()
        try:
            folder = self._stack.enter_context(workshop(self._path.parent))
        except OSError as error:
            raise self._failure(error) from None
        self._draft = folder / f"draft{self._path.suffix.lower()}"
        self._container = av.open(str(self._draft), "w", options={"movflags": "+faststart"})
        self._stream: Any = self._container.add_stream(kind.picture, _rate(fps), kind.options)
        codec: Any = self._stream.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, kind.pixels
        codec.thread_type = "AUTO"
        _tag_colours(codec)
        self._sound: Any = (
            self._container.add_stream(kind.sound, RATE, layout="stereo") if has_sound else None
        )
        if self._sound:
            self._sound.codec_context.bit_rate = SOUND_BITS
        self._encoder = self._stack.enter_context(Encoders(1, WAITING_FRAMES))

    def add(self, picture: np.ndarray | av.VideoFrame, sound: np.ndarray | None = None) -> None:
        """Takes RGB bytes or a frame in the film's format, and its (n, 2) samples.

        Leave both unchanged until WAITING_FRAMES more have been added.
        """
        self._frames += 1
        self._encoder.add(self._encode, picture, sound, self._frames - 1)

    def _encode(self, frame: np.ndarray | av.VideoFrame, sound: np.ndarray | None, index: int) -> None:
        if isinstance(frame, np.ndarray):
            frame = av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(frame), "rgb24")
            frame = frame.reformat(format=self.codecs.pixels, dst_colorspace="ITU709")
        _tag_colours(frame)
        frame.pts, frame.time_base = index, 1 / _rate(self._fps)
        try:
            self._container.mux(self._stream.encode(frame))
            if self._sound and sound is not None:
                samples = av.AudioFrame.from_ndarray(sound.astype(np.float32).reshape(1, -1), "flt", "stereo")
                samples.rate, samples.pts = RATE, first_sample(index, self._fps)
                self._container.mux(self._sound.encode(samples))
        except av.FFmpegError as error:
            raise self._failure(error) from None

    def _failure(self, error: OSError | av.FFmpegError) -> DimoError:
        return DimoError(f"Cannot write {self._path}: {error.strerror}. Check the folder and its space.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._stack:
            try:
                with self._container:
                    self._encoder.wait()
                    if self._frames:
                        self._container.mux(self._stream.encode())
                        self._container.mux(self._sound.encode() if self._sound else [])
                if self._frames:
                    is_whole = not (failure or self.is_cut_short)
                    deliver(self._draft, self._path if is_whole else fragment_path(self._path))
            except (OSError, av.FFmpegError) as error:
                raise self._failure(error) from None
