"""A venue's own colours, as they stand in for a palette, the players' colours and a scene's."""

import math

from dimo.players import COLOURS, Rgb
from dimo.players.packing import packed
from dimo.presets import Preset
from dimo.settings import Colour

WEAKEST = 0.9  # of a wash, in its strongest channel; a pastel is laid on more thickly
PALER = 0.6  # the share of white in the last player's shade


class VenueColours:
    def __init__(self, given: tuple[Rgb, ...]) -> None:
        self.given = given
        # Darkest first, as in a flame. As light they are all at full strength, or navy would not show.
        self._colours = sorted(given, key=lambda colour: 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2])
        self._lit = [_at_full_strength(colour) for colour in self._colours]
        self._shades: dict[Rgb, Rgb] = {}
        for place, usual in enumerate(COLOURS.values() if given else ()):
            # Each its own, so that players can tell themselves apart. The first get the lightest.
            again, which = divmod(place, len(given))
            white = PALER * again / max(len(COLOURS) / len(given) - 1, 3) + place / 1000
            self._shades[usual] = _paler(self._lit[-1 - which], white)

    @property
    def uniforms(self) -> dict[str, object]:
        """For render/venue_colours.glsl."""
        return {
            "venue_colour_count": len(self.given),
            "venue_colours": packed(part for colour in self._lit for part in (*colour, 0)),
            "venue_pigments": packed(part for colour in self._colours for part in (*_pigment(colour), 0)),
        }

    def shade_for(self, colour: Rgb) -> Rgb:
        if colour in self._shades.values():
            return colour
        return self._shades.get(colour) or self._shades[min(self._shades, key=lambda c: math.dist(c, colour))]

    def settings_for(self, preset: Preset) -> dict[str, Rgb]:
        """Each takes the next of the venue's, and stays as pale as it was."""
        names = [
            name
            for name, setting in preset.settings.items()
            if isinstance(setting, Colour) and not name.startswith(("palette.", "force."))
        ]
        return {
            name: _paler(self._lit[(place - 1) % len(self._lit)], min(preset.values[name]) ** 2)
            for place, name in enumerate(names)
        }


def _at_full_strength(colour: Rgb) -> Rgb:
    if (top := max(colour)) - min(colour) < 0.04:  # black and grey have no hue to raise
        return 1.0, 1.0, 1.0
    return colour[0] / top, colour[1] / top, colour[2] / top


def _pigment(colour: Rgb) -> list[float]:
    """White has none, so it becomes grey."""
    taken = [-math.log(min(max(part, 0.1), 0.95)) for part in colour]
    return [part * max(WEAKEST / max(taken), 1) for part in taken]


def _paler(colour: Rgb, white: float) -> Rgb:
    red, green, blue = (min(part + (1 - part) * white, 1.0) for part in colour)
    return red, green, blue
