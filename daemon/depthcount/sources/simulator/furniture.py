"""Floors, walls and furniture. A piece stands on its own origin, and faces along its x axis."""

from collections.abc import Sequence
from itertools import product

from depthcount.sources.simulator.scene import Patch
from depthcount.sources.simulator.shapes import Parts, Span, box, ellipsoid, join, rod

WALL_HEIGHT, WALL_THICKNESS, DOOR_HEIGHT = 4.2, 0.12, 2.1
HALL_WIDTH = 1.8
SEAT_HEIGHT, SOFA_BACK, BED_HEIGHT = 0.44, 0.88, 0.52

Opening = tuple[Span, Span]  # along the wall, and in height


def floor() -> Parts:
    return box((-15, 15), (-15, 15), (-0.1, 0))


def far_wall(y: float, x: Span, openings: Sequence[Opening] = ()) -> Parts:
    """A wall across the view, whose near face is at `y`."""
    thickness, pieces, done = (y, y + WALL_THICKNESS), [], x[0]
    for along, (sill, lintel) in sorted(openings):
        pieces.append(box((done, along[0]), thickness, (0, WALL_HEIGHT)))
        pieces.append(box(along, thickness, (lintel, WALL_HEIGHT)))
        pieces.append(box(along, thickness, (-0.05, sill - 0.001)))
        done = along[1]
    return join(*pieces, box((done, x[1]), thickness, (0, WALL_HEIGHT)))


def side_wall(x: float, y: Span) -> Parts:
    """A wall along the view, whose inner face is at `x`."""
    return box((x, x + (WALL_THICKNESS if x > 0 else -WALL_THICKNESS)), y, (0, WALL_HEIGHT))


def shell(room: Patch, openings: Sequence[Opening] = (), hall: float = HALL_WIDTH) -> Parts:
    """The floor and three walls, with a hall behind the far one."""
    (left, right), (near, far) = room
    sides = [side_wall(x, (near, far)) for x in (left, right)]
    wide = (left - 4, right + 4)
    return join(floor(), *sides, far_wall(far, wide, openings), far_wall(far + hall, wide))


def window(y: float, x: Span, z: Span) -> Parts:
    """Glass in a far wall at `y`: a constant hole."""
    return box(x, (y - 0.005, y), z, dark=True)


def sofa(width: float) -> Parts:
    half = width / 2
    arms = [box((-0.45, 0.4), (y - 0.09, y + 0.09), (0, 0.62)) for y in (0.09 - half, half - 0.09)]
    cushions = [
        ellipsoid((-0.24, y, 0.64), (0.09, half / 2.3, 0.22)) for y in (-half / 2.4, half / 2.4)
    ]
    base = box((-0.45, 0.4), (-half, half), (0, SEAT_HEIGHT))
    return join(base, box((-0.45, -0.25), (-half, half), (0, SOFA_BACK)), *arms, *cushions)


def table(depth: float, width: float, height: float) -> Parts:
    x, y = depth / 2, width / 2
    corners = product((0.04 - x, x - 0.04), (0.04 - y, y - 0.04))
    legs = [rod((*corner, 0), (*corner, height - 0.04), 0.022) for corner in corners]
    return join(box((-x, x), (-y, y), (height - 0.04, height)), *legs)


def chair(back: float = 0.9) -> Parts:
    backrest = box((-0.24, -0.19), (-0.22, 0.22), (SEAT_HEIGHT, back))
    return join(table(0.46, 0.46, SEAT_HEIGHT), backrest)


def cupboard(depth: float, width: float, height: float) -> Parts:
    return box((-depth / 2, depth / 2), (-width / 2, width / 2), (0, height))


def bed(width: float) -> Parts:
    """2.1 m long, with its foot towards x."""
    across = (-width / 2, width / 2)
    pillow = ellipsoid((-0.8, 0, BED_HEIGHT), (0.22, 0.35, 0.07))
    headboard = box((-1.1, -1.05), across, (0, 0.95))
    return join(box((-1.05, 1.05), across, (0, BED_HEIGHT)), headboard, pillow)


def floor_lamp(height: float) -> Parts:
    """Its shade is the size of a head, at the height of one."""
    shade = ellipsoid((0, 0, height - 0.13), (0.15, 0.15, 0.13))
    return join(rod((0, 0, 0), (0, 0, height - 0.1), 0.015), shade)
