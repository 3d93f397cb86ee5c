"""What counting knows after a frame."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Sight = Literal["calibrating", "running", "no_floor", "blocked"]


@dataclass(frozen=True, slots=True)
class Person:
    """A tracked person: the head's place in floor coordinates and its height, in metres."""

    track: int
    x: float
    y: float
    height: float


@dataclass(frozen=True, slots=True)
class Occupancy:
    """None means unknown, which is never the same as empty."""

    people: int | None
    motion: bool | None
    zones: Mapping[str, int | None]
