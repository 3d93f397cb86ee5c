"""Counts the people in each zone."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from depthcount.config.schema import Zone
from depthcount.counting.camera import Floats
from depthcount.counting.people.track import Track
from depthcount.counting.shapes import Outlines
from depthseg.compiled import kernel

DEAD_BAND = 0.1  # metres on each side of an edge, so that someone on it does not flicker


class Zones:
    def __init__(self, zones: Mapping[str, Zone], before: "Zones | None" = None) -> None:
        self.names = list(zones)
        self.outlines = Outlines(zones.values())
        self._delays = np.array([(zone.on_delay, zone.off_delay) for zone in zones.values()], float)
        self._people: list[Track] | None = None
        # When each of them entered each zone: infinite while outside, NaN while new.
        self._entered: Floats = np.empty((0, len(zones)))
        held = dict(zip(before.names, before._occupied_at, strict=True)) if before else {}
        self._occupied_at: Floats = np.array([held.get(name, -np.inf) for name in zones], float)

    def update(self, people: list[Track], offset: float) -> dict[str, int]:
        if not self.names:
            return {}
        if people != self._people:
            # Whoever was there before the zones has waited long enough: no delay empties one.
            known = dict(zip(self._people or [], self._entered, strict=True))
            new = np.full(len(self.names), np.nan if self._people is not None else -np.inf)
            rows = [known.get(person, new) for person in people]
            self._people, self._entered = list(people), np.reshape(rows, (-1, len(self.names)))
        depths = self.outlines.depths([(person.x, person.y) for person in people])
        counts = _count(depths, self._entered, self._occupied_at, self._delays, offset)
        return dict(zip(self.names, counts.tolist(), strict=True))


@kernel
def _count(
    depths: Floats, entered: Floats, occupied_at: Floats, delays: Floats, offset: float
) -> NDArray[np.int64]:
    counts = np.zeros(len(delays), np.int64)
    for zone in range(len(delays)):
        for person in range(len(depths)):
            since = entered[person, zone]
            edge = 0.0 if np.isnan(since) else DEAD_BAND if since == np.inf else -DEAD_BAND
            since = since if since <= offset else offset
            entered[person, zone] = since if depths[person, zone] > edge else np.inf
            counts[zone] += offset - entered[person, zone] >= delays[zone, 0]
        if counts[zone]:
            occupied_at[zone] = offset
        elif offset - occupied_at[zone] < delays[zone, 1]:
            counts[zone] = 1
    return counts
