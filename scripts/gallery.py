"""Renders docs/gallery.md, its pictures and the README's: python -m scripts.gallery [PRESET... | readme]

Run it on a graphics card. With names, only those pictures are rendered again.
"""

import cmath
import math
import sys
from functools import cache
from itertools import groupby
from pathlib import Path

from PIL import Image

from dimo import Player, Show
from dimo.cli.timing import ghosts
from dimo.inputs.analysers import Analysis
from dimo.inputs.inputs import Inputs
from dimo.presets.preset import DEFAULT_PRESET, load_preset
from dimo.system.storage import shipped
from dimo.venue import Calibration
from tests.inputs.lobby import SHIRTS, SKINS, Lobby

DOCS = Path(__file__).parent.parent / "docs"
USUAL_SECONDS, SWIPE_TICKS = 16, 50
SECONDS = {"black-hole": 12, "collision": 130, "feast": 8, "foam": 14, "merger": 27, "spiral": 35}
SIZE, MIRROR = (1920, 1080), "radiance"
FIRST_FRAME, LAST_FRAME = 300, 380  # of the Dancer, at 30 a second


def picture(show, width):
    return Image.fromarray(show.image()).resize((width, width * 9 // 16), Image.Resampling.LANCZOS)


def hand(share):
    """It sweeps an S across the wall."""
    return Player(-1.25 + 2.2 * share, -0.1 - 0.42 * math.sin(5.2 * share), id=20, colour=(1.0, 0.45, 0.2))


def swept(preset):
    with Show(preset, SIZE, seed=1) as show:
        haunting, end = ghosts(), 60 * SECONDS.get(preset.name, USUAL_SECONDS)
        while show.tick < end:
            share = 1 - (end - 1 - show.tick) / SWIPE_TICKS
            show.step([*haunting(show), *([hand(max(share, 0))] if share > -3 else [])])
        return picture(show, 560)


def render_preset(preset):
    is_mirror = preset.values["look.stand_ins"]
    shown = next(danced(preset, [FIRST_FRAME + 8], 560))[0] if is_mirror else swept(preset)
    shown.save(DOCS / "gallery" / f"{preset.name}.jpg", quality=82, optimize=True)


class Dancer:
    """Walks into a Lobby, and swings both arms."""

    def strokes(self, time, _):
        walk = 1 - min(time / 2, 1)
        sway, stride = 0.05 * math.sin(1.6 * time), 0.35 * walk**0.3 * math.sin(7 * time)
        hips, shirt, skin = 0.89 - 1.1 * walk + 0.62j, SHIRTS[0], SKINS[1]
        neck = hips + cmath.rect(0.27, -math.pi / 2 - 0.6 * sway)
        head = neck + 0.36 * (neck - hips)
        parts = [
            (hips, neck + 0.05j, 0.145, shirt),
            (neck, head, 0.04, skin),
            (head, head - 0.02j, 0.09, skin),
        ]
        for side in (1, -1):
            hip, shoulder = hips + 0.04 * side, neck + 0.075 * side + 0.02j
            foot = hip + cmath.rect(0.36, math.pi / 2 - side * (0.2 * (1 - walk) + stride))
            lift = (1 - walk) * (1.55 + 0.75 * math.sin(math.pi * time + side))
            upper, fore = (cmath.rect(0.16, math.pi / 2 - side * (0.15 + k * lift)) for k in (1, 1.25))
            elbow, wrist = shoulder + upper, shoulder + upper + fore
            parts += [(hip, foot, 0.07, (80, 45, 35)), (shoulder, elbow, 0.052, shirt)]
            parts += [(elbow, wrist, 0.042, shirt), (wrist, wrist + 0.15 * fore, 0.05, skin)]
        return parts


@cache
def footage():
    """Each frame of the Dancer: the camera's picture, and what the real tracker finds in it."""
    lobby, analysis, calibration = Lobby([Dancer()], height=360), Analysis("bodies"), Calibration()

    def seen(now):
        frame = lobby.frame(now)
        return frame, analysis.see(frame, now, calibration, False).report(calibration, SIZE[0] / SIZE[1])

    return [seen(frame / 30) for frame in range(LAST_FRAME)]


class Replay:
    def poll(self, now, _):
        return [footage()[round(30 * now)][1]]


def danced(preset, frames, width):
    """What the wall shows and what the camera sees, at these frames."""
    inputs = Inputs()
    inputs.sources.append(Replay())
    with Show(preset, SIZE) as show:
        for frame in range(max(frames) + 1):
            players = inputs.players(frame / 30, show.canvas.aspect)
            for _ in range(2):
                show.step(players, inputs.bodies)
            if frame in frames:
                yield picture(show, width), Image.fromarray(footage()[frame][0][:, ::-1, ::-1])


def render_readme():
    frames = []
    for preset in (MIRROR, DEFAULT_PRESET):
        for wall, seen in danced(preset, range(FIRST_FRAME, LAST_FRAME, 2), 800):
            wall.paste(seen.resize((160, 90)), (8, wall.height - 98))
            frames.append(wall)
    frames[0].save(DOCS / "dimo.webp", save_all=True, append_images=frames[1:], duration=67, quality=55)


def write_page(presets):
    lines = [
        "# Gallery",
        "",
        "Every shipped preset, as someone plays it. Open one with `dimo demo NAME`.",
        "`python -m scripts.gallery` makes this page.",
    ]
    for scene, group in groupby(presets, lambda preset: preset.scene):
        cells = [f"![{p.name}](gallery/{p.name}.jpg)<br>**{p.name}**: {p.description}" for p in group]
        lines += ["", f"## [{scene}]({scene}.md)", "", "| | |", "| --- | --- |"]
        lines += [f"| {' | '.join([*cells, ''][n : n + 2])} |" for n in range(0, len(cells), 2)]
    (DOCS / "gallery.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    presets = [load_preset(path) for path in sorted(shipped("presets").glob("*.toml"))]
    presets.sort(key=lambda preset: (preset.name != DEFAULT_PRESET, preset.scene != "swarm", preset.scene))
    (DOCS / "gallery").mkdir(exist_ok=True)
    write_page(presets)
    for preset in presets:
        if preset.name in sys.argv[1:] or not sys.argv[1:]:
            render_preset(preset)
    if "readme" in sys.argv[1:] or not sys.argv[1:]:
        render_readme()


if __name__ == "__main__":
    main()
