"""Which counts are right, frame by frame, for the whole view and for each zone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from depthcount.config.schema import Zone
from depthcount.counting.camera import Floats
from depthcount.evaluation.counts.areas import metres_inside
from depthcount.sources.simulator import Scene, TruePerson

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Place = str | None  # a zone's name, or None for the whole view

UNKNOWN = -1
CALIBRATING = 2.0  # seconds at the start that are not scored
ARRIVAL_SECONDS, ARRIVAL_FRAMES = 0.3, 3
DEPARTURE_SECONDS = 2.0  # also the time to notice that sight is lost or back
LEFT_BEHIND_SECONDS = 5.0
ZONE_EDGE = 0.2  # metres on each side of it, in which a head may count or not


def arrival_seconds(fps: float) -> float:
    return max(ARRIVAL_SECONDS, ARRIVAL_FRAMES / fps)


@dataclass(frozen=True)
class Expected:
    """One value a frame."""

    offsets: Floats
    surely: Counts  # people who are there
    possibly: Counts  # those, and the ones at an edge
    least: Counts  # the same two, once a counter has had its time to notice
    most: Counts
    may_be_unknown: Flags
    must_be_unknown: Flags

    def accepts(self, counts: Counts) -> Flags:
        within = (self.least <= counts) & (counts <= self.most) & ~self.must_be_unknown
        return np.where(counts == UNKNOWN, self.may_be_unknown, within)


class TruthLog:
    def __init__(self, scene: Scene, zones: Mapping[str, Zone], fps: float) -> None:
        self._scene, self._zones, self._fps = scene, zones, fps
        self._known: set[int] = set()
        self._tallies: dict[Place, list[tuple[int, int]]] = {name: [] for name in (None, *zones)}

    def add(self, people: Sequence[TruePerson]) -> None:
        """Someone hidden must stay counted, but need not be counted before they were seen."""
        there = [person for person in people if person.presence != "away"]
        self._known = {
            person.index
            for person in there
            if person.presence == "in_view" or person.index in self._known
        }
        sure = [person.index in self._known and person.presence != "edge" for person in there]
        self._tallies[None].append((sum(sure), len(there)))
        for name, zone in self._zones.items():
            depths = [metres_inside(zone, person.x, person.y) for person in there]
            surely = sum(
                known and deep > ZONE_EDGE for known, deep in zip(sure, depths, strict=True)
            )
            self._tallies[name].append((surely, sum(deep >= -ZONE_EDGE for deep in depths)))

    def expected(self, place: Place) -> Expected:
        surely, possibly = np.array(self._tallies[place]).T
        offsets = np.arange(len(surely)) / self._fps
        least = self._recent(surely, arrival_seconds(self._fps)).min(axis=1)
        unfindable = offsets < self._scene.findable_from
        surely[unfindable] = least[unfindable] = 0
        most = self._recent(possibly, DEPARTURE_SECONDS).max(axis=1)
        if (left := self._scene.left_behind) is not None:
            lingering = (left <= offsets) & (offsets < left + LEFT_BEHIND_SECONDS)
            most = np.maximum(most, possibly + lingering)
        return Expected(offsets, surely, possibly, least, most, *self._unknown(place, offsets))

    def _recent(self, counts: Counts, seconds: float) -> Counts:
        """For each frame, its count and those of the frames up to `seconds` before it."""
        frames = int(seconds * self._fps + 1e-6)
        return sliding_window_view(np.pad(counts, (frames, 0), "edge"), frames + 1)

    def _unknown(self, place: Place, offsets: Floats) -> tuple[Flags, Flags]:
        may, must = offsets < CALIBRATING, np.zeros(len(offsets), np.bool_)
        blindness = self._scene.blindness
        if blindness and blindness.zone in (None, place):
            start, end = blindness.during
            may |= (start <= offsets) & (offsets < end + DEPARTURE_SECONDS)
            must = (start + DEPARTURE_SECONDS <= offsets) & (offsets < end)
        return may, must
