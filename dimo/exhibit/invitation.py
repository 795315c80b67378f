"""The line that asks people to play, shown while nobody does."""

import math

from PIL import Image, ImageDraw, ImageFilter, ImageOps
from slimgui import imgui

from dimo.errors import DimoError
from dimo.exhibit.opening_hours import OpeningHours
from dimo.exhibit.rotation import Rotation
from dimo.gpu import Texture
from dimo.parts.labels import ink
from dimo.parts.part import Part
from dimo.system.fonts import font_for
from dimo.ui.app import App

DELAY_SECONDS = 4.0
FADE_IN_SECONDS, FADE_OUT_SECONDS = 2.0, 0.3
HEIGHT = 0.045  # of the letters, as a share of the screen's shorter side


class Invitation(Part):
    works_while_locked = True

    def __init__(self, app: App, rotation: Rotation, hours: OpeningHours) -> None:
        self.app = app
        self._rotation, self._hours, self._gpu = rotation, hours, app.show.gpu.scope()
        self._texture: Texture | None = None
        self._lettered: object = None
        self._opacity, self._alone_since = 0.0, app.now

    def update(self) -> None:
        app = self.app
        if app.inputs.visitors or not app.is_locked:
            self._alone_since = app.now
        is_wanted = app.now - self._alone_since > DELAY_SECONDS
        change = app.frame_seconds / (FADE_IN_SECONDS if is_wanted else -FADE_OUT_SECONDS)
        self._opacity = min(max(self._opacity + change, 0.0), 1.0)

    @property
    def text(self) -> str:
        playlist, camera = self._rotation.playlist, self._hours.camera
        for_bodies = playlist.invitation_for_bodies if camera and camera.following == "bodies" else ""
        return for_bodies or playlist.invitation

    @property
    def has_overlay(self) -> bool:
        return bool(self._opacity and self.text.strip() and not self._hours.is_closed)

    def overlay(self) -> None:
        app, playlist = self.app, self._rotation.playlist
        (width, height), (flip_x, flip_y) = app.show.size, app.flip
        wanted = (self.text, playlist.font, app.show.size, app.flip)
        if wanted != self._lettered:
            self._gpu.release()
            self._lettered, self._texture = wanted, None
            self._rotation.faults.clear("invitation")
            try:
                picture = lettering(*wanted)
                self._texture = self._gpu.texture(picture.size, dtype="f1", data=picture.tobytes())
            except DimoError as error:
                self._rotation.faults.note("invitation", None, error, "The invitation is left out.")
        if not self._texture:
            return
        # It drifts too slowly to be seen, so that it burns into no screen.
        across, down = self._texture.size
        x = (width - across) / 2 + 0.02 * width * math.sin(app.now / 97)
        y = max(0.92 * height - down, 0) + 0.02 * height * math.sin(app.now / 61)
        x, y = width - across - x if flip_x else x, height - down - y if flip_y else y
        imgui.get_background_draw_list().add_image(
            app.overlay.texture_id(self._texture),
            (x, y),
            (x + across, y + down),
            col=ink((1, 1, 1), 0.92 * self._opacity * app.show.dimmer.level),
        )


def lettering(text: str, font_name: str, screen: tuple[int, int], flip: tuple[bool, bool]) -> Image.Image:
    """White letters on a soft shadow, wrapped to fit the screen."""
    pixels = max(round(HEIGHT * min(screen)), 10)
    font, room = font_for(text, pixels, font_name), 0.84 * screen[0]
    lines = []
    for paragraph in text.strip().splitlines():
        lines.append("")
        for word in paragraph.split():
            # A word that is too long alone, as in scripts without spaces, breaks anywhere.
            for piece in [f"{word} "] if font.getlength(word) <= room else f"{word} ":
                if lines[-1] and font.getlength((lines[-1] + piece).rstrip()) > room:
                    lines.append("")
                lines[-1] += piece
    step = round(1.35 * pixels)
    lines = [line.strip() for line in lines[: max(screen[1] // step - 2, 1)]]
    size = (round(max(map(font.getlength, lines))) + 2 * pixels, step * len(lines) + 2 * pixels)
    letters = Image.new("L", size)
    for number, line in enumerate(lines):
        ImageDraw.Draw(letters).text((size[0] / 2, pixels + (number + 0.5) * step), line, 255, font, "mm")
    picture = Image.new("RGBA", size)
    picture.putalpha(letters.filter(ImageFilter.GaussianBlur(pixels / 3)).point(lambda v: min(4 * v, 170)))
    picture.paste((255, 255, 255, 255), mask=letters)
    picture = ImageOps.mirror(picture) if flip[0] else picture
    return ImageOps.flip(picture) if flip[1] else picture
