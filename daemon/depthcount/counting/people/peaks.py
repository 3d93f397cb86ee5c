"""Splits the foreground into hills of height: one for each head, and some for hands or knees.

Points are joined where they are neighbours in the picture and in depth. That parts a child from
the adult beside them, whom a map seen from above would blur into one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.grid import Flags, Singles, Space
from depthseg import Depth
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE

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
    found, levels = np.empty(depth.size, np.uint32), np.empty(depth.size, np.uint32)
    starts, count = np.zeros(int(100 * CEILING) + 2, np.uint32), 0
    for cell in range(depth.size):
        found[np.uint32(count)] = cell
        count += wanted[cell] & (readings[cell] != 0) & (readings[cell] < FARTHEST)
    for index in range(count):
        above = height + directions[found[index], 2] * 0.001 * readings[found[index]]
        levels[index] = level = np.uint32(100 * min(max(CEILING - above, 0), CEILING))
        starts[np.uint32(level + 1)] += 1
    starts = np.cumsum(starts).astype(np.uint32)  # a counting sort, by centimetres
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
def _summit(parents: NDArray[np.uint32], point: np.uint32) -> np.uint32:
    while parents[point] != point:
        parents[point] = parents[parents[point]]
        point = parents[point]
    return point


@kernel
def _apart(points: Singles, one: np.uint32, other: np.uint32) -> float:
    x, y = points[one, X] - points[other, X], points[one, Y] - points[other, Y]
    return float(x * x + y * y)


@kernel
def find_hills(cells: Indices, points: Singles, rows: int, columns: int) -> tuple[Indices, int]:
    """The hill of each point, numbered from the highest, and how many there are."""
    # Indices are unsigned, which spares numba's check for a negative one.
    width = columns + 1
    placed = np.empty((rows + 2) * width + 2, np.uint32)  # a summit, once, of each cell
    parents = np.arange(len(cells)).astype(np.uint32)
    depths = np.full(len(placed), -FARTHEST, np.float32)  # beyond any reach, until placed
    steps = 1, width, width + 2, 2 * width + 1, 0, 2, 2 * width, 2 * width + 2
    for index in range(len(cells)):
        point = own = np.uint32(index)
        metres, saddle = points[point, METRES], points[point, HEIGHT]
        reach = np.float32(JOIN_METRES + metres * metres * (JOIN_STEPS / STEPS_AT_ONE_METRE))
        corner = cells[point] + np.int32(np.uint32(cells[point]) // np.uint32(columns))
        first, last = point, np.uint32(0)
        for step in range(8):
            beside = np.uint32(corner + steps[step])
            other, joined = placed[beside], abs(depths[beside] - metres) <= reach
            first, last = (
                min(first, other if joined else first),
                max(last, other if joined else last),
            )
        if first == last:  # Most points touch one hill, which needs no branch for each neighbour.
            own = _summit(parents, first)
        for step in range(0 if first == last else 8):
            beside = np.uint32(corner + steps[step])
            other = placed[beside]
            if (other == own) | (abs(depths[beside] - metres) > reach):
                continue
            placed[beside] = other = _summit(parents, other)
            higher, lower = min(own, other), max(own, other)
            if points[lower, HEIGHT] - saddle < PROMINENCE:
                parents[lower] = own = higher
            elif _apart(points, point, other) < _apart(points, point, own):
                own = other
        at = np.uint32(corner + width + 1)
        parents[point], placed[at], depths[at] = own, own, metres
    hills, count = np.empty(len(cells), np.int32), 0
    for index in range(len(cells)):
        summit = _summit(parents, np.uint32(index))
        hills[index] = count if summit == index else hills[summit]
        count += summit == index
    return hills, count
