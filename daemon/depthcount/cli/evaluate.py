"""`depthcount evaluate`."""

import json
import logging
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from depthcount.cli.choices import listed
from depthcount.cli.model import Model
from depthcount.cli.progress import progress
from depthcount.cli.recordings import settings_for
from depthcount.errors import InputError

if TYPE_CHECKING:
    from depthcount.evaluation.masks.clips import Clip
    from depthcount.evaluation.masks.trial import Outcome

log = logging.getLogger(__name__)

Kinds = Annotated[
    list[str] | None,
    typer.Option(
        "--kind",
        metavar="KIND",
        help="A kind of scene, or several with commas. By default, all that suit.",
    ),
]
Seeds = Annotated[int, typer.Option(min=1, metavar="N", help="Scenes of each kind.")]
FirstSeed = Annotated[int, typer.Option(min=0, metavar="N", help="The first's seed.")]
Size = Annotated[str, typer.Option(metavar="WxH", help="The scenes' frame size.")]
Rate = Annotated[float, typer.Option(min=1, max=120, metavar="N", help="The scenes' frame rate.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")]

evaluate = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Score against ground truth, beside OpenCV."
)


@evaluate.command()
def counts(
    kinds: Kinds = None,
    seeds: Seeds = 2,
    first_seed: FirstSeed = 0,
    size: Size = "640x480",
    fps: Rate = 30,
    model: Annotated[
        Model, typer.Option(help="The segmentation.model to count with.")
    ] = Model.DEPTH,
    processes: Annotated[int, typer.Option(min=1, metavar="N", help="Scenes at once.")] = 1,
    peer: Annotated[bool, typer.Option(help="Also run OpenCV's pipeline, which is slow.")] = True,
    faults: Annotated[bool, typer.Option("--faults", help="List each of our faults.")] = False,
    as_json: AsJson = False,
) -> None:
    """Score crossings and occupancy in simulated scenes. Delays and errors are the worst seen."""
    columns, rows = _parse_size(size)
    from depthcount.evaluation.counts import report
    from depthcount.evaluation.counts.trial import Trial, run_trials
    from depthcount.sources.simulator import LONG_KINDS, SCENE_KINDS

    short_kinds = [kind for kind in SCENE_KINDS if kind not in LONG_KINDS]
    trials = [
        Trial(kind, seed, columns, rows, fps, peer, model.value)
        for kind in _chosen_kinds(kinds) or short_kinds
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


@evaluate.command()
def masks(
    recordings: Annotated[
        list[Path] | None,
        typer.Argument(metavar="RECORDING", help="Folders with true masks. By default, scenes."),
    ] = None,
    kinds: Kinds = None,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method", metavar="NAME", help="One or several. By default, all that apply."
        ),
    ] = None,
    seeds: Seeds = 1,
    first_seed: FirstSeed = 0,
    size: Size = "640x480",
    fps: Rate = 30,
    pictures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw the masks and a ROC plot there.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score foreground masks in simulated scenes, our recordings or SBM-RGBD's."""
    shape = _parse_size(size)
    from depthcount.evaluation.masks import report
    from depthcount.evaluation.masks.clips import recording_clip, scene_clip
    from depthcount.sources.simulator import MASK_KINDS

    clips = [recording_clip(one, settings_for(one, None).source.fps) for one in recordings or ()]
    clips += [
        scene_clip(kind, seed, shape, fps)
        for kind in _chosen_kinds(kinds) or (() if recordings else MASK_KINDS)
        for seed in range(first_seed, first_seed + seeds)
    ]
    _require_own_names(clips)
    outcomes = _score([(clip, _methods_for(clip, listed(methods))) for clip in clips], pictures)
    print(json.dumps(report.document(outcomes)) if as_json else "\n".join(report.table(outcomes)))


def _require_own_names(clips: list["Clip"]) -> None:
    for name, uses in Counter(clip.name for clip in clips).items():
        if uses > 1:
            raise InputError(f"Two recordings are called {name}. Rename one, or score them apart.")


def _methods_for(clip: "Clip", chosen: list[str]) -> list[str]:
    from depthcount.evaluation.masks.methods import available_methods, check_method, needs_color

    for name in chosen:
        check_method(name)
        if needs_color(name) and not clip.has_color:
            raise InputError(f"{clip.name} has no registered colour, so leave out {name}.")
    if not (chosen or clip.has_color):
        log.info("%s has no registered colour, so only depth methods run on it", clip.name)
    return chosen or [one for one in available_methods() if clip.has_color or not needs_color(one)]


def _score(trials: list[tuple["Clip", list[str]]], folder: Path | None) -> list["Outcome"]:
    from depthcount.evaluation.masks import pictures, report
    from depthcount.evaluation.masks.trial import run_trial
    from depthcount.sources.recording.masks import make_folder, write_png

    if folder:
        make_folder(folder)
    outcomes = []
    with progress(trials, len(trials), "Scoring") as pending:
        for clip, methods in pending:
            outcome, moment = run_trial(clip, methods)
            outcomes.append(outcome)
            if folder:
                write_png(folder / f"{clip.name}.png", pictures.side_by_side(moment))
    if folder:
        write_png(folder / "roc.png", pictures.roc_plot(report.overall(outcomes)))
    return outcomes


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{2,4})x(\d{2,4})", size)
    # Scenes are laid out for a Kinect's field of view.
    if not match or int(match[1]) * 3 != int(match[2]) * 4 or int(match[1]) < 80:
        raise InputError(f"--size {size} is not a 4:3 size of 80x60 or more, such as 320x240.")
    return int(match[1]), int(match[2])


def _chosen_kinds(options: list[str] | None) -> list[str]:
    from depthcount.sources.simulator.kinds import check_kind

    for kind in (kinds := listed(options)):
        check_kind(kind)
    return kinds
