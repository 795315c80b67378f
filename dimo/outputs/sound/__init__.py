"""The piece's voice. The Composer turns each frame into a Cue, and the Mixer turns cues into samples."""

from typing import NamedTuple

RATE = 48_000  # samples a second


class Note(NamedTuple):
    pitch: int  # as in MIDI: 60 is middle C
    timbre: str
    strength: float  # 1 for a person's briskest gesture
    side: float  # from -1 (left) to 1


class Cue(NamedTuple):
    notes: list[Note]
    chord: list[int]  # the bed's pitches
    bed: float  # its strength
    wind: tuple[float, float]  # its strength on the left and on the right
    coming: list[tuple[int, str]]  # after a change of tuning, the pitches and timbres to have ready
    volume: float = 1.0  # a share of the Mixer's


def hertz(pitch: int) -> float:
    return 440 * 2 ** ((pitch - 69) / 12)
