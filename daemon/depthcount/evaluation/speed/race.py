"""Times stages on clips by turns, so that a busy machine slows all alike."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from depthcount.evaluation.baselines import to_8_bit
from depthcount.evaluation.speed.clips import Clip
from depthcount.evaluation.speed.contenders import CONTENDERS, Shot, Step
from depthcount.evaluation.speed.heap import heap_bytes
from depthcount.evaluation.speed.plan import Stage
from depthcount.evaluation.speed.timings import Timings
from depthcount.pipeline import Pipeline

# Many frames, because in the daemon no peer empties the processor's caches between two of ours.
TURN = 25


def race(clips: Sequence[Clip], stages: Sequence[Stage], rounds: int) -> list[Timings]:
    """Every round starts the stages afresh."""
    timings = [Timings(clip.name) for clip in clips]
    for _ in range(rounds):
        runs = [_run(clip, stages, into) for clip, into in zip(clips, timings, strict=True)]
        for _ in zip_longest(*runs):
            pass
    return timings


def _run(clip: Clip, stages: Sequence[Stage], into: Timings) -> Iterator[None]:
    """Pauses after each turn."""
    steps = {stage: CONTENDERS[stage](clip.settings) for stage in stages}
    shots, untimed = _shots(clip), clip.untimed
    while turn := list(islice(shots, TURN)):
        for stage in stages:
            into.seconds[stage] += [_time(steps[stage], shot) for shot in turn][untimed:]
        into.people += [shot.people for shot in turn[untimed:]]
        into.size = turn[0].depth.shape[1], turn[0].depth.shape[0]
        untimed = max(untimed - TURN, 0)
        turn.clear()  # A small board has room for few frames.
        yield
    before = heap_bytes()
    for stage in stages:
        del steps[stage]
        after = heap_bytes()
        into.held_bytes[stage], before = max(before - after, 0), after


def _shots(clip: Clip) -> Iterator[Shot]:
    """An untimed pipeline goes first, so any kernel that it needs is loaded by then."""
    scout = Pipeline(clip.settings)
    for frame in clip.play():
        seen = scout.process(frame.depth, frame.offset, frame.color)
        grey = to_8_bit(frame.depth)
        yield Shot(frame.depth, frame.offset, frame.color, grey, seen.mask, len(seen.people))


def _time(step: Step, shot: Shot) -> float:
    # Processor time: the peers' longer calls are interrupted more often, which would flatter us.
    before = time.thread_time()
    step(shot)
    return time.thread_time() - before
