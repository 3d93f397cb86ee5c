"""`depthcount evaluate`."""

import json
import re
from typing import Annotated

import typer

from depthcount.cli.progress import progress
from depthcount.errors import InputError

evaluate = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Score against ground truth, beside OpenCV."
)


@evaluate.command()
def counts(
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="A kind of scene, or several with commas. By default, all that last minutes.",
        ),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Scenes of each kind.")] = 2,
    first_seed: Annotated[int, typer.Option(min=0, metavar="N", help="The first's seed.")] = 0,
    size: Annotated[str, typer.Option(metavar="WxH", help="The frames' size.")] = "640x480",
    fps: Annotated[float, typer.Option(min=1, max=120, metavar="N", help="Frame rate.")] = 30,
    processes: Annotated[int, typer.Option(min=1, metavar="N", help="Scenes at once.")] = 1,
    peer: Annotated[bool, typer.Option(help="Also run OpenCV's pipeline, which is slow.")] = True,
    faults: Annotated[bool, typer.Option("--faults", help="List each of our faults.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Score crossings and occupancy in simulated scenes. Delays and errors are the worst seen."""
    columns, rows = _parse_size(size)
    from depthcount.evaluation.counts import report
    from depthcount.evaluation.counts.trial import Trial, run_trials

    trials = [
        Trial(kind, seed, columns, rows, fps, peer)
        for kind in _chosen_kinds(kinds or [])
        for seed in range(first_seed, first_seed + seeds)
    ]
    with progress(run_trials(trials, processes), len(trials), "Scoring") as scored:
        outcomes = list(scored)
    if as_json:
        print(json.dumps(report.document(outcomes)))
        return
    if faults:
        print(*report.fault_list(outcomes), "", sep="\n")
    print(*report.table(outcomes), sep="\n")


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{2,4})x(\d{2,4})", size)
    # Scenes are laid out for a Kinect's field of view.
    if not match or int(match[1]) * 3 != int(match[2]) * 4 or int(match[1]) < 80:
        raise InputError(f"--size {size} is not a 4:3 size of 80x60 or more, such as 320x240.")
    return int(match[1]), int(match[2])


def _chosen_kinds(options: list[str]) -> list[str]:
    from depthcount.sources.simulator.kinds import LONG_KINDS, SCENE_KINDS, check_kind

    kinds = list(dict.fromkeys(kind for option in options for kind in option.split(",")))
    for kind in kinds:
        check_kind(kind)
    return kinds or [kind for kind in SCENE_KINDS if kind not in LONG_KINDS]
