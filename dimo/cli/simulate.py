"""`dimo simulate`: a gravity run to disk."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from dimo.cli import options
from dimo.errors import DimoError
from dimo.system.ending import ending_postponed

if TYPE_CHECKING:
    from dimo.show import Show

USUAL_FRAMES = 500
USUAL_BYTES = 2 * 10**9  # fewer frames are stored where more would take more than this


def simulate(
    steps: Annotated[int, Option(metavar="N", min=0, max=10**12, help="How many steps to take.")],
    out: Annotated[Path, Option(metavar="RUN.otj", help="The trajectory. RUN.csv gets the diagnostics.")],
    preset: Annotated[
        str | None, Argument(metavar="[PRESET]", help="A gravity preset. Without one, collision.")
    ] = None,
    earlier: Annotated[
        Path | None, Option("--from", metavar="RUN.otj", help="Go on from the last frame of this run.")
    ] = None,
    every: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Steps between stored frames. Without it, up to 500 frames."),
    ] = None,
    velocities: Annotated[
        bool, Option(help="Store velocities, which --from needs. They double the size.")
    ] = True,
    changes: options.Changes = None,
    count: options.Count = "auto",
    seed: options.Seed = 0,
    force: Annotated[bool, Option("--force", help="Replace a run of the same name.")] = False,
) -> None:
    """Run the gravity scene to disk. No display is needed."""
    from dimo.cli.recording import check_destination, check_unread, files_read, with_progress
    from dimo.scenes.gravity.recorder import Recorder
    from dimo.scenes.gravity.runs.companions import preset_for, preset_path, table_path
    from dimo.show import Show

    check_destination(out, [earlier], (".otj",))
    for path in (out, table_path(out)):
        if path.exists() and not force:
            raise DimoError(f"{path} exists already. Choose another --out, or add --force to replace it.")
    changed = options.parse_changes(changes)
    if earlier:
        show = _continued(earlier, preset, changed, count)
    else:
        show = Show(preset_for(preset), (16, 16), count, seed, changed)
    with show, ending_postponed() as signals:
        if not force:  # with it, a run may be made again from its own stored preset
            check_unread(preset_path(out), files_read(show.preset))
        frame_bytes = show.count * (24 if velocities else 12)
        every = every or _usual_gap(steps, frame_bytes)
        _check_space(out, frame_bytes * (steps // every + 2))
        with Recorder(out, show.scene, velocities) as recorder:
            for step in with_progress(steps, "Simulating"):
                is_last = bool(signals)
                recorder.step(is_stored=is_last or (step + 1) % every == 0 or step + 1 == steps)
                if is_last:
                    break
        print(f"{'Stopped early. ' if signals else ''}Wrote {out}: {recorder.summary}")


def _continued(path: Path, preset: str | None, changed: dict[str, str], count: str) -> "Show":
    from dimo.presets.counts import parse_count
    from dimo.scenes.gravity.runs.companions import preset_for
    from dimo.scenes.gravity.runs.otj import Trajectory
    from dimo.show import Show

    with Trajectory(path) as run:
        if not run.has_velocities:
            raise DimoError(
                f"{path} holds no velocities, so it cannot be continued. Use a run that has them."
            )
        if count != "auto" and parse_count(count) != run.count:
            raise DimoError(
                f"{path} has {run.count:,} bodies, which --count cannot change. Leave --count out."
            )
        stored = preset_for(preset, run).with_values({"gravity.dt": run.dt})
        show = Show(stored, (16, 16), run.count, settings=changed)
        show.scene.continue_from(run)
        return show


def _check_space(out: Path, needed: int) -> None:
    from rich.filesize import decimal

    free = shutil.disk_usage(out.parent).free + (out.stat().st_size if out.exists() else 0)
    if needed > free:
        raise DimoError(f"The run would take {decimal(needed)}, and {decimal(free)} is free. Raise --every.")


def _usual_gap(steps: int, frame_bytes: int) -> int:
    """1, 2 or 5 times a power of ten."""
    least = steps / max(min(USUAL_FRAMES, USUAL_BYTES // frame_bytes), 1)
    return next(gap for power in range(13) for digit in (1, 2, 5) if (gap := digit * 10**power) >= least)
