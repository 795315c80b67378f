"""Each of the staff's jobs, done in a browser at a phone's size against a real exhibit."""

import json
import subprocess
from datetime import datetime, timedelta

from dimo.exhibit.records import read_status
from tests.desktop import DIMO, wait_for

ODD_NAME = "<img src=x onerror=alert(1)>"


def start_exhibit(desktop, home, *words):
    """Returns its process and the page's address. It would close in two hours."""
    start, end = (f"{datetime.now() + timedelta(hours=later):%I:%M%p}" for later in (-1, 2))
    for folder in ("playlists", "presets"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    playlist = f'hours = "{start}-{end}"\npresets = ["ribbons", "{ODD_NAME}x"]\nseconds = 1000'
    (home / "playlists/default.toml").write_text(playlist)
    (home / f"presets/{ODD_NAME}.toml").write_text('scene = "swarm"\n[look]\nexposure = 1')
    words = ("exhibit", "--camera", "no-such-camera", "--remote", "0", *words)
    exhibit = desktop.start(*words, stderr=subprocess.DEVNULL)
    wait_for(lambda: read_status().get("state") == "showing")
    status = subprocess.run([*DIMO, "status", "--json"], capture_output=True).stdout
    return exhibit, json.loads(status)["remote"]


def jobs(page, desktop):
    """Yields a name, what to do, and a check of the wall or of `dimo status` that then comes true."""

    def tap(*names):
        return lambda: [page.get_by_role("button", name=name, exact=True).click() for name in names]

    def slide(name, value):
        return lambda: page.get_by_role("slider", name=name).fill(str(value))

    def open_late():
        page.get_by_role("combobox").select_option(index=8)
        tap("Yes")()

    def status(**wanted):
        return lambda: wanted.items() <= read_status().items()

    def staff(words):
        return lambda: words in ", ".join(read_status()["staff"])

    def brightest():
        return desktop.screenshot(True).max()

    yield "choose", tap("Play classic"), status(preset="classic")
    yield "hold", tap("Hold this look"), staff("holding classic")
    yield "brightness", slide("Brightness", 50), lambda: 20 < brightest() < 150
    yield "volume", slide("Volume", 30), staff("volume 30%")
    yield "calm hour", tap("Start a calm hour"), lambda: 10 < brightest() < 100
    yield "close early", tap("Close now", "Yes, close"), status(state="closed")
    yield "open late", open_late, lambda: brightest() > 10
    yield "black out", tap("Black out"), lambda: brightest() == 0
    yield "restart", tap("Restart", "Yes, restart"), status(restarts=1)
    wait_for(lambda: read_status()["state"] == "showing")
    assert read_status()["preset"] == "classic" and brightest() == 0 and len(read_status()["staff"]) == 6
    yield "bring back", tap("Bring the picture back"), lambda: brightest() > 10
    yield "playlist", tap("Back to the playlist"), status(preset="ribbons")
    yield "undo all", tap("Undo all changes"), lambda: not read_status()["staff"] and brightest() > 150
