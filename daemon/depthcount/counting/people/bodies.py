"""Measures the hills of the foreground. A body may be a person, part of one, a pet or a thing."""

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.grid import Flags, Singles
from depthcount.counting.people.peaks import AREA, HEIGHT, METRES, Cloud, Indices, X, Y, find_hills
from depthseg import Depth
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE

CROWN, UPPER = 0.15, 0.6  # metres below the top: a head, and a head with its chest
CROWN_SHARE = 0.1  # of the height, for a child's smaller head
ONE_HEAD = 0.27  # metres; no two heads come closer
SPECK = 0.004  # m²
MAX_BODIES = 96  # the highest ones; only noise makes more
RECENT = 0.45  # seconds
NOISE = 0.5  # steps
FLUSH = 3.0  # steps
BORDER = 2, 4  # points at the left, top and bottom, and at the right, where a Kinect sees less

TOP, BOTTOM, MOVING, STILL, CUT, EDGE, OUTLINE, ROOTED = range(8)
ONE = np.float32(1)

Place = tuple[float, float]


class Body(NamedTuple):
    """Lengths in metres; areas in m², facing the sensor."""

    number: int
    x: float  # of the crown
    y: float
    top: float
    crown: float  # the width of the top slice, along its longest side
    girth: float  # the same for the upper part
    length: float  # and for the whole
    breadth: float  # the whole, across its length
    crown_area: float
    upper_area: float
    area: float
    middle_x: float  # of the whole
    middle_y: float
    bottom: float
    rooted: float  # the share of its upper outline where the background carries its surface on
    moving: float  # the area that has just moved
    still_for: float  # seconds, on average over its points
    cut: bool  # the top touches the picture's edge, so the real top may be higher
    at_edge: bool

    def distance_to(self, x: float, y: float) -> float:
        return hypot(self.x - x, self.y - y)


class Bodies(NamedTuple):
    cloud: Cloud
    numbers: Indices  # the body of each point, or -1
    all: list[Body]

    def points_of(self, bodies: Iterable[Body]) -> Flags:
        """For each point of the cloud, whether one of these has it."""
        return _chosen(bodies).take(self.numbers)

    def area_near(
        self, places: tuple[Place, Place], reach: float, lowest: float, but: Iterable[Body]
    ) -> float:
        """Of the other bodies, within reach of either place and above a height."""
        return _area_near(self.cloud.points, self.numbers, _chosen(but), places, reach, lowest)


def _chosen(bodies: Iterable[Body]) -> Flags:
    """By number. The last one is for points of no body."""
    chosen = np.zeros(MAX_BODIES + 1, np.bool_)
    for body in bodies:
        chosen[body.number] = True
    return chosen


@kernel
def _area_near(
    points: Singles,
    numbers: Indices,
    left_out: Flags,
    places: tuple[Place, Place],
    reach: float,
    lowest: float,
) -> float:
    area = 0.0
    for point in range(len(numbers)):
        if numbers[point] >= 0 and not left_out[numbers[point]] and points[point, HEIGHT] > lowest:
            for x, y in places:
                if (points[point, X] - x) ** 2 + (points[point, Y] - y) ** 2 < reach * reach:
                    area += points[point, AREA]
                    break
    return area


def find_bodies(cloud: Cloud, depth: Depth, foreground: Flags, still: Singles) -> Bodies:
    if not len(cloud.cells):
        return Bodies(cloud, cloud.cells, [])
    rows, columns = depth.shape
    hills, count = find_hills(cloud.cells, cloud.points, rows, columns)
    numbers, count = _join_hills(cloud.points, hills, count)
    table = _measure(cloud, numbers, count, depth, foreground, still).tolist()
    bodies = [Body._make((i, *row[:-1], row[-1] > 1, row[-1] > 0)) for i, row in enumerate(table)]
    return Bodies(cloud, numbers, bodies)


@kernel
def _join_hills(points: Singles, hills: Indices, count: int) -> tuple[Indices, int]:
    """Holes and sharp outlines cut one person into hills that stand over the same spot."""
    tops, areas, crowns = np.full(count, -np.inf), np.zeros(count), np.zeros((count, 3))
    for point in range(len(hills)):
        hill = np.uint32(hills[point])
        tops[hill] = max(tops[hill], points[point, HEIGHT])
        areas[hill] += points[point, AREA]
        if points[point, HEIGHT] > tops[hill] - CROWN:
            crowns[hill, 0] += points[point, X]
            crowns[hill, 1] += points[point, Y]
            crowns[hill, 2] += 1
    xs, ys = crowns[:, 0] / crowns[:, 2], crowns[:, 1] / crowns[:, 2]
    leaders, bodies = np.empty(MAX_BODIES, np.int32), 0
    numbers = np.full(count, -1, np.int32)
    for own in range(count):
        nearest = ONE_HEAD**2
        for body in range(bodies if areas[own] >= SPECK else 0):
            apart = (xs[own] - xs[leaders[body]]) ** 2 + (ys[own] - ys[leaders[body]]) ** 2
            if apart < nearest:
                nearest, numbers[own] = apart, body
        if numbers[own] < 0 and areas[own] >= SPECK and bodies < MAX_BODIES:
            leaders[bodies], numbers[own] = own, bodies
            bodies += 1
    return numbers[hills.view(np.uint32)], bodies


@kernel
def _spread(sums: Floats, blur: float) -> tuple[float, float]:
    """The long and short diameters of the ellipse with the same spread over the floor.

    `blur` is the sensor's noise there, which smears points away from and towards it.
    """
    x, y = sums[1] / sums[0], sums[2] / sums[0]
    noise = blur * blur / (x * x + y * y + 1e-6)
    xx, yy = sums[3] / sums[0] - (1 + noise) * x * x, sums[5] / sums[0] - (1 + noise) * y * y
    xy = sums[4] / sums[0] - (1 + noise) * x * y
    middle, swing = (xx + yy) / 2, np.sqrt(((xx - yy) / 2) ** 2 + xy * xy)
    return 4 * np.sqrt(max(middle + swing, 0.0)), 4 * np.sqrt(max(middle - swing, 0.0))


@kernel
def _outline(readings: Depth, foreground: Flags, cell: np.uint32, columns: int) -> tuple[int, int]:
    """How many neighbours are background, and how many of those carry the surface on."""
    own = np.float32(readings[cell])
    reach = np.float32(20) + own * own * np.float32(FLUSH / (1000 * STEPS_AT_ONE_METRE))
    outside = flush = 0
    for step in (2 * columns, 2, -2):
        beside = np.uint32(cell - step)
        clear = int(not foreground[beside])
        outside += clear
        flush += clear * int(abs(np.float32(readings[beside]) - own) < reach)
    return outside, flush


@kernel
def _measure(
    cloud: Cloud, numbers: Indices, count: int, depth: Depth, foreground: Flags, still: Singles
) -> Floats:
    """One row for each body, with the fields of `Body` after its number."""
    cells, points = cloud
    rows, columns = depth.shape
    readings, chosen, seconds = depth.ravel(), foreground.ravel(), still.ravel()
    moments = np.zeros((count, 3, 7))  # of the crown, the rest of the upper part, and below
    tallies = np.zeros((count, 8))
    for point in range(len(numbers)):
        if numbers[point] < 0:
            continue
        body, cell = np.uint32(numbers[point]), np.uint32(cells[point])
        x, y, area = points[point, X], points[point, Y], points[point, AREA]
        if moments[body, 0, 0] == 0:
            tallies[body, TOP] = points[point, HEIGHT]
        below = tallies[body, TOP] - points[point, HEIGHT]
        crown = min(CROWN, max(CROWN_SHARE * tallies[body, TOP], 0.1))
        part = np.uint32(int(below > crown) + int(below > UPPER))
        values = ONE, x, y, x * x, x * y, y * y, points[point, METRES]
        for index in range(7):
            moments[body, part, index] += np.float64(area) * values[index]
        row, column = cell // np.uint32(columns), cell % np.uint32(columns)
        tallies[body, BOTTOM] = points[point, HEIGHT]
        tallies[body, MOVING] += area * (seconds[cell] < RECENT)
        tallies[body, STILL] += area * seconds[cell]
        if not (BORDER[0] <= row < rows - BORDER[0] and BORDER[0] <= column < columns - BORDER[1]):
            tallies[body, CUT] += below < CROWN / 2
            tallies[body, EDGE] += 1
        elif below < UPPER:
            outside, flush = _outline(readings, chosen, cell, columns)
            tallies[body, OUTLINE] += outside
            tallies[body, ROOTED] += flush
    table = np.empty((count, 17))
    for number in range(count):
        for field, value in enumerate(_summary(moments[number], tallies[number])):
            table[number, field] = value
    return table


@kernel
def _summary(moments: Floats, tally: Floats) -> tuple[float, ...]:
    crown, upper, whole = moments[0], moments[1], moments[2]
    for index in range(len(crown)):
        upper[index] += crown[index]
        whole[index] += upper[index]
    x, y, area = crown[1] / crown[0], crown[2] / crown[0], whole[0]
    blur = NOISE * upper[6] / upper[0] * np.hypot(x, y) / STEPS_AT_ONE_METRE
    length, breadth = _spread(whole, blur)
    return (
        *(x, y, tally[TOP], _spread(crown, blur)[0], _spread(upper, blur)[0], length, breadth),
        *(crown[0], upper[0], area, whole[1] / area, whole[2] / area, tally[BOTTOM]),
        *(tally[ROOTED] / (tally[OUTLINE] + 1), tally[MOVING], tally[STILL] / area),
        2.0 * (tally[CUT] > 0) + (tally[EDGE] > 0),
    )
