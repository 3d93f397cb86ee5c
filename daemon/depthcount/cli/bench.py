"""`depthcount bench`."""

import json
import platform
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from depthcount.cli.choices import listed
from depthcount.cli.progress import progress
from depthcount.cli.recordings import RecordingSettings, settings_for
from depthcount.config import Config
from depthcount.errors import InputError


def bench(
    recording: Annotated[
        Path | None,
        typer.Argument(metavar="RECORDING", help="Real frames, beside the simulated ones."),
    ] = None,
    cases: Annotated[
        list[str] | None,
        typer.Option(
            "--case", metavar="NAME", help="One, or several with commas. By default, all."
        ),
    ] = None,
    config: RecordingSettings = None,
    frames: Annotated[
        int, typer.Option(min=10, max=10_000, metavar="N", help="Timed in a round.")
    ] = 100,
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="Times to play them.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure speed and memory on one core of this machine, beside OpenCV's."""
    from depthcount.evaluation.speed.plan import Plan, chosen_cases

    chosen = chosen_cases(listed(cases), recording)
    if config and not recording:
        raise InputError("--config gives a recording's settings. Name the recording too.")
    settings = settings_for(recording, config) if recording else Config()
    plan = Plan(recording, settings, frames, rounds)
    from depthcount.evaluation.speed import report
    from depthcount.evaluation.speed.figures import block_of
    from depthcount.evaluation.speed.targets import targets
    from depthcount.evaluation.speed.worker import run_case

    blocks = []
    with progress(chosen, len(chosen), "Timing") as pending:
        for case in pending:
            for timings in run_case(case, plan):
                blocks.append(block_of(case, timings))
                if not as_json:
                    print(*report.block_table(blocks[-1]), sep="\n", flush=True)
    if as_json:
        figures = {"blocks": blocks, "targets": list(targets(blocks))}
        print(json.dumps({"machine": platform.machine(), **figures}, default=asdict))
    else:
        print(*report.target_table(targets(blocks)), sep="\n")
