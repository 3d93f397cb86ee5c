"""People as an array that outlives a restart."""

from math import inf

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.people.identity import MOST_EVIDENCE
from depthcount.counting.people.track import Step, Track

# The columns. STATURE is the standing height, and STILL is in seconds.
FIELDS = 7
X, Y, HEIGHT, STATURE, AREA, POSTURE, STILL = range(FIELDS)
UPRIGHT, LYING, DORMANT = range(3)
NOTICED_MOVE = 0.15  # metres
NOTICED_SIZE = 0.1  # of someone's area, by which a sleeper is told from bedding


def to_array(people: list[Track], offset: float) -> Floats:
    rows = [
        (p.x, p.y, p.height, p.stature, _size(p), _posture(p), offset - p.moved_at) for p in people
    ]
    return np.array(rows, np.float64).reshape(-1, FIELDS)


def _size(person: Track) -> float:
    return max(person.area, person.bulk) if person.is_low else person.area


def _posture(person: Track) -> int:
    return DORMANT if person.is_dormant else LYING if person.is_low else UPRIGHT


def differ(one: Floats, other: Floats) -> bool:
    """Whether a restart would go differently from the two."""
    if one.shape != other.shape:
        return True
    place = [X, Y, HEIGHT]
    moved = np.abs(one[:, place] - other[:, place]) > NOTICED_MOVE
    resized = ~np.isclose(other[:, AREA], one[:, AREA], rtol=NOTICED_SIZE)
    recounted = (one[:, POSTURE] == DORMANT) != (other[:, POSTURE] == DORMANT)
    return bool(moved.any() or (recounted | (resized & (other[:, POSTURE] == LYING))).any())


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
            bulk=area,
            top=height,
            is_low=posture != UPRIGHT,
            lay_at=(x, y),
            is_person=posture != DORMANT,
            evidence=0.0 if posture == DORMANT else MOST_EVIDENCE,
            was_dismissed=posture == DORMANT,
            dormant_since=offset if posture == DORMANT else inf,
        )
        for number, (x, y, height, stature, area, posture, still) in enumerate(rows.tolist(), 1)
    ]
