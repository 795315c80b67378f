"""Every preset through each interface: python -m benchmarks.times show|window|render [PRESET...] [--count N]

`show` and `window` give a whole frame in ms: at 1080p with each group, and at 4K with three moving players.
Then comes the CPU's time on a frame, and, on a card, the part of that not spent inside the driver or GLFW.
`window` needs a display of 3840x2160. `render` gives the seconds that the command takes for a second of MP4,
once Python has started.
"""

import argparse
import cProfile
import re
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import dimo
from benchmarks.players import circling, run_for
from dimo import cli
from dimo.cli.timing import time_frame
from dimo.control.pacing import rate_keeper
from dimo.control.pacing.governor import Governor
from dimo.control.pacing.ladder import ladder
from dimo.inputs.inputs import Inputs
from dimo.players import Report, Sighting
from dimo.presets.counts import parse_count
from dimo.presets.preset import DEFAULT_PRESET, listed_presets, load_preset

HD, UHD = (1920, 1080), (3840, 2160)
CASES = {
    "3 moving": (circling(3), HD),
    "3 still": (circling(3, 0), HD),
    "1": (circling(1), HD),
    "16": (circling(16), HD),
    "4K": (circling(3), UHD),
}
CPU_CASES = {"3 moving": ("CPU", "Python"), "16": ("CPU, 16", "Python, 16")}
PROFILED_FRAMES = 7
WAKING_SECONDS = 0.1


class Waits:
    """Adds up the time that a context spends waiting for the GPU."""

    def __init__(self, ctx):
        self.seconds, self._finish, ctx.finish = 0.0, ctx.finish, self

    def __call__(self):
        start = time.perf_counter()
        self._finish()
        self.seconds += time.perf_counter() - start


class ThroughShow:
    frames = 61

    def __init__(self):
        self.show = dimo.Show(size=HD, count=1)
        self._waits = Waits(self.show.ctx)

    def arrange(self, players, size):
        self._players = players
        self.show.resize(size)

    def wake(self):
        """Frames that follow without a pause keep the card awake."""

    def frame(self):
        """Its seconds, and those of them that the CPU worked."""
        self._waits.seconds = 0.0
        took = time_frame(self.show, self._players, 60)
        return took, took - self._waits.seconds


class ThroughWindow:
    """The demo with its panel closed, at the display's pace. A frame runs from the events to the swap."""

    frames = 31

    def __init__(self, waking_seconds):
        from dimo.ui import wiring
        from dimo.ui.pointer import Pointer

        rate_keeper.ladder = lambda limits: ladder(limits)[-1:]  # the governor watches, and has nowhere to go
        self._opened = wiring.open_app(load_preset(), HD, count="200k", greets=False)
        self._app = app = self._opened.__enter__()
        self._pointer = app.add(Pointer(app, waits_for_motion=True))
        wiring.add_tuning(app)
        Governor.time_to_show = lambda *_: 1 / 60  # one tick a frame, however slowly Xvfb swaps
        app.run(2)  # in which it compiles the other presets
        self.show, self._waits, swap = app.show, Waits(app.show.ctx), app.window.swap

        def note_and_swap():
            self._waited = self._waits.seconds
            swap()

        app.window.swap = note_and_swap
        self._waking_seconds, self._ballast = (
            waking_seconds,
            app.show.gpu.buffer(app.show.gpu.max_buffer_bytes),
        )

    def arrange(self, players, size):
        app, self._players = self._app, players
        app.inputs = app.control.inputs = Inputs()
        app.notice = ("", -1e9)
        app.inputs.sources, app.inputs.ghosts_alone = [self._pointer.mouse, self], 0
        app.window.wnd.size = size
        while app.show.size != size:
            app.frame()

    def wake(self):
        """A card with little to do lowers its clock, an H100 to a fifth. This raises it for a while."""
        until = time.perf_counter() + self._waking_seconds
        while time.perf_counter() < until:
            self.show.gpu.zero(self._ballast)
            self.show.ctx.finish()

    def poll(self, now, _):
        seen = tuple(Sighting(p.x, p.y, key=key) for key, p in enumerate(self._players(self.show)))
        return [Report(now, seen, exact=True)]

    def frame(self):
        self._waits.seconds = 0.0
        self._app.frame()
        return self._app.work_seconds, self._app.work_seconds - self._waited


def driver_seconds(frame):
    """The time inside moderngl's C methods and GLFW's poll, which do little but call the system."""
    profile = cProfile.Profile()
    profile.runcall(frame)
    calls = [(getattr(call.code, "co_name", call.code), call.inlinetime) for call in profile.getstats()]
    is_outside = re.compile(r"<method '(?!finish)\w+' of 'mgl\.|poll_events$").match
    return sum(seconds for name, seconds in calls if is_outside(name))


def frame_times(through, preset, count):
    show, row = through.show, {}
    show.choose_count = lambda _: count
    show.load(preset)
    show.reset()
    for case, (players, size) in CASES.items():
        through.arrange(players, size)
        run_for(show, players, 6 if preset.scene == "swarm" else 1)
        through.frame()
        through.wake()
        frames = [through.frame() for _ in range(through.frames)]
        row[case], cpu = (1e3 * median(column) for column in zip(*frames, strict=True))
        if case in CPU_CASES:
            driver = 1e3 * median(driver_seconds(through.frame) for _ in range(PROFILED_FRAMES))
            row.update(zip(CPU_CASES[case], (cpu, cpu - driver), strict=True))
    assert show.count == count
    return {name: row[name] for name in sorted(row, key=lambda name: name not in CASES)}


def render_times(preset, count):
    row = {}
    for case, (width, height) in {"1080p": HD, "4K": UHD}.items():
        with tempfile.TemporaryDirectory() as folder:
            options = (
                f"--size {width}x{height} --count {count or 'auto'} --seconds 1 --warmup 0 --out".split()
            )
            start = time.perf_counter()
            cli.app(["render", preset.name, *options, str(Path(folder, "film.mp4"))], standalone_mode=False)
            row[case] = time.perf_counter() - start
    return row


def counts_for(preset, asked):
    if not (counts := preset.counts):
        return [0]
    usual = 200_000, 2_000_000, 100_000_000 if preset.scene == "swarm" else 16_000_000
    return sorted({min(count, preset.count or counts.most, counts.most) for count in asked or usual})


def report_worst(rows):
    swarm = [(preset, count, row) for preset, count, row in rows if preset.scene == "swarm"]
    default = {count: row for preset, count, row in swarm if preset.name == DEFAULT_PRESET}
    for title, among, measure in (
        (
            "times the default preset",
            swarm * bool(default),
            lambda n, row: max(row[case] / default[n][case] for case in CASES),
        ),
        ("times as long with still players", rows, lambda _, row: row["3 still"] / row["3 moving"]),
        ("times as long at 4K", rows, lambda _, row: row["4K"] / row["3 moving"]),
        ("ms of Python", rows, lambda _, row: max(row["Python"], row["Python, 16"])),
    ):
        if found := [(measure(count, row), preset.name, count) for preset, count, row in among]:
            print("At worst {1:.2f} {0}: {2} at {3:,}".format(title, *max(found)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interface", choices=["show", "window", "render"])
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--count", type=parse_count, action="append")
    parser.add_argument("--drowsy", action="store_true", help="let the card lower its clock in the window")
    options, rows = parser.parse_args(), []
    window = partial(ThroughWindow, 0 if options.drowsy else WAKING_SECONDS)
    through = {"show": ThroughShow, "window": window, "render": lambda: None}[options.interface]()
    for preset in map(load_preset, options.presets or listed_presets()):
        for count in counts_for(preset, options.count):
            row = frame_times(through, preset, count) if through else render_times(preset, count)
            if not rows:
                print(f"{'':14}{'count':>12}" + "".join(f"{name:>11}" for name in row))
            print(f"{preset.name:14}{count:12,}" + "".join(f"{n:11.2f}" for n in row.values()), flush=True)
            rows.append((preset, count, row))
    if through:
        report_worst(rows)


if __name__ == "__main__":
    main()
