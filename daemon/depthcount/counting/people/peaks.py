"""Splits the foreground into hills of height: one for each head, and some for hands or knees.

Points are joined where they are neighbours in the picture and in depth. That parts a child from
the adult beside them, whom a map seen from above would blur into one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.grid import STEPS_AT_ONE_METRE, Flags, Singles, Space
from depthseg import Depth
from depthseg.compiled import kernel

Indices = NDArray[np.int32]

FARTHEST = 7000  # millimetres; beyond it one step is as deep as a head
CEILING = 3.0  # metres; higher points are flattened to it
PROMINENCE = 0.09  # metres that a peak must rise above its saddle; a neck is deeper
JOIN_METRES, JOIN_STEPS = 0.05, 2.5

# The columns of `Cloud.points`.
X, Y, HEIGHT, METRES, AREA = range(5)


class Cloud(NamedTuple):
    """The chosen points of the grid, highest first."""

    cells: Indices  # flat indices into the grid
    points: Singles

    def only(self, kept: Flags) -> "Cloud":
        return Cloud(self.cells[kept], self.points[kept])


def lift(space: Space, depth: Depth, chosen: Flags) -> Cloud:
    return Cloud(*_lift(depth, chosen, space.rays, space.pose.height, space.grid.spacing))


@kernel
def _lift(
    depth: Depth, chosen: Flags, rays: Singles, height: float, spacing: float
) -> tuple[Indices, Singles]:
    readings, wanted, directions = depth.ravel(), chosen.ravel(), rays.reshape(-1, 3)
    found, levels = np.empty(depth.size, np.int32), np.empty(depth.size, np.int32)
    starts, count = np.zeros(int(100 * CEILING) + 2, np.int32), 0
    for cell in range(depth.size):
        if wanted[cell] and 0 < readings[cell] < FARTHEST:
            above = height + directions[cell, 2] * 0.001 * readings[cell]
            found[count], levels[count] = cell, int(100 * min(max(CEILING - above, 0), CEILING))
            starts[levels[count] + 1] += 1
            count += 1
    starts = np.cumsum(starts).astype(np.int32)  # a counting sort, by centimetres
    cells, points = np.empty(count, np.int32), np.empty((count, 5), np.float32)
    for index in range(count):
        cell, at = found[index], starts[levels[index]]
        starts[levels[index]] += 1
        metres = 0.001 * readings[cell]
        cells[at] = cell
        points[at, X], points[at, Y] = directions[cell, 0] * metres, directions[cell, 1] * metres
        points[at, HEIGHT] = height + directions[cell, 2] * metres
        points[at, METRES], points[at, AREA] = metres, (spacing * metres) ** 2
    return cells, points


@kernel
def _summit(parents: Indices, point: int) -> int:
    while parents[point] != point:
        parents[point] = parents[parents[point]]
        point = parents[point]
    return point


@kernel
def _apart(points: Singles, one: int, other: int) -> float:
    x, y = points[one, X] - points[other, X], points[one, Y] - points[other, Y]
    return float(x * x + y * y)


@kernel
def find_hills(cells: Indices, points: Singles, rows: int, columns: int) -> tuple[Indices, int]:
    """The hill of each point, numbered from the highest, and how many there are."""
    width = columns + 2
    placed = np.full((rows + 2) * width, -1, np.int32)
    parents = np.arange(len(cells), dtype=np.int32)
    around = (-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1)
    for point in range(len(cells)):
        at = cells[point] + 2 * (cells[point] // columns) + width + 1
        metres, saddle = points[point, METRES], points[point, HEIGHT]
        reach = JOIN_METRES + JOIN_STEPS * metres * metres / STEPS_AT_ONE_METRE
        own = point
        for step in around:
            neighbour = placed[at + step]
            if neighbour < 0 or parents[neighbour] == own:
                continue
            if abs(points[neighbour, METRES] - metres) > reach:
                continue
            other = _summit(parents, neighbour)
            higher, lower = min(own, other), max(own, other)
            if points[lower, HEIGHT] - saddle < PROMINENCE:
                parents[lower] = own = higher
            elif _apart(points, point, other) < _apart(points, point, own):
                own = other
        parents[point], placed[at] = own, point
    hills, count = np.empty(len(cells), np.int32), 0
    for point in range(len(cells)):
        summit = _summit(parents, point)
        hills[point] = count if summit == point else hills[summit]
        count += summit == point
    return hills, count
