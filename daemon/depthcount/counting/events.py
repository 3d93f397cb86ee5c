"""What counting reports. The field names are those of the JSON that users see."""

from dataclasses import dataclass, field
from typing import Literal

from depthcount.counting.state import Occupancy


@dataclass(frozen=True, slots=True)
class OccupancyEvent:
    """The count of a zone, or of the whole view (`zone` is None), changed. None is unknown."""

    type: Literal["occupancy"] = field(default="occupancy", init=False)
    offset: float
    zone: str | None
    people: int | None
    occupied: bool | None


@dataclass(frozen=True, slots=True)
class CrossingEvent:
    """Someone completed a passage. `offset` is when they were on the line."""

    type: Literal["crossing"] = field(default="crossing", init=False)
    offset: float
    line: str
    direction: Literal["in", "out"]
    track: int
    height: float


Event = OccupancyEvent | CrossingEvent


def occupancy_events(before: Occupancy, now: Occupancy, offset: float) -> list[OccupancyEvent]:
    """One for each count that changed."""
    if before.people == now.people and before.zones == now.zones:
        return []
    return [
        OccupancyEvent(round(offset, 3), zone, people, None if people is None else people > 0)
        for zone, people in [(None, now.people), *now.zones.items()]
        if people != (before.people if zone is None else before.zones.get(zone))
    ]
