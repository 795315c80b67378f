"""The only writer of a running Show. Everything else sends it commands, so that no change is lost."""

import logging
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from dimo.control.drafts import Drafts
from dimo.control.history import History
from dimo.control.pacing.rate_keeper import RateKeeper
from dimo.errors import DimoError
from dimo.inputs.inputs import Inputs
from dimo.players import Bodies, Player
from dimo.presets import Preset
from dimo.show import Show

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Version:
    """One step of the undo history."""

    preset: Preset
    count: int | None = None  # if it was set by hand
    draft: Path | None = None  # where it is kept, while it is unsaved
    is_fresh_save: bool = False


class Controller:
    """Without a `keeper`, as in a film, the count and the canvas stay as they are."""

    def __init__(
        self, show: Show, keeper: RateKeeper | None = None, say: Callable[[str], None] = log.info
    ) -> None:
        self.show, self.keeper, self.say = show, keeper, say
        self.inputs = Inputs(show.seed)
        self.history, self.drafts = History(Version(show.preset)), Drafts(say)
        self.sender = ""  # of the command in hand
        self.now = 0.0
        self.is_paused = False
        self.is_sound_on = False
        self.volume = 1.0  # a share of the venue's
        self.fault = ""  # why the preset's files cannot be reloaded, for as long as that is so
        self.refused: str | None = None  # a preset that would not load, so that stepping gets past it
        self.random = Random()
        self.step_playlist: Callable[[int], bool] = lambda _: False  # True if an exhibit took the step
        self.heed_staff: Callable[[dict[str, Any]], None] = lambda _: None  # an exhibit's, with a remote
        self._untuned_count: int | None = None  # None for auto
        if keeper:
            show.choose_count = keeper.count_for
            self.take_rung()

    def send(
        self,
        sender: str,
        command: Callable[Concatenate["Controller", Arguments], Answer],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Answer:
        self.sender = sender
        try:
            return command(self, *arguments, **options)
        except DimoError:
            self._follow_fallback()
            raise

    def attempt(self, action: Callable[..., Any], *arguments: Any) -> None:
        """Does something that the user may have got wrong. If so it says why, and the show goes on."""
        try:
            action(*arguments)
        except DimoError as error:
            self.say(str(error))

    @property
    def present(self) -> Version:
        return self.history.present

    @property
    def is_count_automatic(self) -> bool:
        return bool(self.keeper and self.keeper.is_automatic)

    def hear(self, music: Mapping[str, float]) -> None:
        self.show.hear(music)

    def advance(self, seconds: float, players: Iterable[Player], bodies: Bodies | None = None) -> None:
        show = self.show
        if self.is_paused:
            show.hold(seconds)
            return
        try:
            show.advance(seconds, players, bodies)
        except DimoError as error:  # a card's memory cannot be asked for, only run out of
            if not self._follow_fallback():
                if not (self.keeper and self.keeper.retreat(show.count)):
                    raise
                self.take_rung()
            self.say(str(error))

    def close(self) -> None:
        self.drafts.close()
        self.inputs.close()
        if self.keeper:
            self.keeper.save()

    def _follow_fallback(self) -> bool:
        """True if the Show went back to its last preset, as it does when a new one cannot start."""
        if has_gone_back := self.show.preset is not self.present.preset:
            self.put_on(Version(self.show.preset), is_undoable=False)
        return has_gone_back

    # What commands are made of.

    def load(self, preset: Preset, seconds: float) -> None:
        self.show.load(preset, 0.0 if self.is_paused else seconds)  # paused, a morph would never arrive

    def put_on(self, version: Version, *, is_undoable: bool = True) -> None:
        """Notes what is now shown. Unsaved tuning can always be got back by undo."""
        (self.history.add if is_undoable or self.present.draft else self.history.settle)(version)
        self.fault = ""

    def note_tuning(self, version: Version, gesture: Hashable) -> None:
        draft = version.draft or self.drafts.new_path(version.preset)
        self.history.add(replace(version, draft=draft, is_fresh_save=False), gesture, self.now)
        self.drafts.keep(draft, version.preset, version.count)

    def hold_count(self, count: Any) -> None:
        """A count that is set by hand. `release_count` goes back to what there was before the first."""
        untuned = None if self.is_count_automatic else self.show.count
        self.show.count = count
        if self.present.count is None:
            self._untuned_count = untuned
        if self.keeper and self.show.count:
            self.keeper.hold(self.show.count)

    def release_count(self, *, to_automatic: bool = False) -> None:
        if untuned := None if to_automatic else self._untuned_count:
            self.hold_count(untuned)
        elif self.keeper:
            self.keeper.resume()
            self.take_rung()
        self._untuned_count = untuned  # a redo may be undone again

    def take_rung(self) -> None:
        """Draws with the count and the canvas that the keeper wants."""
        assert self.keeper
        show, rung = self.show, self.keeper.rung
        if (rung.count, rung.scale) != (show.count, show.scale):
            log.debug("Drawing %s particles at %.0f%% for %.0f fps", rung.count, 100 * rung.scale, rung.rate)
            show.stage.count = rung.count  # the ladder has kept it within the scene's limits
        if rung.scale != show.scale:
            show.resize(show.size, rung.scale)
