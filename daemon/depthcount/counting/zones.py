"""Counts the people in each zone."""

from collections.abc import Mapping, Sequence

import numpy as np

from depthcount.config.schema import Zone
from depthcount.counting.camera import Floats
from depthcount.counting.people.track import Track
from depthcount.counting.shapes import Outlines

DEAD_BAND = 0.1  # metres on each side of an edge, so that someone on it does not flicker


class Zones:
    def __init__(self, zones: Mapping[str, Zone], before: "Zones | None" = None) -> None:
        self.names = list(zones)
        self.outlines = Outlines(zones.values())
        self._on_delays = np.array([zone.on_delay for zone in zones.values()], float)
        self._off_delays = np.array([zone.off_delay for zone in zones.values()], float)
        self._entered: dict[Track, Floats] | None = None  # when, for each zone; inf if outside
        held = dict(zip(before.names, before._occupied_at, strict=True)) if before else {}
        self._occupied_at: Floats = np.array([held.get(name, -np.inf) for name in zones], float)

    def update(self, people: Sequence[Track], offset: float) -> dict[str, int]:
        if not self.names:
            return {}
        counts = np.zeros(len(self.names), np.int64)
        all_depths = self.outlines.depths([(person.x, person.y) for person in people])
        entered = {
            person: self._entries(person, depths, offset)
            for person, depths in zip(people, all_depths, strict=True)
        }
        for since in entered.values():
            counts += offset - since >= self._on_delays
        self._entered = entered
        self._occupied_at[counts > 0] = offset
        counts = np.maximum(counts, offset - self._occupied_at < self._off_delays)
        return dict(zip(self.names, counts.tolist(), strict=True))

    def _entries(self, person: Track, depths: Floats, offset: float) -> Floats:
        if self._entered is None:  # They were there before the zones, so no delay empties one.
            return np.where(depths > -DEAD_BAND, -np.inf, np.inf)
        if (since := self._entered.get(person)) is None:
            return np.where(depths > 0, offset, np.inf)
        inside = depths > np.where(since <= offset, -DEAD_BAND, DEAD_BAND)
        return np.where(inside, np.minimum(since, offset), np.inf)
