"""The project's speed goals, each with what a run measured for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from depthcount.evaluation.speed.figures import WITH_PEOPLE, Block
from depthcount.evaluation.speed.plan import Case, Stage

_LEAST_RATIOS: dict[Case, dict[str, float]] = {
    Case.RECORDING: {Stage.MASK: 20, WITH_PEOPLE: 15, Stage.FUSION: 10},
    Case.ONE: {Stage.MASK: 20, WITH_PEOPLE: 15, Stage.FUSION: 10},
    Case.NARROW: {WITH_PEOPLE: 10},
}
_LEAST_RATIO_AT_P99 = 5
_MOST_GROWTH = 1.5


@dataclass(frozen=True, slots=True)
class Target:
    what: str
    clip: str
    ratio: float
    goal: str
    met: bool


def targets(blocks: Sequence[Block]) -> Iterator[Target]:
    for block in blocks:
        suffix = ", narrow vectors" if block.case is Case.NARROW else ""
        for name, least in _LEAST_RATIOS.get(block.case, {}).items():
            if (row := block.stages.get(name)) and row.ratio:
                yield _at_least(f"{name}{suffix}", block, row.ratio, least)
        ratio = block.stages[Stage.PIPELINE].ratio_at_p99
        if block.case in (Case.CROWD, Case.NOISE) and ratio:
            yield _at_least(f"{Stage.PIPELINE}, 99th percentile", block, ratio, _LEAST_RATIO_AT_P99)
    if sizes := [block for block in blocks if block.case is Case.SIZES]:
        yield _growth(
            "time per pixel, {}x{} over {}x{}".format(*sizes[-1].size, *sizes[-2].size), *sizes[-2:]
        )
    if places := [block for block in blocks if block.case is Case.PLACES]:
        yield _growth("time per frame, over that with a tenth as many", *places)


def _at_least(what: str, block: Block, ratio: float, least: float) -> Target:
    return Target(what, block.clip, ratio, f"at least {least}x", ratio >= least)


def _growth(what: str, small: Block, large: Block) -> Target:
    before, after = (
        block.stages.get(WITH_PEOPLE, block.stages[Stage.PIPELINE]).ours.median_ms
        / prod(block.size)
        for block in (small, large)
    )
    ratio = after / before
    return Target(what, large.clip, ratio, f"at most {_MOST_GROWTH}x", ratio <= _MOST_GROWTH)
