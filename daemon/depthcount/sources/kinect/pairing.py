"""Gives each depth frame the colour picture that is nearest in time.

The Kinect's two cameras are not synchronised, and either may skip a picture.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from depthseg import Color

_HALF_FRAME = 1 / 60  # seconds
_STALE = 0.05  # seconds; colour that is further off shows people where they no longer are


class Arrival(NamedTuple):
    picture: NDArray[Any]
    ticks: int
    time: float  # on the monotonic clock

    @property
    def is_color(self) -> bool:
        return self.picture.ndim == 3


def pair_by_time(arrivals: Iterable[Arrival]) -> Iterator[tuple[Arrival, Color | None]]:
    """Depth waits for the next picture only if colour is flowing and its next may be nearer."""
    color: Arrival | None = None
    waiting: Arrival | None = None
    for arrival in arrivals:
        if waiting:
            yield waiting, _nearest(waiting, color, arrival if arrival.is_color else None)
            waiting = None
        if arrival.is_color:
            color = arrival
        elif color and _HALF_FRAME < arrival.time - color.time < 2 * _STALE:
            waiting = arrival
        else:
            yield arrival, _nearest(arrival, color)


def _nearest(depth: Arrival, *colors: Arrival | None) -> Color | None:
    gaps = {abs(color.time - depth.time): color.picture for color in colors if color}
    return gaps[min(gaps)] if gaps and min(gaps) <= _STALE else None
