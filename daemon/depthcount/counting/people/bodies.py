"""Measures the hills of the foreground. A body may be a person, part of one, a pet or a thing."""

from math import hypot
from typing import NamedTuple

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.grid import STEPS_AT_ONE_METRE, Singles
from depthcount.counting.people.peaks import AREA, HEIGHT, METRES, Cloud, Indices, X, Y, find_hills
from depthseg.compiled import kernel

CROWN, UPPER = 0.15, 0.6  # metres below the top: a head, and a head with its chest
ONE_HEAD = 0.27  # metres; no two heads come closer
SPECK = 0.004  # m²
MAX_BODIES = 96  # the highest ones; only noise makes more
RECENT = 0.5  # seconds
NOISE = 0.6  # steps
BORDER = 2, 4  # points at the left, top and bottom, and at the right, where a Kinect sees less


class Body(NamedTuple):
    """Lengths in metres; areas in m², facing the sensor."""

    number: int
    x: float  # of the crown
    y: float
    top: float
    crown: float  # the width of the top slice, along its longest side
    girth: float  # the same for the upper part
    length: float  # and for the whole
    upper_area: float
    area: float
    middle_x: float  # of the whole
    middle_y: float
    bottom: float
    relief: float  # how far the surface departs from a plane, in units of the sensor's noise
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


def find_bodies(cloud: Cloud, still_seconds: Singles) -> Bodies:
    if not len(cloud.cells):
        return Bodies(cloud, cloud.cells, [])
    rows, columns = still_seconds.shape
    hills, count = find_hills(cloud.cells, cloud.points, rows, columns)
    numbers, count = _join_hills(cloud.points, hills, count)
    table = _measure(cloud.cells, cloud.points, numbers, count, still_seconds).tolist()
    bodies = [Body._make((i, *row[:-2], row[-2] > 0, row[-1] > 0)) for i, row in enumerate(table)]
    return Bodies(cloud, numbers, bodies)


@kernel
def _join_hills(points: Singles, hills: Indices, count: int) -> tuple[Indices, int]:
    """Holes and sharp outlines cut one person into hills that stand over the same spot."""
    tops, areas, crowns = np.full(count, -np.inf), np.zeros(count), np.zeros((count, 3))
    for point, hill in enumerate(hills):
        tops[hill] = max(tops[hill], points[point, HEIGHT])
        areas[hill] += points[point, AREA]
        if points[point, HEIGHT] > tops[hill] - CROWN:
            crowns[hill, 0] += points[point, X]
            crowns[hill, 1] += points[point, Y]
            crowns[hill, 2] += 1
    xs, ys = crowns[:, 0] / crowns[:, 2], crowns[:, 1] / crowns[:, 2]
    leaders, bodies = np.empty(MAX_BODIES, np.int32), 0
    numbers = np.full(count, -1, np.int32)
    for hill in range(count):
        nearest = ONE_HEAD**2
        for body in range(bodies if areas[hill] >= SPECK else 0):
            apart = (xs[hill] - xs[leaders[body]]) ** 2 + (ys[hill] - ys[leaders[body]]) ** 2
            if apart < nearest:
                nearest, numbers[hill] = apart, body
        if numbers[hill] < 0 and areas[hill] >= SPECK and bodies < MAX_BODIES:
            leaders[bodies], numbers[hill] = hill, bodies
            bodies += 1
    return numbers[hills], bodies


@kernel
def _width(sums: Floats, blur: float) -> float:
    """The diameter of the disc with the same spread along its longest side."""
    x, y = sums[1] / sums[0], sums[2] / sums[0]
    xx, xy, yy = sums[3] / sums[0] - x * x, sums[4] / sums[0] - x * y, sums[5] / sums[0] - y * y
    middle, swing = (xx + yy) / 2, np.sqrt(((xx - yy) / 2) ** 2 + xy * xy)
    return float(4 * np.sqrt(max(middle + swing - blur * blur, middle - swing, 0.0)))


@kernel
def _off_plane(sums: Floats) -> float:
    """The root mean square of what a plane through (column, row, steps) leaves over."""
    u, v, q = sums[1] / sums[0], sums[2] / sums[0], sums[6] / sums[0]
    uu, uv, vv = sums[3] / sums[0] - u * u, sums[4] / sums[0] - u * v, sums[5] / sums[0] - v * v
    uq, vq, qq = sums[7] / sums[0] - u * q, sums[8] / sums[0] - v * q, sums[9] / sums[0] - q * q
    explained = (vv * uq * uq - 2 * uv * uq * vq + uu * vq * vq) / (uu * vv - uv * uv + 1e-6)
    return float(np.sqrt(max(qq - explained, 0.0)))


@kernel
def _measure(
    cells: Indices, points: Singles, numbers: Indices, count: int, still_seconds: Singles
) -> Floats:
    """One row for each body, with the fields of `Body` after its number."""
    rows, columns = still_seconds.shape
    stillness = still_seconds.ravel()
    sums = np.zeros((count, 4, 10))  # moments of the crown, upper part and rest; and of the plane
    table = np.zeros((count, 16))
    for point, body in enumerate(numbers):
        if body < 0:
            continue
        height, area = float(points[point, HEIGHT]), float(points[point, AREA])
        if sums[body, 3, 0] == 0:
            table[body, 2] = height
        below = table[body, 2] - height
        x, y = np.float64(points[point, X]), np.float64(points[point, Y])
        row, column = divmod(cells[point], columns)
        u, v, q = float(column), float(row), STEPS_AT_ONE_METRE / points[point, METRES]
        part = int(below > CROWN) + int(below > UPPER)
        for index, value in enumerate((1.0, x, y, x * x, x * y, y * y)):
            sums[body, part, index] += area * value
        for index, value in enumerate((1.0, u, v, u * u, u * v, v * v, q, u * q, v * q, q * q)):
            sums[body, 3, index] += value
        table[body, 10] = height
        table[body, 12] += area * (stillness[cells[point]] < RECENT)
        table[body, 13] += area * stillness[cells[point]]
        if min(row, rows - 1 - row, column) < BORDER[0] or column >= columns - BORDER[1]:
            table[body, 14] += below < CROWN / 2
            table[body, 15] += 1
    for body in range(count):
        crown, plane = sums[body, 0], sums[body, 3]
        upper = crown + sums[body, 1]
        whole = upper + sums[body, 2]
        step = STEPS_AT_ONE_METRE / (plane[6] / plane[0]) ** 2
        table[body, 0], table[body, 1] = crown[1] / crown[0], crown[2] / crown[0]
        table[body, 3] = _width(crown, NOISE * step)
        table[body, 4] = _width(upper, NOISE * step)
        table[body, 5] = _width(whole, NOISE * step)
        table[body, 6], table[body, 7] = upper[0], whole[0]
        table[body, 8], table[body, 9] = whole[1] / whole[0], whole[2] / whole[0]
        table[body, 13] /= whole[0]
        table[body, 11] = _off_plane(plane) / (NOISE + 0.004 / step)
    return table
