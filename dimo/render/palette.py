"""The look's palette, baked into a strip that any shader can read with palette_light()."""

from collections.abc import Iterable

import numpy as np

from dimo.gpu import Gpu
from dimo.players import Player, Rgb
from dimo.presets import Preset
from dimo.render.venue_colours import VenueColours

ENTRIES = 1024  # as in lib/palette.glsl


class Palette:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.strip = gpu.shared["palette_strip"] = gpu.texture((ENTRIES, 1), dtype="f4", repeat=True)
        self._thirds: list[list[float]] = []
        self._venue = VenueColours(())
        gpu.shared.update(self._venue.uniforms)

    def wear(self, colours: tuple[Rgb, ...]) -> bool:
        """A venue's colours, in place of every look's own. True if they are new."""
        if is_new := colours != self._venue.given:
            self._venue = VenueColours(colours)
            self._gpu.shared.update(self._venue.uniforms)
        return is_new

    def settings_for(self, preset: Preset) -> dict[str, Rgb]:
        """The colours that a scene has besides the palette, where the venue's take their place."""
        return self._venue.settings_for(preset) if self._venue.given else {}

    def bake(self, share: float = 1.0) -> None:
        """Moves the strip this share of the way to the present palette. It holds linear light."""
        self._gpu.run("render/palette.comp", ENTRIES, strip=self.strip, share=share)
        self._thirds = []

    def dress(self, players: Iterable[Player], ghost_tint: float) -> None:
        if self._venue.given:
            for player in players:
                player.colour = self._venue.shade_for(player.colour or (1, 1, 1))
        else:
            self._dress_ghosts(players, ghost_tint)

    def _dress_ghosts(self, players: Iterable[Player], share: float) -> None:
        """Moves each ghost's colour toward that of a third of the palette."""
        for ghost in (player for player in players if player.ghost and share):
            if not self._thirds:
                light = np.frombuffer(self.strip.read(), np.float32).reshape(-1, 4)[: ENTRIES // 3 * 3, :3]
                thirds = (
                    np.nan_to_num(light).clip(0, 1).reshape(3, -1, 3) ** 2
                )  # so that the bright count most
                sums = thirds.sum(axis=1) + 1e-6
                self._thirds = ((sums / sums.max(axis=1, keepdims=True)) ** (1 / 4.4)).tolist()
            worn = zip(ghost.colour or (), self._thirds[(ghost.id or 0) % 3], strict=True)
            red, green, blue = (own + share * (new - own) for own, new in worn)
            ghost.colour = red, green, blue
