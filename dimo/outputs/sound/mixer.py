"""Turns cues into samples, in the same way for a speaker and for a film."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from dimo.outputs.sound import RATE, Cue, hertz
from dimo.outputs.sound.room import Room
from dimo.outputs.sound.timbres import waveform

BLOCK = 1024  # the most samples that are mixed at a time
MOST_NOTES = 64  # ringing at once, however faintly
WIDTH = 0.85  # a note at the edge is still a little in the far speaker
BED, WIND = 0.008, 0.012  # their amplitudes at strength 1
BED_SECONDS, WIND_SECONDS, VOLUME_SECONDS = 0.8, 0.08, 0.06  # how slowly each follows
LOUDEST = 0.085  # the root mean square that a crowd is held to
KNEE, CEILING = 0.55, 0.8  # what the leveller misses is bent between these


@dataclass(slots=True)
class Ringing:
    rest: np.ndarray  # of its waveform
    ears: tuple[float, float]
    period: float  # samples
    wait: int = 0


class Mixer:
    """One thread may `play` while another does `read`."""

    def __init__(self, volume: float = 1.0) -> None:
        self.volume = volume
        self._arriving: deque[Ringing] = deque(maxlen=MOST_NOTES // 4)
        self._ringing: list[Ringing] = []
        self._cue = Cue([], [], 0.0, (0.0, 0.0), [])
        self._bed: dict[int, float] = {}  # each pitch's amplitude
        self._wind, self._noise = np.zeros((2, 1)), _wind_noise()
        self._room = Room()
        self._power = self._gain = 0.0
        self._duck = 1.0
        self._time = self._cued_at = 0  # samples

    def play(self, cue: Cue) -> None:
        for pitch, timbre, strength, side in cue.notes:
            angle = (WIDTH * side + 1) * math.pi / 4
            ears = (strength * math.cos(angle), strength * math.sin(angle))
            self._arriving.append(Ringing(waveform(pitch, timbre), ears, RATE / hertz(pitch)))
        self._cue, self._cued_at = cue, self._time

    def read(self, count: int) -> np.ndarray:
        """The next samples, as (count, 2) floats."""
        blocks = [self._block(min(BLOCK, count - start)) for start in range(0, count, BLOCK)]
        return np.ascontiguousarray(np.concatenate(blocks, axis=1).T)

    def _block(self, count: int) -> np.ndarray:
        ramp = np.arange(1, count + 1, dtype=np.float32) / count
        sound = self._notes(count)
        sound += self._room.answer(sound)
        sound += self._chord(ramp)
        sound += self._air(ramp)
        self._time += count
        return self._levelled(sound, ramp)

    def _notes(self, count: int) -> np.ndarray:
        ringing = self._ringing
        while self._arriving:
            note = self._arriving.popleft()
            note.wait = round(
                -self._time % note.period
            )  # in step with any other of its pitch, not against it
            ringing += [note] * (len(ringing) < MOST_NOTES)
        waves = np.zeros((len(ringing), count), np.float32)
        for wave, note in zip(waves, ringing, strict=True):
            start = min(note.wait, count)
            piece, note.rest, note.wait = (
                note.rest[: count - start],
                note.rest[count - start :],
                note.wait - start,
            )
            wave[start : start + len(piece)] = piece
        self._ringing = [note for note in ringing if len(note.rest)]
        return np.array([note.ears for note in ringing], np.float32).reshape(-1, 2).T @ waves

    def _chord(self, ramp: np.ndarray) -> np.ndarray | float:
        """Each pitch swells and ebbs at its own slow pace, and so fades in and out with a change of key."""
        seconds, cue = self._time / RATE, self._cue
        wanted = {
            pitch: BED * cue.bed * 0.75**place * (1 + 0.5 * math.sin(seconds * (0.21 + 0.083 * place)))
            for place, pitch in enumerate(cue.chord)
        }
        share, rows, bed = _share(len(ramp), BED_SECONDS), [], {}
        for pitch in wanted | self._bed:
            start = self._bed.get(pitch, 0.0)
            end = start + (wanted.get(pitch, 0.0) - start) * share
            if pitch in wanted or end > 1e-6:
                bed[pitch] = end
                phase, turn = seconds * hertz(pitch) % 1, len(ramp) / RATE * hertz(pitch)
                rows.append((start, end - start, math.tau * phase, math.tau * turn))
        self._bed = bed
        if not rows:
            return 0.0
        start, rise, phase, turn = np.array(rows, np.float32).T[:, :, None]
        return ((start + rise * ramp) * np.sin(phase + turn * ramp)).sum(axis=0)

    def _air(self, ramp: np.ndarray) -> np.ndarray:
        lull = math.exp((self._cued_at - self._time) / RATE)  # it drops when the piece stands still
        start, wanted = self._wind, np.array(self._cue.wind)[:, None] * (WIND * lull)
        self._wind = start + (wanted - start) * _share(len(ramp), WIND_SECONDS)
        first = self._time % (self._noise.shape[1] - BLOCK)
        return (start + (self._wind - start) * ramp) * self._noise[:, first : first + len(ramp)]

    def _levelled(self, sound: np.ndarray, ramp: np.ndarray) -> np.ndarray:
        count = len(ramp)
        self._power += (float(np.square(sound).sum()) / sound.size - self._power) * _share(count, 0.3)
        start, self._duck = self._duck, LOUDEST / max(math.sqrt(self._power), LOUDEST)
        sound *= start + (self._duck - start) * ramp
        if (size := np.abs(sound)).max() > KNEE:
            over = np.maximum(size - KNEE, 0)
            sound -= np.sign(sound) * (over - (CEILING - KNEE) * np.tanh(over / (CEILING - KNEE)))
        start = self._gain
        self._gain += ((self.volume * self._cue.volume) ** 2 - start) * _share(count, VOLUME_SECONDS)
        return sound * (start + (self._gain - start) * ramp)


def _share(samples: int, seconds: float) -> float:
    return -math.expm1(-samples / RATE / seconds)


def _wind_noise(length: int = 2**19) -> np.ndarray:
    """A loop of soft, low noise for each ear, with its first block again at the end."""
    frequency = np.fft.rfftfreq(length, 1 / RATE)[1:]
    shape = np.exp(-((np.log2(frequency / 420) / 1.3) ** 2))
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random((2, len(shape))))
    noise = np.fft.irfft(np.pad(shape * phases, ((0, 0), (1, 0))))
    return np.pad(noise / noise.std(), ((0, 0), (0, BLOCK)), "wrap").astype(np.float32)
