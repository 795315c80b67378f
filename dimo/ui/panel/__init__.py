"""The artist's instrument: the panel, and the keys for presets, undo and saving."""

from dimo.ui.app import App
from dimo.ui.panel.keys import TuningKeys
from dimo.ui.panel.panel import Panel, PanelSwitch
from dimo.ui.panel.prompt import Prompt
from dimo.ui.panel.unseen import Preparer, Remote


def add_panel(app: App, osc: str | None = None) -> Panel:
    """Add it after the parts that have keys of their own, so that typing reaches none of them."""
    prompt = Prompt(app)
    keys = TuningKeys(app, prompt)
    panel = Panel(app, keys, prompt)
    for part in (PanelSwitch(app, panel), keys, panel, prompt):
        app.add(part)
    if not app.show.gpu.is_software:  # which compiles a shader only when it first runs
        app.add(Preparer(app))
    if osc is not None:
        app.add(Remote(app, keys.tuner, osc))
    return panel
