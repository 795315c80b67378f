"""The keys that every window has."""

import time

from dimo.render.still import save_still
from dimo.storage import fresh_path, home
from dimo.ui.part import Part, key


class Basics(Part):
    @key("space", help="Pause")
    def pause(self, _: str) -> None:
        self.app.is_paused = not self.app.is_paused
        self.app.say("Paused" if self.app.is_paused else "Playing")

    @key("r", help="Start the scene afresh")
    def reset(self, _: str) -> None:
        self.app.show.reset()

    @key("g", help="Ghosts on or off")
    def ghosts(self, _: str) -> None:
        company = self.app.company
        company.ghosts_alone = 0 if company.ghosts_alone else 3
        self.app.say("Ghosts on" if company.ghosts_alone else "Ghosts off")

    @key("f12", "p", help="Save a screenshot")
    def screenshot(self, _: str) -> None:
        show = self.app.show
        path = fresh_path(
            home() / "screenshots", f"{show.preset.name}-{time.strftime('%Y%m%d-%H%M%S')}", ".png"
        )
        save_still(path, show.image(), show.preset)
        self.app.say(f"Saved {path}")

    @key("f11", help="Fullscreen")
    def fullscreen(self, _: str) -> None:
        self.app.window.fullscreen = not self.app.window.fullscreen

    @key("escape", "ctrl+q", help="Quit")
    def quit(self, _: str) -> None:
        self.app.is_running = False
