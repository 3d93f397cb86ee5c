"""Counts passages over lines."""

from collections.abc import Iterable, Mapping
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from depthcount.config.schema import Line
from depthcount.counting.camera import Floats
from depthcount.counting.events import CrossingEvent
from depthcount.counting.people.track import Track
from depthseg.compiled import kernel

DEAD_BAND = 0.27  # metres on each side, within which someone may still turn back
LAST_BAND = 0.03  # the same for someone who is last seen there
FRAMES = 3  # on each side, for a passage to be sure

# What is remembered of each person at each line. SIDE is 1 inside and -1 outside;
# BEFORE and SINCE count the frames on each side of the last crossing.
SIDE, INSIDE, ALONG, SEEN_AT, CROSSED_AT, CROSSED_ALONG, BEFORE, SINCE = range(8)


class Lines:
    def __init__(self, lines: Mapping[str, Line]) -> None:
        self._names = list(lines)
        self._axes = np.array([_axes(line) for line in lines.values()]).reshape(-1, 2, 3)
        self._memories: WeakKeyDictionary[Track, Floats] = WeakKeyDictionary()
        self.hurried: dict[str, float] = {}  # when a line last had too few frames on one side

    def update(self, people: Iterable[Track], gone: Iterable[Track]) -> list[CrossingEvent]:
        events = []
        for person in people:
            while person.path:
                events += self._step(person, *person.path.popleft(), DEAD_BAND)
        for person in gone:
            if person in self._memories:
                events += self._step(person, person.seen_at, person.x, person.y, LAST_BAND)
        return events

    def _step(
        self, person: Track, offset: float, x: float, y: float, band: float
    ) -> list[CrossingEvent]:
        if not self._names:
            return []
        if (memory := self._memories.get(person)) is None:
            memory = self._memories[person] = np.zeros((len(self._names), 8))
        events = []
        for line in _passed(self._axes, memory, offset, x, y, band).tolist():
            name, last = self._names[line], memory[line].tolist()
            if last[BEFORE] < FRAMES or (band == LAST_BAND and last[SINCE] <= FRAMES):
                self.hurried[name] = offset
            when, height = round(last[CROSSED_AT], 3), round(person.height, 2)
            direction: Literal["in", "out"] = "in" if last[SIDE] > 0 else "out"
            events.append(CrossingEvent(when, name, direction, person.number, height))
        return events


def _axes(line: Line) -> Floats:
    """Times (x, y, 1): metres inside the line, and how far along it from 0 to 1."""
    start = np.array(line.start)
    span = np.array(line.end) - start
    inwards = np.array([-span[1], span[0]]) / np.hypot(*span)
    inwards *= np.sign((np.array(line.inside) - start) @ inwards)
    return np.array([[*axis, -axis @ start] for axis in (inwards, span / (span @ span))])


@kernel
def _passed(
    axes: Floats, memory: Floats, offset: float, x: float, y: float, band: float
) -> NDArray[np.int64]:
    """The lines whose passage this step completes. Going round a line's end is none."""
    passed, count = np.empty(len(axes), np.int64), 0
    for line in range(len(axes)):
        inside = axes[line, 0, 0] * x + axes[line, 0, 1] * y + axes[line, 0, 2]
        along = axes[line, 1, 0] * x + axes[line, 1, 1] * y + axes[line, 1, 2]
        last, side = memory[line], 1 if inside > 0 else -1
        if last[SIDE] == 0:
            last[SIDE] = side
        elif (inside > 0) != (last[INSIDE] > 0):
            share = last[INSIDE] / (last[INSIDE] - inside)
            last[CROSSED_AT] = last[SEEN_AT] + share * (offset - last[SEEN_AT])
            last[CROSSED_ALONG] = last[ALONG] + share * (along - last[ALONG])
            last[BEFORE], last[SINCE] = max(last[SINCE], last[BEFORE]), 0
        last[SINCE] += 1
        last[INSIDE], last[ALONG], last[SEEN_AT] = inside, along, offset
        if side != last[SIDE] and abs(inside) >= band:
            last[SIDE], passed[count] = side, line
            count += 0 <= last[CROSSED_ALONG] <= 1
    return passed[:count]
