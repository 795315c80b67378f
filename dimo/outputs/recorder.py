"""The output that makes a film, or numbered frames, of a Show's pictures and sound."""

from contextlib import ExitStack, closing

import numpy as np

from dimo.outputs.film import FilmOutput
from dimo.outputs.numbered import NumberedFrames
from dimo.outputs.seam import Seam
from dimo.outputs.sound.looping import LoopedTrack, Track
from dimo.outputs.take import Take
from dimo.outputs.video import Film, first_sample
from dimo.show import Show


class Recorder(ExitStack):
    """Use it in a `with`, and present all the take's frames to it, the early ones too."""

    def __init__(self, show: Show, take: Take, music: Track | None = None) -> None:
        super().__init__()
        self._take, self._frame = take, -take.early_frames
        self._music, self._lead_in = music, list[np.ndarray]()
        self._voice: Track | None = None
        self._film: Film | None = None
        self._sink: FilmOutput | NumberedFrames
        with ExitStack() as opened:
            if take.is_film:
                has_sound, loop_frames = take.has_voice or bool(music), take.frames * take.is_loop
                self._film = opened.enter_context(
                    Film(take.path, take.size, take.fps, has_sound, loop_frames)
                )
                self._sink = FilmOutput(show.gpu, take.size, self._film)
            else:
                self._sink = opened.enter_context(NumberedFrames(take.path, show, take.bits))
            if take.is_loop:
                seam = Seam(show.gpu, take.size, take.bits, take.seam, take.path.parent)
                self._seam = opened.enter_context(closing(seam))
            self._prepare(show)
            self.push(opened.pop_all())

    def present(self, show: Show) -> None:
        take, frame = self._take, self._frame
        if frame >= -take.seam:
            picture = show.picture()
            if frame < 0:
                self._seam.keep(picture)
                self._lead_in += [self._voice.read(self._samples)] if self._voice else []
            else:
                sounds = [track.read(self._samples) for track in (self._music, self._voice) if track]
                picture = self._seam.join(picture) if frame >= take.frames - take.seam else picture
                self._sink.add(picture, np.mean(sounds, axis=0) if sounds else None)
        self._frame += 1
        self._prepare(show)

    def finish(self) -> None:
        """After the last frame, or to keep the frames so far."""
        if self._film and isinstance(self._sink, FilmOutput):
            self._sink.flush()
            self._film.is_cut_short = self._frame < self._take.frames

    @property
    def _samples(self) -> int:
        return first_sample(self._frame + 1, self._take.fps) - first_sample(self._frame, self._take.fps)

    def _prepare(self, show: Show) -> None:
        """The voice begins with the first frame that is kept, so that nothing of the warm-up rings on."""
        take = self._take
        if take.has_voice and self._frame == -take.seam:
            from dimo.outputs.sound.track import VoiceTrack

            self._voice = VoiceTrack(show)
        if self._voice and take.is_loop and self._frame == 0:
            end = first_sample(take.frames, take.fps)
            self._voice = LoopedTrack(self._voice, np.concatenate(self._lead_in), end)
