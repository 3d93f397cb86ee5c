"""`depthcount bench`."""

import json
import platform
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from depthcount.cli.progress import progress
from depthcount.cli.recordings import RecordingSettings, settings_for
from depthcount.config import Config, load_config
from depthcount.errors import InputError

if TYPE_CHECKING:
    from depthcount.evaluation.benchmark import Comparison
    from depthcount.sources.source import Frame

_FEWEST_FRAMES = 10
_WALK_STARTS = 1.5  # seconds into the demo's scene; the room is still empty then


def bench(
    recording: Annotated[
        Path | None,
        typer.Argument(metavar="[RECORDING]", help="By default, the demo's simulated room."),
    ] = None,
    config: RecordingSettings = None,
    frames: Annotated[
        int, typer.Option(min=_FEWEST_FRAMES, max=1000, metavar="N", help="Frames in a round.")
    ] = 150,
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="Times to play them.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure speed on one core of this machine, beside OpenCV's."""
    settings, clip = (
        _recorded(recording, config, frames) if recording else _simulated(config, frames)
    )
    from depthcount.evaluation.benchmark import benchmark

    with progress(benchmark(clip, settings, rounds), None, "Timing") as timed:
        comparisons = list(timed)
    rows, columns = clip[0].depth.shape
    setup = {
        "input": str(recording or "simulator"),
        "size": f"{columns}x{rows}",
        "frames": len(clip),
        "rounds": rounds,
        "machine": platform.machine(),
    }
    if as_json:
        print(json.dumps({**setup, "comparisons": [asdict(each) for each in comparisons]}))
    else:
        print(", ".join(f"{key}: {value}" for key, value in setup.items()))
        print(_table(comparisons))


def _recorded(folder: Path, file: Path | None, count: int) -> tuple[Config, list["Frame"]]:
    settings = settings_for(folder, file)
    from depthcount.sources.recording.reader import Recording, has_color

    recording = Recording(folder, settings.source.fps, color=has_color(folder))
    clip = list(islice(recording.frames(), count))
    if len(clip) < _FEWEST_FRAMES:
        raise InputError(f"{folder} is too short to time. Give {_FEWEST_FRAMES} frames or more.")
    return settings, clip


def _simulated(file: Path | None, count: int) -> tuple[Config, list["Frame"]]:
    from depthcount.sources.simulator import Simulation, demo_scene
    from depthcount.sources.source import Frame

    scene = demo_scene()
    settings = load_config(file) if file else Config.model_validate(scene.settings)
    simulation = Simulation(scene)
    offsets = [number / settings.source.fps for number in range(count)]
    shots = ((at, simulation.frame_at(_WALK_STARTS + at)) for at in offsets)
    return settings, [Frame(shot.depth, at, shot.color) for at, shot in shots]


def _table(comparisons: list["Comparison"]) -> str:
    row = "{:<23}{:>10}  {:<35}{:>10}{:>8}{:>10}".format
    heading = row("ours", "median ms", "peer", "median ms", "ratio", "of means")
    lines = [
        row(
            each.ours,
            f"{each.ours_median_ms:.3f}",
            each.peer,
            f"{each.peer_median_ms:.3f}",
            f"{each.ratio:.1f}x",
            f"{each.ratio_of_means:.1f}x",
        )
        for each in comparisons
    ]
    return "\n".join([heading, *lines])
