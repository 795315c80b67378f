"""`dimo bench`: what this machine can do."""

import json
from typing import Annotated

from typer import Argument, Option

from dimo.cli import options

ONE_OF_EACH_SCENE = ["ribbons", "collision", "field", "black-hole", "life", "foam", "feast"]


def bench(
    presets: Annotated[
        list[str] | None, Argument(metavar="[PRESET]...", help="Default: one of each scene.")
    ] = None,
    changes: options.Changes = None,
    count: options.Count = "auto",
    size: Annotated[
        str | None, Option(metavar="WxH", help="Default: 1920x1080, or 960x540 on a CPU.")
    ] = None,
    seed: options.Seed = 0,
    seconds: Annotated[float, options.seconds_option("How long each count is timed for.")] = 0.6,
    as_json: options.AsJson = False,
) -> None:
    """Find how many particles this machine holds at 60 fps (30 on a CPU), or time one --count."""
    from dimo.cli.timing import fit_count, frame_seconds, ghosts
    from dimo.gpu import Gpu, headless_context
    from dimo.show import Show

    chosen = [options.chosen_preset(name, changes) for name in presets or ONE_OF_EACH_SCENE]
    gpu = Gpu(headless_context())
    rate, usual_size = (30, "960x540") if gpu.is_software else (60, "1920x1080")
    width, height = options.parse_size(size or usual_size)
    renderer, results = gpu.name, []
    if not as_json:
        print(f"{renderer}, {width}x{height}, aiming at {rate} fps")
    for shown in chosen:
        with Show(shown, (width, height), count, seed) as show:
            took = (
                fit_count(show, rate, seconds)
                if count == "auto"
                else frame_seconds(show, ghosts(), rate, seconds)
            )
            results.append(
                {
                    "name": shown.name,
                    "scene": shown.scene,
                    "count": show.count,
                    "frame_ms": round(1e3 * took, 3),
                }
            )
            if not as_json:
                particles = f"{show.count:,} particles" if show.count else ""
                print(f"{shown.name:14}{particles:>25}{1e3 * took:9.2f} ms{1 / took:7.0f} fps", flush=True)
    if as_json:
        print(
            json.dumps(
                {"renderer": renderer, "size": [width, height], "fps": rate, "presets": results}, indent=2
            )
        )
