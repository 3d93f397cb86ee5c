"""People as an array that outlives a restart."""

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.people.identity import MOST_EVIDENCE
from depthcount.counting.people.track import Step, Track

FIELDS = 7


def to_array(people: list[Track], offset: float) -> Floats:
    """A row for each: x, y, height, standing height, area, whether low, and seconds still."""
    rows = [(p.x, p.y, p.height, p.stature, p.area, p.is_low, offset - p.moved_at) for p in people]
    return np.array(rows, np.float64).reshape(-1, FIELDS)


def from_array(rows: Floats, offset: float) -> list[Track]:
    return [
        Track(
            number,
            x,
            y,
            height,
            Step(offset, x, y),
            seen_at=offset,
            felt_at=offset,
            moved_at=offset - still,
            sightings=2,
            stature=stature,
            area=area,
            top=height,
            is_low=bool(low),
            lay_at=(x, y),
            is_person=True,
            evidence=MOST_EVIDENCE,
        )
        for number, (x, y, height, stature, area, low, still) in enumerate(rows.tolist(), 1)
    ]
