"""The output that sends the staff's page a small picture of the wall, and never waits for the GPU."""

import base64
import io
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PIL import Image

from dimo.show import Show

MOST_SIZE = (480, 360)
MOST_TAPS = 4


class LivePicture:
    """`send` is called on another thread, with a JPEG in base 64."""

    def __init__(self, show: Show, send: Callable[[str], None]) -> None:
        self.is_wanted = False  # set it for each picture
        self._send, self._pixels = send, show.gpu.buffer(4 * math.prod(MOST_SIZE))
        self._unread: tuple[int, int] | None = None  # the size of the picture that the GPU was asked for
        self._has_run = False
        self._encoder = ThreadPoolExecutor(1, "dimo-live-picture")
        self._encoding: Future = self._encoder.submit(Image.preinit)

    def present(self, show: Show) -> None:
        if size := self._unread:
            self._unread, pixels = None, self._pixels.read(4 * math.prod(size))
            self._encoding = self._encoder.submit(self._encode, pixels, size)
        elif not self._has_run:  # so that no later frame waits for the shader to compile
            self._has_run = bool(self._shrink(show))
        elif self.is_wanted and self._encoding.done():
            self.is_wanted, self._unread = False, self._shrink(show)

    def close(self) -> None:
        self._encoder.shutdown(wait=False)

    def _shrink(self, show: Show) -> tuple[int, int]:
        picture = show.picture()
        ratio = max(picture.width / MOST_SIZE[0], picture.height / MOST_SIZE[1], 1)
        size = max(round(picture.width / ratio), 1), max(round(picture.height / ratio), 1)
        taps = min(math.ceil(ratio / 2), 1 if show.gpu.is_software else MOST_TAPS)
        show.gpu.run("render/shrink.comp", size, picture=picture, size=size, taps=taps, Pixels=self._pixels)
        return size

    def _encode(self, pixels: bytes, size: tuple[int, int]) -> None:
        Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1).save(
            jpeg := io.BytesIO(), "JPEG", quality=70
        )
        self._send(base64.b64encode(jpeg.getvalue()).decode())
