"""Splits the foreground into hills of height: one for each head, and some for hands or knees.

Points are joined where they are neighbours in the picture and in depth. That parts a child from
the adult beside them, whom a map seen from above would blur into one.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint32 as u32
from numpy import uint64 as u64
from numpy.typing import NDArray

from depthcount.counting.grid import Flags, Singles, Space
from depthseg import Depth
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE

Indices = NDArray[np.int32]

FARTHEST = 7000  # millimetres; beyond it one step is as deep as a head
CEILING = 3.0  # metres; higher points are flattened to it
UNWANTED = round(100 * CEILING) + 1  # a level below the floor
MILLIMETRE = f32(0.001)
PROMINENCE = 0.09  # metres that a peak must rise above its saddle; a neck is deeper
JOIN_MILLIMETRES, JOIN_STEPS = 50, 2.5
HALF = u64(32)  # bits

# The columns of `Cloud.points`.
X, Y, HEIGHT, METRES, AREA = range(5)


class Cloud(NamedTuple):
    """The chosen points of the grid, highest first."""

    cells: Indices  # flat indices into the grid
    points: Singles

    def only(self, kept: Flags) -> "Cloud":
        return Cloud(self.cells[kept], self.points[kept])

    def area_of(self, chosen: Flags) -> float:
        """Of those of its points that are chosen on the grid."""
        return _area_of(self.cells, self.points, chosen)


@kernel
def _area_of(cells: Indices, points: Singles, chosen: Flags) -> float:
    flat, area = chosen.ravel(), f32(0)
    for point in range(len(cells)):
        area += points[point, AREA] * f32(flat[u32(cells[point])])
    return float(area)


def lift(space: Space, depth: Depth, chosen: Flags) -> Cloud:
    return Cloud(*_lift(depth, chosen, *space.fans, space.pose.height, space.grid.spacing))


@kernel
def _lift(
    depth: Depth, chosen: Flags, down: Singles, across: Singles, height: float, spacing: float
) -> tuple[Indices, Singles]:
    (rows, columns), lens, count = depth.shape, f32(height), u32(0)
    found = np.empty((depth.size, 4), np.uint16)  # level, row, column and depth
    levels, rises = np.empty(columns, np.uint16), across[:, 2].copy()
    for row in range(rows):
        taken = 0
        for column in range(columns):
            taken |= chosen[row, column]
        for column in range(columns if taken else 0):
            reading = depth[row, column]
            above = lens + (down[row, 2] + rises[column]) * (f32(reading) * MILLIMETRE)
            level = np.int32(f32(100) * min(max(f32(CEILING) - above, f32(0)), f32(CEILING)))
            wanted = chosen[row, column] & (reading != 0) & (reading < FARTHEST)
            levels[column] = level if wanted else UNWANTED
        for column in range(columns if taken else 0):
            if levels[column] != UNWANTED:
                found[count, 0], found[count, 1] = levels[column], row
                found[count, 2], found[count, 3] = column, depth[row, column]
                count = u32(count + 1)
    starts = np.zeros(UNWANTED + 1, u32)  # a counting sort, by centimetres
    for index in range(count):
        starts[u32(found[index, 0] + 1)] += 1
    starts = np.cumsum(starts).astype(u32)
    cells, points = np.empty(count, np.int32), np.empty((count, 5), f32)
    for index in range(count):
        level, row, column = found[index, 0], found[index, 1], found[index, 2]
        at, metres = starts[level], f32(found[index, 3]) * MILLIMETRE
        starts[level] += 1
        cells[at] = row * columns + column
        points[at, X] = (down[row, 0] + across[column, 0]) * metres
        points[at, Y] = (down[row, 1] + across[column, 1]) * metres
        points[at, HEIGHT] = lens + (down[row, 2] + across[column, 2]) * metres
        points[at, METRES], points[at, AREA] = metres, (f32(spacing) * metres) ** 2
    return cells, points


@kernel
def _summit(parents: NDArray[u32], point: u32) -> u32:
    while parents[point] != point:
        parents[point] = parents[parents[point]]
        point = parents[point]
    return point


@kernel
def _apart(points: Singles, one: u32, other: u32) -> float:
    x, y = points[one, X] - points[other, X], points[one, Y] - points[other, Y]
    return float(x * x + y * y)


@kernel
def _joined(metres: f32) -> tuple[u64, u64, u64]:
    """A point's mark, the least mark that it joins, and the span of those."""
    depth = u64(np.int32(f32(1000) * metres + f32(FARTHEST + 0.5)))  # out of an empty cell's reach
    steps = metres * metres * f32(1000 * JOIN_STEPS / STEPS_AT_ONE_METRE)
    reach = u64(np.int32(f32(JOIN_MILLIMETRES) + steps))
    return depth << HALF, (depth - reach) << HALF, (reach + reach + u64(1)) << HALF


@kernel
def find_hills(cells: Indices, points: Singles, rows: int, columns: int) -> tuple[Indices, int]:
    """The hill of each point, numbered from the highest, and how many there are."""
    # Indices are unsigned, which spares numba's check for a negative one.
    width, parents = columns + 1, np.empty(len(cells), u32)
    marks = np.zeros((rows + 2) * width + 2, u64)  # each cell's depth, over a summit it once had
    # To the neighbours from the upper left one; those at the sides go before those at the corners.
    steps = 1, width, width + 2, 2 * width + 1, 0, 2, 2 * width, 2 * width + 2
    for index in range(len(cells)):
        parents[index] = point = own = u32(index)
        mark, least, span = _joined(points[point, METRES])
        corner = u64(cells[point]) + u64(u32(cells[point]) // u32(columns))
        some, every = u64(0), ~u64(0)  # the bits that some, and all, joined neighbours have
        for step in range(8):
            beside = marks[corner + u64(steps[step])]
            joins = u64(0) - u64(beside - least < span)  # What is less wraps round to far more.
            some, every = some | (beside & joins), every & (beside | ~joins)
        # Most points touch one hill, which needs no branch for each neighbour.
        if u32(some) == u32(every):
            own, some = _summit(parents, u32(some)), u64(0)
        for step in range(8 if some else 0):
            at = corner + u64(steps[step])
            if (u32(marks[at]) == own) | (marks[at] - least >= span):
                continue
            other = _summit(parents, u32(marks[at]))
            marks[at] = marks[at] >> HALF << HALF | u64(other)
            higher, lower = min(own, other), max(own, other)
            if points[lower, HEIGHT] - points[point, HEIGHT] < PROMINENCE:
                parents[lower] = own = higher
            elif _apart(points, point, other) < _apart(points, point, own):
                own = other
        parents[point], marks[corner + u64(width + 1)] = own, mark | u64(own)
    hills, count = np.empty(len(cells), np.int32), 0
    for index in range(len(cells)):  # A parent comes before its children.
        hills[index] = count
        hills[index] = hills[parents[index]]
        count += parents[index] == index
    return hills, count
