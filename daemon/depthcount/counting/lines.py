"""Counts passages over lines."""

from collections.abc import Iterable, Mapping
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from depthcount.config.schema import Line
from depthcount.counting.camera import Floats
from depthcount.counting.events import CrossingEvent
from depthcount.counting.people.track import Step, Track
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
        self._passed = np.empty(len(lines), np.int64)
        self.hurried: dict[str, float] = {}  # when a line last had too few frames on one side

    def update(self, people: Iterable[Track], gone: Iterable[Track]) -> list[CrossingEvent]:
        events: list[CrossingEvent] = []
        for person in people:
            if self._names:
                self._walk(person, person.path, DEAD_BAND, events)
            person.path.clear()
        for person in gone:
            if person in self._memories:
                self._walk(person, [Step(person.seen_at, person.x, person.y)], LAST_BAND, events)
        return events

    def _walk(
        self, person: Track, steps: Iterable[Step], band: float, events: list[CrossingEvent]
    ) -> None:
        if (memory := self._memories.get(person)) is None:
            memory = self._memories[person] = np.zeros((len(self._names), 8))
        for offset, x, y in steps:
            if count := _passed(self._axes, memory, (offset, x, y, band), self._passed):
                for line in self._passed[:count].tolist():
                    name, last = self._names[line], memory[line].tolist()
                    if last[BEFORE] < FRAMES or (band == LAST_BAND and last[SINCE] <= FRAMES):
                        self.hurried[name] = offset
                    events.append(_crossing(person, name, last))


def _crossing(person: Track, line: str, last: list[float]) -> CrossingEvent:
    when, height = round(last[CROSSED_AT], 3), round(person.height, 2)
    return CrossingEvent(when, line, "in" if last[SIDE] > 0 else "out", person.number, height)


def _axes(line: Line) -> Floats:
    """Times (x, y, 1): metres inside the line, and how far along it from 0 to 1."""
    start = np.array(line.start)
    span = np.array(line.end) - start
    inwards = np.array([-span[1], span[0]]) / np.hypot(*span)
    inwards *= np.sign((np.array(line.inside) - start) @ inwards)
    return np.array([[*axis, -axis @ start] for axis in (inwards, span / (span @ span))])


@kernel
def _passed(
    axes: Floats, memory: Floats, step: tuple[float, float, float, float], passed: NDArray[np.int64]
) -> int:
    """Lists in `passed` the lines whose passage this step completes, and gives their number.
    Going round a line's end is none."""
    (offset, x, y, band), count = step, 0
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
    return count
