"""One frame, as those who follow people see it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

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

    def people_points(self, tracks: Iterable[Track]) -> Flags:
        theirs = self.bodies.points_of(t.body for t in tracks if t.is_person and t.body)
        return self.flags(self.bodies.cloud.cells[theirs])

    def flags(self, cells: Indices) -> Flags:
        flags = np.zeros(self.depth.shape, np.bool_)
        flags.flat[cells] = True
        return flags

    def column_at(self, x: float, y: float, radius: float, low: float, high: float) -> Flags:
        """The frame's points, foreground or not, in an upright cylinder."""
        return self.space.cylinder(self.depth, (x, y), radius, (low, high))
