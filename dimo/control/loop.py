"""The frame loop of the window, the exhibit and the film: inputs, commands, show, outputs."""

from queue import SimpleQueue
from typing import Protocol

from dimo.control.commands import listed_commands
from dimo.control.controller import Controller
from dimo.errors import DimoError, nearest
from dimo.outputs import Output

Commands = SimpleQueue[tuple]  # from any thread: who sent each, its listed name, and its arguments


class Sender(Protocol):
    def update(self, now: float) -> None:
        """Once a frame, to send the Controller whatever commands are due."""


class Loop:
    def __init__(self, control: Controller, *outputs: Output, is_strict: bool = False) -> None:
        """A sender's DimoError is said and the show goes on, unless the loop `is_strict`."""
        self.control, self.outputs, self.is_strict = control, list(outputs), is_strict
        self.senders: list[Sender] = []
        self.posted = Commands()

    def frame(self, now: float, seconds: float) -> None:
        control = self.control
        players = control.inputs.players(now, control.show.canvas.aspect)
        if (music := control.inputs.music) and now >= 0:  # a film warms up before time 0
            control.hear(music.poll(now))
        self.apply_commands(now)
        control.advance(seconds, players, control.inputs.bodies)
        for output in self.outputs:
            output.present(control.show)

    def apply_commands(self, now: float) -> None:
        """All that a frame does while there is nothing to draw on."""
        control = self.control
        control.now = now
        while not self.posted.empty():
            control.attempt(self._obey, *self.posted.get())
        for sender in self.senders:
            if self.is_strict:
                sender.update(now)
            else:
                control.attempt(sender.update, now)

    def _obey(self, sender: str, name: str, *arguments: object) -> None:
        if not (command := listed_commands().get(name)):
            raise DimoError(f"There is no command {name!r:.60}. {nearest(name, listed_commands())}")
        self.control.send(sender, command.run, *arguments)
