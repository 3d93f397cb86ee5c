"""What counting reports. The field names are those of the JSON that users see."""

from dataclasses import dataclass, field
from typing import Literal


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
