"""When a hint, a caption and the invitation show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from dimo.players import Bodies, Player
from dimo.presets import Preset
from dimo.presets.dressing import Dressing

ALONE_SECONDS = 4.0  # without a visitor, after which the room counts as empty
HINT_SECONDS, CAPTION_SECONDS = 8.0, 10.0
HINT_AGAIN_SECONDS = 40.0  # before a newcomer to a crowd gets it too
FADE_IN_SECONDS, FADE_OUT_SECONDS = 0.7, 0.3
STAND_SECONDS = 120.0  # words that stood for hours would burn into a screen, so they take turns in new places


@dataclass
class Line:
    """It fades out before it changes."""

    text: str = ""
    turn: int = 0
    opacity: float = 0.0

    def head_for(self, text: str, turn: int, seconds: float) -> None:
        if (text, turn) != (self.text, self.turn):
            self.opacity = max(self.opacity - seconds / FADE_OUT_SECONDS, 0.0)
            if not self.opacity:
                self.text, self.turn = text, turn
        elif text:
            self.opacity = min(self.opacity + seconds / FADE_IN_SECONDS, 1.0)


class Words:
    """`call` is the large line, a hint or the invitation. The `caption` lies under it."""

    def __init__(self, dressing: Dressing, preset: Preset) -> None:
        self._visitors = 0
        self._since_visit, self._since_hint, self._since_preset = 0.0, math.inf, 0.0
        self.texts = ("", "")  # the present preset's hint and caption
        self._is_new = False
        self.is_inviting = True
        self.wear(dressing, preset)
        self.call, self.caption = Line(), Line(self.texts[1], opacity=1.0)  # a still need not wait for it

    def wear(self, dressing: Dressing, preset: Preset) -> None:
        self._dressing, self.invitation = dressing, dressing.invitation
        self._take_up(preset)

    def _take_up(self, preset: Preset) -> None:
        self._preset = preset
        if (texts := (self._dressing.hint_for(preset), self._dressing.caption_for(preset))) != self.texts:
            self.texts, self._is_new = texts, True

    def advance(
        self, seconds: float, preset: Preset | None, players: Iterable[Player], bodies: Bodies | None
    ) -> None:
        """`preset` is None while a scene is leaving."""
        if preset and preset is not self._preset:
            self._take_up(preset)
        visitors = sum(not player.ghost for player in players) or int(bool(bodies and bodies.are_showing))
        is_hint_due = self._since_visit > ALONE_SECONDS or self._since_hint > HINT_AGAIN_SECONDS
        steps_up = (visitors > self._visitors and is_hint_due) or (visitors and self._is_new)
        self._since_hint = 0.0 if steps_up else self._since_hint + seconds
        self._since_preset = 0.0 if self._is_new else self._since_preset + seconds
        self._since_visit = 0.0 if visitors else self._since_visit + seconds
        self._visitors, self._is_new = visitors, False

        invitation = (bodies and self._dressing.invitation_for_bodies) or self._dressing.invitation
        self.invitation = invitation if self.is_inviting else ""
        hint, caption = self.texts if preset else ("", "")
        if self._since_visit > ALONE_SECONDS:
            call, turn = self.invitation, int(self._since_visit / STAND_SECONDS)
        else:
            call, turn = hint if self._since_hint < HINT_SECONDS else "", 0
            caption = caption if self._since_preset < CAPTION_SECONDS else ""
        self.call.head_for(call, turn, seconds)
        self.caption.head_for(caption, turn, seconds)
