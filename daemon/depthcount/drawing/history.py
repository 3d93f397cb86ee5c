"""What a picture shows of the past: trails and totals."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from depthcount.counting.events import CrossingEvent
from depthcount.pipeline import Result

TRAIL_SECONDS = 3.0

Step = tuple[float, float, float]  # offset, x, y


@dataclass(frozen=True, slots=True)
class History:
    trails: Mapping[int, tuple[Step, ...]] = field(default_factory=dict)  # by track
    totals: Mapping[tuple[str, str], int] = field(default_factory=dict)  # by line and direction

    def after(self, result: Result) -> "History":
        oldest = result.offset - TRAIL_SECONDS
        trails = {
            person.track: (
                *(step for step in self.trails.get(person.track, ()) if step[0] >= oldest),
                (result.offset, person.x, person.y),
            )
            for person in result.people
        }
        totals = Counter(self.totals)
        totals.update((e.line, e.direction) for e in result.events if isinstance(e, CrossingEvent))
        return History(trails, totals)
