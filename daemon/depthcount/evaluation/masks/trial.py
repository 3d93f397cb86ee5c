"""Plays a clip to every method, and scores each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from depthcount.errors import InputError
from depthcount.evaluation.masks.clips import Clip
from depthcount.evaluation.masks.methods import Contest
from depthcount.evaluation.masks.metrics import Measures, Tally, Truth
from depthcount.sources.source import Frame
from depthseg import Mask


class Moment(NamedTuple):
    frame: Frame
    truth: Truth
    masks: dict[str, Mask]


@dataclass(frozen=True)
class Outcome:
    group: str
    clip: str
    measures: dict[str, Measures]


def run_trial(clip: Clip, methods: Sequence[str]) -> tuple[Outcome, Moment]:
    """Also returns the moment with the longest true outline, as the one worth a picture."""
    contest, tallies = Contest(methods, clip.fps), {name: Tally() for name in methods}
    shown, longest = None, -1
    for frame, truth in clip.play():
        masks = contest.masks(frame)
        if truth is None:
            continue
        for name, mask in masks.items():
            tallies[name].add(mask, truth)
        if (outline := int(np.count_nonzero(truth.near_outline.foreground))) > longest:
            shown, longest = Moment(frame, truth, masks), outline
    if shown is None or not any(tally.whole.any() for tally in tallies.values()):
        raise InputError(f"No pixel of {clip.name} is scored. Check its true masks and ROI.bmp.")
    measures = {name: tally.measures() for name, tally in tallies.items()}
    return Outcome(clip.group, clip.name, measures), shown
