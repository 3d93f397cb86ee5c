"""Times us beside the peers, on one core, on the same frames."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import fmean, median

import cv2

from depthcount.config import Config
from depthcount.evaluation.baselines import Grey, Subtractor, UsualPipeline, to_8_bit
from depthcount.pipeline import Pipeline
from depthcount.sources.source import Frame
from depthseg import DepthSegmenter, FusionSegmenter

# Contenders take turns, so that a busy machine slows all alike. A turn is many frames long,
# because in the daemon no peer empties the processor's caches between two of our frames.
_TURN = 25
_WARM_UP_SHARE = 0.2  # of each round: compiling, and learning the background and the floor

Step = Callable[[int], object]  # processes the frame of that number


@dataclass(frozen=True, slots=True)
class Comparison:
    """Milliseconds a frame. The mean includes the rare slow frames that the median hides."""

    ours: str
    peer: str
    ours_median_ms: float
    peer_median_ms: float
    ratio: float
    ratio_of_means: float


def benchmark(frames: Sequence[Frame], config: Config, rounds: int) -> Iterator[Comparison]:
    greys = [to_8_bit(frame.depth) for frame in frames]
    colors = [frame.color for frame in frames if frame.color is not None]

    def segmenters() -> tuple[Step, Step]:
        ours = DepthSegmenter(fps=config.source.fps)
        return (
            lambda n: ours.apply(frames[n].depth, offset=frames[n].offset),
            _over(greys, Subtractor("MOG2").apply),
        )

    def pipelines() -> tuple[Step, Step]:
        ours = Pipeline(config)
        return (
            lambda n: ours.process(frames[n].depth, frames[n].offset, frames[n].color),
            _over(greys, UsualPipeline().process),
        )

    def fusions() -> tuple[Step, Step]:
        ours = FusionSegmenter(fps=config.source.fps)
        by_color, by_depth = (
            _over(colors, Subtractor("MOG2").apply),
            _over(greys, Subtractor("MOG2").apply),
        )
        return (
            lambda n: ours.apply(frames[n].depth, colors[n], frames[n].offset),
            lambda n: (by_color(n), by_depth(n)),
        )

    races = [
        ("DepthSegmenter.apply", "MOG2 apply", segmenters),
        ("Pipeline.process", "MOG2, opening, median, components", pipelines),
    ]
    if colors:
        races.append(("FusionSegmenter.apply", "MOG2 apply on colour and on depth", fusions))
    for ours, peer, start in races:
        with _one_core():
            yield compare(ours, peer, *race(start, len(frames), rounds))


def race(
    start: Callable[[], tuple[Step, Step]], frames: int, rounds: int
) -> tuple[list[float], list[float]]:
    """Each contender's seconds for each frame. Every round starts them afresh."""
    seconds: tuple[list[float], list[float]] = [], []
    warm_up = max(1, round(frames * _WARM_UP_SHARE))
    for _ in range(rounds):
        steps = start()
        for first in range(0, frames, _TURN):
            for step, spent in zip(steps, seconds, strict=True):
                turn = {n: _time(step, n) for n in range(first, min(first + _TURN, frames))}
                spent.extend(taken for n, taken in turn.items() if n >= warm_up)
    return seconds


def compare(
    ours: str, peer: str, our_seconds: Sequence[float], peer_seconds: Sequence[float]
) -> Comparison:
    our_median, peer_median = median(our_seconds), median(peer_seconds)
    return Comparison(
        ours,
        peer,
        round(1000 * our_median, 3),
        round(1000 * peer_median, 3),
        round(peer_median / our_median, 2),
        round(fmean(peer_seconds) / fmean(our_seconds), 2),
    )


def _over(greys: Sequence[Grey], process: Callable[[Grey], object]) -> Step:
    return lambda number: process(greys[number])


def _time(step: Step, number: int) -> float:
    # Processor time: the peers' longer calls are interrupted more often, which would flatter us.
    before = time.thread_time()
    step(number)
    return time.thread_time() - before


@contextmanager
def _one_core() -> Iterator[None]:
    cores, threads = os.sched_getaffinity(0), cv2.getNumThreads()
    os.sched_setaffinity(0, {max(cores)})
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
        cv2.setNumThreads(threads)
