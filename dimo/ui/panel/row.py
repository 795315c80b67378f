"""What every row of the panel can do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dimo.control.commands.tuning import GLIDE_SECONDS, change
from dimo.errors import DimoError
from dimo.settings import Glsl
from dimo.ui.app import App
from dimo.ui.panel.pen import ACCENT, DIM, Pen


class Row:
    """A line of the panel, for one setting. As it stands, it steps through its `options`."""

    keys = "Left, Right choose    Enter types"
    heading = ""  # shown above it
    is_inset = False

    def __init__(self, app: App, setting: Any) -> None:
        self.app, self.setting, self.name = app, setting, setting.name
        self.send: Callable[..., Any] = partial(app.control.send, "panel")
        self.label = setting.name.rpartition(".")[2].replace("_", " ")
        self.detail = "starts the scene afresh" if setting.restarts else ""

    @property
    def value(self) -> Any:
        return self.app.show.preset.values[self.name]

    @property
    def saved(self) -> Any:
        """What a reset goes back to."""
        return self.app.show.preset.saved_value(self.name)

    @property
    def is_changed(self) -> bool:
        return bool(self.value != self.saved)

    @property
    def text(self) -> str:
        return self.spell(self.value)

    def spell(self, value: Any) -> str:
        """As one would type it."""
        return str(value)

    def enter(self, text: Any) -> None:
        self.send(change, {self.name: text}, seconds=GLIDE_SECONDS if isinstance(self.setting, Glsl) else 0)

    def slide(self, value: Any) -> None:
        self.send(change, {self.name: value}, gesture=self.name)

    def options(self) -> dict[str, str]:
        """What to list beside the panel, each with a note."""
        return dict.fromkeys(getattr(self.setting, "options", ()), "")

    def nudge(self, way: int, modifiers: str) -> None:
        if options := list(self.options()):
            place = options.index(self.text) if self.text in options else min(-way, 0)
            faults = []
            for tried in range(1, len(options) + 1):  # past any file that is broken
                try:
                    self.enter(options[(place + way * tried) % len(options)])
                    break
                except DimoError as error:
                    faults.append(error)
            if faults:
                raise faults[0]

    def reset(self, to_default: bool) -> None:
        self.enter(self.setting.default if to_default else self.saved)

    def click(self, share: float) -> bool:
        """A click on the control, this share of the way along. True asks for typing."""
        if share < 0.15 or share > 0.85:
            self.nudge(-1 if share < 0.5 else 1, "")
        return False

    def draw(self, pen: Pen) -> None:
        """The control, which is to the right of the label."""
        pen.text("\u2039", ACCENT if pen.is_chosen else DIM, size=1.3)
        pen.text("\u203a", ACCENT if pen.is_chosen else DIM, align=1, size=1.3)
        pen.text(self.text.replace("_", " ") or "none", align=0.5)
