"""What a race measured."""

from collections import defaultdict
from dataclasses import dataclass, field

from depthcount.evaluation.speed.plan import Stage


@dataclass(slots=True)
class Timings:
    """Of one clip. The lists have an item for each timed frame."""

    name: str
    size: tuple[int, int] = (0, 0)  # columns and rows
    people: list[int] = field(default_factory=list)
    seconds: dict[Stage, list[float]] = field(default_factory=lambda: defaultdict(list))
    held_bytes: dict[Stage, int] = field(default_factory=dict)
