"""The flash guard: watches the picture as it will be seen, and calms the parts that are about to flash."""

import numpy as np

from dimo.gpu import Buffer, Gpu, Texture
from dimo.render.calming import Calming
from dimo.render.picture import DTYPES, format_of

PROBES = 3  # along a zone's side
BYTES_PER_PROBE = 3 * 6 * 4  # as in watch.comp
CELLS = (300, 225)  # a picture has at least this many cells of 0.1 degree across, and down
FAINT, NOTICEABLE = 0.08, 0.3  # calm that changes nothing, and calm that is an exposure of about a frame


class Pictures:
    """The guard's memory at one size."""

    def __init__(
        self, gpu: Gpu, size: tuple[int, int], aspect: float, bits: int, old: "Pictures | None"
    ) -> None:
        self.calming: Calming = Calming(aspect)
        rows, columns = self.calming.shape
        probes = rows * columns * PROBES**2
        self.shown: Texture = gpu.texture(size, dtype=DTYPES[bits])
        self.before: Texture = gpu.texture(size, dtype=DTYPES[bits])
        self.calm = gpu.texture((columns, rows), 1, "f4")
        self.watchers: Buffer = gpu.buffer(probes * BYTES_PER_PROBE)
        self.findings: Buffer = gpu.buffer(probes * 4)
        if old:
            for before, picture in ((old.shown, self.shown), (old.before, self.before)):
                gpu.run("render/guard/stretch.comp", size, format_of(picture), before=before, picture=picture)
        if old and old.calming.shape == self.calming.shape:
            self.calming = old.calming
            gpu.copy(old.watchers, to=self.watchers)
            gpu.copy(old.findings, to=self.findings)


class FlashGuard:
    """Keeps the finished picture. `times` and `seconds` say how often and how long it has calmed that."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], aspect: float, *, is_on: bool = True) -> None:
        self._gpu, self.is_on, self.bits = gpu, is_on, 8
        self._sized = gpu.scope()
        self._pictures = Pictures(self._sized, size, aspect, self.bits, None)
        self.times, self.seconds = 0, 0.0
        self.waited = 0.0  # seconds since the picture was made
        self._gap = 0.0  # and between it and the one before
        self._number = 0
        self._is_unread = self._is_counted = False

    @property
    def picture(self) -> Texture:
        """Top row first."""
        return self._pictures.shown

    @property
    def is_calming(self) -> bool:
        return self.is_on and self._pictures.calming.most > FAINT

    def resize(self, size: tuple[int, int], aspect: float, bits: int) -> None:
        with self._gpu.all_or_nothing() as gpu:
            self._pictures = Pictures(gpu, size, aspect, bits, self._pictures)
        self._gpu.free(self._sized)
        self._sized, self.bits = gpu, bits

    def wait(self, seconds: float) -> None:
        """Time passes on the screen. Call it while the GPU is idle, since it reads from there."""
        self.waited += seconds
        if self._is_unread:
            calming, words = self._pictures.calming, np.frombuffer(self._pictures.findings.read(), np.uint32)
            sums = words.reshape(PROBES**2, -1).sum(0, np.uint32).view(np.uint8)  # of four bytes at once
            np.multiply(
                sums.reshape(*calming.shape, 4).transpose(2, 0, 1), np.float32(PROBES**-2), calming.shares
            )
            self._is_unread = False

    def next_picture(self) -> Texture:
        """Where the finish goes. If no time has passed, it replaces the last picture."""
        pictures = self._pictures
        if self.waited and self.is_on:
            pictures.shown, pictures.before = pictures.before, pictures.shown
            self._gap, self._number = self.waited, self._number + 1
            pictures.calming.review(self._gap)
            is_noticeable = pictures.calming.most >= NOTICEABLE
            self.times += is_noticeable and not self._is_counted
            self.seconds += is_noticeable * self._gap
            self._is_counted = is_noticeable or (self._is_counted and pictures.calming.most > 0)
        return pictures.shown

    def protect(self, brightness: float) -> None:
        """Calms the finished picture where that is needed, and watches the result."""
        if self.is_calming:
            self._calm(brightness)
        elif self._number == 1:  # compiled now, so that no frame is dropped when it is first needed
            self._gpu.shaders.get("render/guard/calm.comp", format_of(self.picture))
        if self.is_on and self.waited:
            self._watch()
        self.waited = 0.0

    def _calm(self, brightness: float) -> None:
        """Only within the box that holds the calmed zones and their soft edges."""
        pictures, calming = self._pictures, self._pictures.calming
        is_calmed, first, threads = calming.calm > FAINT, [], []
        for axis, pixels in enumerate(pictures.shown.size):
            zones, each = is_calmed.any(axis).tobytes(), pixels / calming.shape[1 - axis]
            first.append(max(int((zones.index(1) - 0.5) * each), 0))
            threads.append(min(int((zones.rindex(1) + 1.5) * each) + 1, pixels) - first[-1])
        pictures.calm.write(calming.calm)
        self._gpu.run(
            "render/guard/calm.comp",
            tuple(threads),
            format_of(pictures.shown),
            picture=pictures.shown,
            before=pictures.before,
            calm=pictures.calm,
            first_pixel=tuple(first),
            strokes=calming.strokes * brightness,
            seconds=self._gap,
            number=self._number % 2**32,
        )

    def _watch(self) -> None:
        pictures = self._pictures
        (rows, columns), (width, height) = pictures.calming.shape, pictures.shown.size
        self._gpu.run(
            "render/guard/watch.comp",
            (rows * columns, PROBES, PROBES),
            (("PROBES", PROBES),),
            picture=pictures.shown,
            zones=(columns, rows),
            cell=max(min(width / CELLS[0], height / CELLS[1]), 1.0),
            seconds=self.waited,
            Watchers=pictures.watchers,
            Findings=pictures.findings,
        )
        self._is_unread = True
