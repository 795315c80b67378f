"""The .otj trajectory file, version 1: a header, then frames of one size, each ending in its FNV-1a hash."""

import bisect
import math
import os
import struct
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from dimo.errors import DimoError, trying_to
from dimo.scenes.gravity.limits import LARGEST, MOST_BODIES
from dimo.scenes.gravity.runs.checksum import fnv1a_64

MAGIC, VERSION = b"ORRERYTJ", 1
SINGLE_PRECISION, WITH_VELOCITIES = 1, 2
OPENING = struct.Struct("<8sIIQ")  # magic, version, options, count
WORD = struct.Struct("<Q")  # a hash, or a step's number
CHECKED_AT_ONCE = (32 << 20, 5000)  # bytes and frames; in a longer file, each frame is checked as it is read


def header_bytes(dt: float, masses: np.ndarray, has_velocities: bool) -> bytes:
    options = SINGLE_PRECISION | WITH_VELOCITIES * has_velocities
    opening = OPENING.pack(MAGIC, VERSION, options, len(masses)) + struct.pack("<f", dt)
    return _sealed(opening + masses.astype("<f4").tobytes())


def frame_bytes(step: int, time: float, *arrays: np.ndarray) -> bytes:
    """`arrays` are the positions and perhaps the velocities, with a row for each body."""
    rows = (array.T.astype("<f4", copy=False).tobytes() for array in arrays)
    return _sealed(b"".join([struct.pack("<Qf", step, time), *rows]))


def _sealed(content: bytes) -> bytes:
    return content + WORD.pack(fnv1a_64(content))


class Trajectory(ExitStack):
    """Reads a frame only when asked for it. Bytes after the last whole frame are ignored."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        with trying_to("read", path):
            if path.exists() and not path.is_file():
                raise DimoError(f"{path} is not a file. Name a run's .otj file.")
            self._file = self.enter_context(path.open("rb"))
        try:
            self._read_header(os.fstat(self._file.fileno()).st_size)
            is_short = self._frames * self._frame_size < CHECKED_AT_ONCE[0]
            for index in range(min(self._frames, CHECKED_AT_ONCE[1]) if is_short else 1):
                self.frame(index)
            self.start, self.end = self.time(0), self.time(self._frames - 1)
            if not -math.inf < self.start <= self.end < math.inf:
                self.frame(self._frames - 1)
                raise self._damaged("its frames' times are out of order")
        except BaseException:
            self.close()
            raise

    def __len__(self) -> int:
        return self._frames

    def step(self, index: int) -> int:
        return WORD.unpack(self._read(self._offset(index), WORD.size))[0]

    def time(self, index: int) -> float:
        return self._number(self._read(self._offset(index) + WORD.size, self._float.itemsize))

    def index_at(self, time: float) -> int:
        """The last frame that is not after this time, or else the first."""
        if time <= self.start:
            return 0
        return max(bisect.bisect_right(range(self._frames), time, key=self.time) - 1, 0)

    def frame(self, index: int) -> np.ndarray:
        """A row of every body's x, then of y and z, and then of the velocities if the file has them."""
        content = self._checked(self._offset(index), self._frame_size, f"frame {index}")
        rows = np.frombuffer(content, self._float, offset=WORD.size + self._float.itemsize)
        if not -LARGEST <= rows.min() <= rows.max() <= LARGEST:
            raise self._damaged(f"frame {index} holds numbers that are not finite or are beyond {LARGEST:g}")
        return rows.reshape(self.rows, self.count)

    def _read_header(self, size: int) -> None:
        path, opening = self.path, self._read(0, min(OPENING.size, size))
        if not opening.startswith(MAGIC):
            raise DimoError(
                f"{path} is not an .otj trajectory. Name a file that `dimo simulate` or Orrery wrote."
            )
        if len(opening) < OPENING.size:
            raise self._damaged("it is cut off inside its header")
        _, version, options, self.count = OPENING.unpack(opening)
        if version != VERSION:
            raise DimoError(
                f"{path} is of version {version} of the .otj format, but dimo reads only version 1."
            )
        if options > SINGLE_PRECISION | WITH_VELOCITIES:
            raise self._damaged(f"its header has unknown options ({options})")
        if not 0 < self.count <= MOST_BODIES:
            raise self._damaged(f"its body count is {self.count:,}, and dimo takes from 1 to {MOST_BODIES:,}")
        self._float = np.dtype("<f4" if options & SINGLE_PRECISION else "<f8")
        self.has_velocities = bool(options & WITH_VELOCITIES)
        self.rows, width = 6 if self.has_velocities else 3, self._float.itemsize
        self._header_size = OPENING.size + width * (1 + self.count) + WORD.size
        self._frame_size = 2 * WORD.size + width * (1 + self.rows * self.count)
        if size < self._header_size:
            raise self._damaged(
                f"it is cut off inside its header, or its body count of {self.count:,} is wrong"
            )
        header = self._checked(0, self._header_size, "its header")
        self.dt = self._number(header[OPENING.size : OPENING.size + width])
        self.masses = np.frombuffer(header, self._float, offset=OPENING.size + width)
        if not (0 <= self.masses.min() <= self.masses.max() <= LARGEST and 0 < self.dt < math.inf):
            raise self._damaged("its masses or its time step are negative or not finite")
        self._frames = (size - self._header_size) // self._frame_size
        if not self._frames:
            raise self._damaged("it is cut off before the end of its first frame")

    def _offset(self, index: int) -> int:
        return self._header_size + range(self._frames)[index] * self._frame_size

    def _number(self, content: bytes) -> float:
        """By way of its shortest text, so that a single-precision 0.005 is 0.005 again."""
        return float(str(np.frombuffer(content, self._float)[0]))

    def _checked(self, offset: int, size: int, what: str) -> bytes:
        content = self._read(offset, size - WORD.size)
        if WORD.pack(fnv1a_64(content)) != self._read(offset + len(content), WORD.size):
            raise self._damaged(f"the checksum of {what} is wrong")
        return content

    def _read(self, offset: int, size: int) -> bytes:
        with trying_to("read", self.path, "Check the drive."):
            self._file.seek(offset)
            content = self._file.read(size)
        if len(content) < size:
            raise self._damaged("it has shrunk since it was opened")
        return content

    def _damaged(self, fault: str) -> DimoError:
        return DimoError(f"{self.path} cannot be used: {fault}. Copy or simulate it again.")
