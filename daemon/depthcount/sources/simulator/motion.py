"""How an actor moves: a script of stances, with smooth changes between them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, isfinite, pi, remainder, sin, tau
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from depthcount.counting.camera import Floats
from depthcount.sources.simulator.shapes import Point

KEY_INTERVAL = 0.08  # seconds; stances are interpolated linearly between keys
TURN_RATE = 4.0  # radians a second, on the spot
CORNER_RADIUS = 0.4


class Stance(NamedTuple):
    """Metres and radians. A limb's angle is forward from hanging straight down."""

    x: float
    y: float
    z: float = 0.0  # a person's hips, a thing's base
    heading: float = 0.0
    roll: float = 0.0
    phase: float = 0.0  # of the gait
    swing: float = 0.0  # how far the gait moves the limbs
    morph: float = 0.0  # which of its shapes a thing has
    lean: float = 0.0  # of the trunk, forward from upright
    thigh: float = 0.0
    shin: float = 0.0
    arm: float = 0.0
    forearm: float = 0.2

    @property
    def at(self) -> Point:
        return self.x, self.y


class Motion:
    """Each method adds to the end of the script. The first and last stances hold for ever.

    `stature` sets the length of a stride, and is infinite for what rolls.
    """

    def __init__(self, stance: Stance, start: float = 0.0, stature: float = 1.7) -> None:
        self.times = [start]
        self.stances = [stance]
        self._stature = stature

    @property
    def end(self) -> float:
        return self.times[-1]

    @property
    def last(self) -> Stance:
        return self.stances[-1]

    def stance_at(self, offset: float) -> Stance:
        after = bisect_right(self.times, offset)
        if after in (0, len(self.times)):
            return self.stances[max(after - 1, 0)]
        start, end = self.times[after - 1 : after + 1]
        return _between(
            self.stances[after - 1], self.stances[after], (offset - start) / (end - start)
        )

    def places_at(self, offsets: ArrayLike) -> Floats:
        places: Floats = np.array([stance[:2] for stance in self.stances])
        moments = np.asarray(offsets, np.float64)
        return np.stack([np.interp(moments, self.times, axis) for axis in places.T], -1)

    def delay(self, seconds: float) -> None:
        self.times = [time + seconds for time in self.times]

    def rewind(self, offset: float) -> None:
        """Forget the keys after `offset`."""
        keep = bisect_right(self.times, offset)
        del self.times[keep:], self.stances[keep:]

    def wait(self, seconds: float) -> Self:
        return self.until(self.end + seconds)

    def until(self, offset: float) -> Self:
        if offset > self.end:
            self._add(offset, self.last)
        return self

    def ease(self, seconds: float, **changes: float) -> Self:
        """Change some of the stance, starting and stopping gently."""
        start, before, after = self.end, self.last, self.last._replace(**changes)
        keys = min(max(ceil(seconds / KEY_INTERVAL), 2), 16)
        for share in (key / keys for key in range(1, keys + 1)):
            self._add(start + share * seconds, _between(before, after, share**2 * (3 - 2 * share)))
        return self

    def nearest_heading(self, heading: float) -> float:
        """The same direction, the short way round from the present one."""
        return self.last.heading + remainder(heading - self.last.heading, tau)

    def turn(self, heading: float) -> Self:
        heading = self.nearest_heading(heading)
        angle = abs(heading - self.last.heading)
        return self.ease(0.1 + angle / TURN_RATE, heading=heading) if angle > 0.01 else self

    def walk(self, route: Sequence[Point], speed: float, *, flying: bool = False) -> Self:
        """Go by the points, rounding the corners. A flying walk neither starts nor ends at rest."""
        path = _rounded(np.array([self.last.at, *route]))
        legs = np.diff(path, axis=0)
        along = np.append(0, np.cumsum(np.hypot(*legs.T)))
        headings = np.unwrap(np.arctan2(legs[:, 1], legs[:, 0]))
        headings += self.nearest_heading(headings[0]) - headings[0]
        self.turn(headings[0])
        times, gone, speeds = _pace(along[-1], speed, 0.0 if flying else 0.3 + speed / 4)
        stride = self._stature * (0.45 + 0.28 * speed)
        swing = min(stride / 2.3 / self._stature, pi / 4) if isfinite(stride) else 0.0
        changes = {
            "x": np.interp(gone, along, path[:, 0]),
            "y": np.interp(gone, along, path[:, 1]),
            "heading": np.interp(gone, (along[1:] + along[:-1]) / 2, headings),
            "phase": self.last.phase + tau * gone / stride,
            "swing": swing * speeds / speed,
        }
        table = np.tile(self.last, (len(times), 1))
        for name, values in changes.items():
            table[:, Stance._fields.index(name)] = values
        self.times += (self.end + times).tolist()
        self.stances += map(Stance._make, table.tolist())
        return self

    def sway(self, seconds: float, period: float, swing: float = 1.0) -> Self:
        """Swing on the spot, like a curtain in a draught or a breathing chest."""
        for span, reach in ((period, swing), (seconds - 2 * period, swing), (period, 0.0)):
            phase = self.last.phase + tau * span / period
            self._add(self.end + span, self.last._replace(phase=phase, swing=reach))
        return self

    def follow(self, leader: "Motion", ahead: float = 0.0, left: float = 0.0) -> Self:
        """Be pushed or carried, at the same height, until the leader's script ends."""
        for offset, lead in zip(leader.times, leader.stances, strict=True):
            if offset > self.end:
                x = lead.x + ahead * cos(lead.heading) - left * sin(lead.heading)
                y = lead.y + ahead * sin(lead.heading) + left * cos(lead.heading)
                heading = self.nearest_heading(lead.heading)
                self._add(offset, self.last._replace(x=x, y=y, heading=heading))
        return self

    def _add(self, offset: float, stance: Stance) -> None:
        self.times.append(offset)
        self.stances.append(stance)


def _between(before: Stance, after: Stance, share: float) -> Stance:
    return Stance._make([a + share * (b - a) for a, b in zip(before, after, strict=True)])


def _rounded(path: Floats) -> Floats:
    """Cut each corner twice over, which leaves nearly an arc."""
    for radius in (CORNER_RADIUS, CORNER_RADIUS / 2.5):
        points = [path[0]]
        for start, end in pairwise(path):
            cut = (end - start) * min(0.3, radius / max(float(np.hypot(*(end - start))), 1e-9))
            points += [start + cut, end - cut]
        path = np.array([*points, path[-1]])
    return path


def _pace(length: float, speed: float, ramp: float) -> tuple[Floats, Floats, Floats]:
    """Times, distances and speeds of a walk that takes `ramp` seconds to start and to stop."""
    seconds = length / speed + ramp
    times = np.linspace(0, seconds, ceil(seconds / KEY_INTERVAL) + 2)
    shares = np.minimum(np.minimum(times, seconds - times) / ramp, 1) if ramp else times * 0 + 1
    gone = np.cumsum(shares[1:] + shares[:-1])
    return times[1:], gone * length / gone[-1], speed * shares[1:]
