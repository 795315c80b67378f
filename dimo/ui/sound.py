"""Opens and closes the speaker as the sound is switched on and off."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dimo.parts.part import Part
from dimo.ui.app import App
from dimo.venue import Venue, load_venue

if TYPE_CHECKING:
    from dimo.outputs.sound.speaker import Speaker


class Sound(Part):
    """Without a `venue`, it reads the file when the sound starts."""

    def __init__(self, app: App, name: str | None = None, venue: Venue | None = None) -> None:
        self.app, self._name, self._venue = app, name, venue
        self.is_hushed: Callable[[], bool] = lambda: False
        self._speaker: Speaker | None = None

    @property
    def status(self) -> str:
        return self._speaker.status if self._speaker else "off"

    @property
    def fault(self) -> str:
        return self._speaker.fault if self._speaker else ""

    def update(self) -> None:
        if not self.app.control.is_sound_on or self.is_hushed():
            self.close()
        elif not self._speaker:
            self._open()
        if self._speaker:
            self._speaker.share = self.app.control.volume

    def close(self) -> None:
        if self._speaker:
            self.app.loop.outputs.remove(self._speaker)
            self._speaker.close()
            self._speaker = None

    def _open(self) -> None:
        from dimo.outputs.sound.speaker import Speaker

        self.app.control.is_sound_on = False  # and so it stays, if the venue cannot be read
        venue = self._venue or load_venue()
        self._speaker = Speaker(self.app.show, self._name or venue.speaker, venue.volume)
        self.app.loop.outputs.insert(0, self._speaker)  # a note need not wait for the picture
        self.app.control.is_sound_on = True
