"""Sends pictures to a film one frame late, so that the GPU draws the next while this one is copied."""

from itertools import accumulate, cycle

import av
import numpy as np

from dimo.gpu import Gpu, Texture
from dimo.outputs.video import WAITING_FRAMES, Film


class FilmOutput:
    """The GPU turns each picture into the encoder's own planes, which are less to copy than RGBA."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], film: Film) -> None:
        self._gpu, self._film = gpu, film
        # They are used again, since fresh memory is slow to fill.
        frames = [av.VideoFrame(*size, film.codecs.pixels) for _ in range(WAITING_FRAMES + 1)]
        self._frames, planes = cycle(frames), frames[0].planes
        bits = frames[0].format.components[0].bits
        each = -(-bits // 8)  # bytes
        self._planes = [
            gpu.texture((plane.line_size // each, plane.height), 1, f"u{each}") for plane in planes
        ]
        *self._starts, total = accumulate((plane.line_size * plane.height for plane in planes), initial=0)
        self._spare, self._full = (gpu.buffer(total, zeroed=False) for _ in range(2))
        self._threads = planes[1].width, planes[1].height
        self._defines = (
            ("PLANE_FORMAT", f"r{8 * each}ui"),
            ("BITS", bits),
            ("ROWS", size[1] // planes[1].height),
        )
        self._sound: np.ndarray | None = None  # of the picture that is waiting
        self._is_waiting = False

    def add(self, picture: Texture, sound: np.ndarray | None = None) -> None:
        luma, blue, red = self._planes
        self._gpu.run(
            "render/planes.comp", self._threads, self._defines, picture=picture, luma=luma, blue=blue, red=red
        )
        for plane, start in zip(self._planes, self._starts, strict=True):
            plane.read_into(self._spare, write_offset=start)
        self.flush()
        self._spare, self._full, self._sound, self._is_waiting = self._full, self._spare, sound, True

    def flush(self) -> None:
        if self._is_waiting:
            frame, self._is_waiting = next(self._frames), False
            frame.make_writable()  # the ProRes encoder may still hold it
            for plane, texture, start in zip(frame.planes, self._planes, self._starts, strict=True):
                self._full.read_into(plane, plane.line_size * texture.height, start)
            self._film.add(frame, self._sound)
