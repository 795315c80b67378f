"""Keeps visitors' hands off the keys, and the window on its screen."""

from dimo.ui.app import App
from dimo.ui.part import Part, key

IDLE_SECONDS = 600.0  # left unlocked for this long, it locks itself
CHECK_SECONDS = 1.0


class Lock(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.is_locked = True
        self._guarded: list[Part] = []
        self._checked_at = app.now
        self._ghosts, self._is_count_automatic = app.company.ghosts_alone, app.governor.is_automatic

        self._lock()

    def guard(self, *parts: Part) -> None:
        """These get no keys and draw nothing while it is locked."""
        self._guarded += [part for part in parts if part is not self]

    @key("ctrl+shift+l", help="Lock or unlock the exhibit")
    def toggle(self, _: str) -> None:
        if self.is_locked:
            self.is_locked, self.app.muted = False, []
            self.app.window.is_kiosk = False
            self.app.say("Unlocked: the playlist waits. Tab is the panel, F1 the help, and Esc locks again.")
        else:
            self._lock()

    @key("escape", help="Lock the exhibit")
    def escape(self, _: str) -> None:
        self._lock()

    @key("ctrl+shift+q", help="End the exhibit")
    def quit(self, _: str) -> None:
        self.app.is_running = False

    def update(self) -> None:
        app = self.app
        if not self.is_locked and app.now - app.last_event_at > IDLE_SECONDS:
            self._lock()
        if self.is_locked and app.now - self._checked_at > CHECK_SECONDS:
            self._checked_at = app.now
            app.window.keep_fullscreen()

    def _lock(self) -> None:
        """Whatever was left paused or switched off must not stay so for a month."""
        app = self.app
        if not self.is_locked:
            app.is_paused, app.company.ghosts_alone = False, self._ghosts
            if self._is_count_automatic and not app.governor.is_automatic:
                app.governor.resume()
        self.is_locked, app.muted, app.window.is_kiosk = True, self._guarded, True
