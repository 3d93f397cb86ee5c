"""One frame, as those who follow people see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.grid import Flags, Singles, Space
from depthcount.counting.people.bodies import Bodies
from depthcount.counting.people.peaks import Indices
from depthcount.counting.people.track import Track
from depthseg import Depth


@dataclass
class Scene:
    """Arrays are on the grid."""

    offset: float
    space: Space
    depth: Depth
    foreground: Flags
    room: Depth  # the background
    still_seconds: Singles
    bodies: Bodies

    @cached_property
    def owners(self) -> Indices:
        """The number of the body at each flat cell, or -1."""
        owners = np.full(self.depth.size, -1, np.int32)
        owners[self.bodies.cloud.cells] = self.bodies.numbers
        return owners

    def shows_person(self, cells: NDArray[np.intp], tracks: Iterable[Track]) -> bool:
        shown = set(self.owners[cells].tolist())
        return any(t.is_person and t.body and t.body.number in shown for t in tracks)

    def flags(self, cells: Indices) -> Flags:
        flags = np.zeros(self.depth.shape, np.bool_)
        flags.flat[cells] = True
        return flags

    def column_at(self, x: float, y: float, radius: float, low: float, high: float) -> Flags:
        """The frame's points, foreground or not, in an upright cylinder."""
        return self.space.cylinder(self.depth, (x, y), radius, (low, high))
