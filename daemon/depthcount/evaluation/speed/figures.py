"""Medians, percentiles and ratios from timings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import fmean

import numpy as np

from depthcount.evaluation.speed.plan import Case, Stage
from depthcount.evaluation.speed.timings import Timings

WITH_PEOPLE = f"{Stage.PIPELINE}, people in view"

_PEERS = {
    Stage.MASK: Stage.MOG2,
    Stage.BLOBS: Stage.COMPONENTS,
    Stage.MASK_AND_BLOBS: Stage.USUAL,
    Stage.COUNTING: None,
    Stage.PIPELINE: Stage.USUAL,
    Stage.FUSION: Stage.MOG2_TWICE,
}


@dataclass(frozen=True, slots=True)
class Cost:
    median_ms: float
    mean_ms: float
    p99_ms: float
    megabytes: float | None  # held from one frame to the next


@dataclass(frozen=True, slots=True)
class Row:
    """Both ratios have the peer's median above the line."""

    frames: int
    ours: Cost
    peer: str | None = None
    peers: Cost | None = None
    ratio: float | None = None
    ratio_at_p99: float | None = None


@dataclass(frozen=True, slots=True)
class Block:
    case: Case
    clip: str
    size: tuple[int, int]
    people: float  # counted, on average
    stages: dict[str, Row]


def block_of(case: Case, timings: Timings) -> Block:
    return Block(case, timings.name, timings.size, fmean(timings.people), dict(_rows(timings)))


def _rows(timings: Timings) -> Iterator[tuple[str, Row]]:
    seconds = dict(timings.seconds)
    if Stage.MASK_AND_BLOBS in seconds:
        rest = np.subtract(seconds[Stage.PIPELINE], seconds[Stage.MASK_AND_BLOBS])
        seconds[Stage.COUNTING] = np.maximum(rest, 0).tolist()

    def cost(stage: Stage, chosen: Sequence[int]) -> Cost:
        spent = 1000 * np.array(list(compress(seconds[stage], chosen)))
        median, slowest = np.percentile(spent, (50, 99)).tolist()
        held = timings.held_bytes.get(stage)
        return Cost(median, float(spent.mean()), slowest, None if held is None else held / 1e6)

    def row(stage: Stage, chosen: Sequence[int]) -> Row:
        frames, ours, peer = sum(map(bool, chosen)), cost(stage, chosen), _PEERS[stage]
        if peer is None or peer not in seconds:
            return Row(frames, ours)
        peers = cost(peer, chosen)
        ratios = peers.median_ms / ours.median_ms, peers.median_ms / ours.p99_ms
        return Row(frames, ours, peer, peers, *ratios)

    for stage in _PEERS:
        if stage in seconds:
            yield stage, row(stage, [True] * len(timings.people))
        if stage is Stage.PIPELINE and any(timings.people):
            yield WITH_PEOPLE, row(stage, timings.people)
