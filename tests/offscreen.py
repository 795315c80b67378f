"""An App with the panel on a headless context, pressed and clicked from Python."""

from functools import partial

import numpy as np

from dimo.control.pacing.rate_keeper import RateKeeper
from dimo.gpu import headless_context
from dimo.parts.events import Button, KeyPress, Typed
from dimo.show import Show
from dimo.ui import wiring
from dimo.ui.app import App
from dimo.ui.help import Help
from dimo.ui.keys import CommandKeys, WindowKeys


class NoWindow:
    refresh_rate, is_closing, fullscreen = 60, False, False

    def __init__(self, size):
        self.ctx = headless_context()
        self.ctx.__enter__()
        self.size, self.pointer, self.waiting = size, None, []
        self.screen = self.ctx.simple_framebuffer(size)

    def events(self):
        events, self.waiting = self.waiting, []
        return events

    def framebuffer(self):
        return self.screen

    def finish(self):
        self.ctx.finish()

    def swap(self):
        pass

    def close(self):
        self.ctx.detect_framebuffer(0).use()  # or moderngl would later bind the released one
        for resource in (*self.screen.color_attachments, self.screen.depth_attachment, self.screen):
            resource.release()


class Offscreen(App):
    def __init__(self, preset="ribbons", size=(640, 480), count=2000):
        window = NoWindow(size)
        show = Show(preset, size, count, ctx=window.ctx)
        super().__init__(window, show, RateKeeper(show.gpu, str(count), show.preset, size, 60))
        for part in (CommandKeys(self), WindowKeys(self), Help(self, greets=False)):
            self.add(part)
        self.panel = wiring.add_tuning(self)
        self.do = partial(self.control.send, "keys")

    def send(self, *events):
        self.window.waiting += events
        self.frame()
        while self.waiting_events:
            self.frame()

    def press(self, *chords):
        self.send(*map(KeyPress, chords))

    def type(self, text):
        """As a keyboard does it: each character is a key press too."""
        self.send(*(event for letter in text for event in (KeyPress(letter.lower()), Typed(letter))))

    def point(self, x, y):
        self.window.pointer = x, y
        self.frame()

    def click(self, x, y, button="left"):
        self.point(x, y)
        self.send(Button(button, True))
        self.send(Button(button, False))

    def picture(self):
        width, height = self.window.size
        return np.frombuffer(self.window.screen.read(), np.uint8).reshape(height, width, 3)[::-1]
