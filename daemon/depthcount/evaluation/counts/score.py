"""What a counter got right and wrong in one scene."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import acos, degrees
from typing import Literal

import numpy as np

from depthcount.counting.camera import Pose
from depthcount.counting.events import CrossingEvent
from depthcount.evaluation.counts.expected import (
    CALIBRATING,
    UNKNOWN,
    Counts,
    Expected,
    Flags,
    Place,
)
from depthcount.sources.simulator import Passage

MATCH_SECONDS = 1.0  # between a passage and the crossing that reports it


@dataclass(frozen=True, order=True)
class Fault:
    offset: float
    kind: Literal["missed", "extra", "count"]
    detail: str
    seconds: float = 0.0


@dataclass
class Score:
    passages: int = 0
    view_seconds: float = 0.0
    view_wrong: float = 0.0
    zone_seconds: float = 0.0
    zone_wrong: float = 0.0
    false_events: int = 0
    to_occupied: list[float] = field(default_factory=list)
    to_empty: list[float] = field(default_factory=list)
    height_error: float | None = None  # metres; None without a calibration
    tilt_error: float | None = None  # degrees between the true vertical and the one found
    faults: list[Fault] = field(default_factory=list)

    def add_crossings(self, passages: Sequence[Passage], events: Sequence[CrossingEvent]) -> None:
        """In order of time, each passage takes the earliest crossing that fits it."""
        self.passages += len(passages)
        unmatched = sorted(events, key=lambda event: event.offset)
        for passage in sorted(passages):
            match = next((event for event in unmatched if _reports(event, passage)), None)
            if match:
                unmatched.remove(match)
            else:
                detail = f"{passage.line} {passage.direction}, person {passage.person}"
                self.faults.append(Fault(passage.offset, "missed", detail))
        for event in unmatched:
            detail = f"{event.line} {event.direction}, track {event.track}"
            self.faults.append(Fault(event.offset, "extra", detail))

    def add_counts(self, place: Place, expected: Expected, counts: Counts, fps: float) -> None:
        scored = expected.offsets >= CALIBRATING
        wrong = ~expected.accepts(counts)
        changed = np.diff(counts, prepend=UNKNOWN) != 0
        self.false_events += int((wrong & changed).sum())
        self.faults += _count_faults(place, expected, counts, wrong & scored, fps)
        seconds, wrong_seconds = int(scored.sum()) / fps, int((wrong & scored).sum()) / fps
        if place is None:
            self.view_seconds, self.view_wrong = seconds, wrong_seconds
            self._add_delays(expected, counts, fps)
        else:
            self.zone_seconds += seconds
            self.zone_wrong += wrong_seconds

    def add_calibration(self, true: Pose, found: Pose) -> None:
        self.height_error = abs(found.height - true.height)
        self.tilt_error = degrees(acos(min(float(true.rotation[2] @ found.rotation[2]), 1.0)))

    def _add_delays(self, expected: Expected, counts: Counts, fps: float) -> None:
        """A wait that never ends is as long as the visit, or the gap, in which it fell."""
        excused = expected.may_be_unknown & (counts == UNKNOWN)
        for start, end in _runs(expected.possibly > 0):
            sure = np.flatnonzero(expected.surely[start:end] > 0)
            if sure.size:
                self.to_occupied.append(
                    _wait(((counts > 0) | excused)[start + sure[0] : end]) / fps
                )
        for start, end in _runs(expected.possibly == 0):
            if start > 0:
                self.to_empty.append(_wait(((counts == 0) | excused)[start:end]) / fps)


def score_counts(
    expected: Mapping[Place, Expected], counts: Mapping[Place, Sequence[int | None]], fps: float
) -> Score:
    score = Score()
    for place, truth in expected.items():
        reported = np.array([UNKNOWN if count is None else count for count in counts[place]])
        score.add_counts(place, truth, reported, fps)
    return score


def _reports(event: CrossingEvent, passage: Passage) -> bool:
    alike = (event.line, event.direction) == (passage.line, passage.direction)
    return alike and abs(event.offset - passage.offset) <= MATCH_SECONDS


def _runs(flags: Flags) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _wait(done: Flags) -> int:
    return int(done.argmax()) if done.any() else len(done)


def _count_faults(
    place: Place, expected: Expected, counts: Counts, wrong: Flags, fps: float
) -> Iterator[Fault]:
    for start, end in _runs(wrong):
        said = "/".join("unknown" if n == UNKNOWN else str(n) for n in np.unique(counts[start:end]))
        least, most = expected.least[start], expected.most[start]
        right = str(least) if least == most else f"{least} to {most}"
        right = "unknown" if expected.must_be_unknown[start] else right
        where = "view" if place is None else f"zone {place}"
        yield Fault(start / fps, "count", f"{where}: {said}, not {right}", (end - start) / fps)
