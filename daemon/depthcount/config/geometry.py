"""Checks that polygons and lines describe a real place on the floor."""

from functools import lru_cache
from itertools import combinations, pairwise
from math import dist

Point = tuple[float, float]
Edge = tuple[Point, Point]

SMALLEST_LENGTH = 0.01  # m


@lru_cache(maxsize=1024)  # Every change of settings checks all the polygons again.
def checked_polygon(corners: tuple[Point, ...]) -> tuple[Point, ...]:
    """The corners without repeats, since drawing tools close a ring by repeating the first."""
    corners = tuple(a for a, b in _edges(corners) if a != b)
    if len(corners) < 3:
        raise ValueError("a polygon needs at least 3 different corners, each written [x, y]")
    edges = _edges(corners)
    for first, second in combinations(range(len(edges)), 2):
        neighbours = second - first in (1, len(edges) - 1)
        if not neighbours and _meet(edges[first], edges[second]):
            raise ValueError(
                f"the polygon crosses itself where {_describe(edges[first])} meets "
                f"{_describe(edges[second])}; list the corners in order around the area"
            )
    if abs(sum(_turn((corners[0], a), b) for a, b in edges)) / 2 < SMALLEST_LENGTH**2:
        raise ValueError("the polygon has no area; move a corner off the line of the others")
    return corners


def check_line(start: Point, end: Point, inside: Point) -> None:
    length = dist(start, end)
    if length < SMALLEST_LENGTH:
        raise ValueError("the line has no length; put `from` and `to` at the two door posts")
    if abs(_turn((start, end), inside)) / length < SMALLEST_LENGTH:
        raise ValueError("`inside` lies on the line; move it a step to the inner side")


def _edges(corners: tuple[Point, ...]) -> list[Edge]:
    return list(pairwise(corners + corners[:1]))


def _turn(edge: Edge, point: Point) -> float:
    """Twice the signed area of the triangle: positive if the point is left of the edge."""
    (ax, ay), (bx, by) = edge
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def _meet(one: Edge, other: Edge) -> bool:
    return _reaches(one, other) and _reaches(other, one)


def _reaches(edge: Edge, other: Edge) -> bool:
    straddles = _turn(other, edge[0]) * _turn(other, edge[1]) <= 0
    # Edges on one straight line straddle each other however far apart they are.
    return straddles and all(
        max(edge[0][axis], edge[1][axis]) >= min(other[0][axis], other[1][axis]) for axis in (0, 1)
    )


def _describe(edge: Edge) -> str:
    return f"the side from {list(edge[0])} to {list(edge[1])}"
