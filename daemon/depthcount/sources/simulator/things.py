"""Models of what moves and is nobody. Each stands on its own origin and faces along x."""

from itertools import product

import numpy as np

from depthcount.sources.simulator.actors import Model
from depthcount.sources.simulator.furniture import DOOR_HEIGHT
from depthcount.sources.simulator.shapes import CENTRE, box, ellipsoid, join, placed, rod


def pet(shoulder: float) -> Model:
    """A cat or a dog, by its height at the shoulder. Its head is a quarter higher."""
    corners = list(product((-0.42, 0.42), (-0.12, 0.12)))
    parts = join(
        *(rod((x, y, 0.06), (x, y, 0.7), 0.06) for x, y in corners),
        rod((-0.4, 0, 0.78), (0.38, 0, 0.78), 0.22),
        rod((0.45, 0, 0.85), (0.65, 0, 1.08), 0.12),
        ellipsoid((0.74, 0, 1.11), (0.21, 0.13, 0.14)),
        rod((-0.6, 0, 0.88), (-0.95, 0, 1.0), 0.04),
    )
    parts[:, :4] *= shoulder
    trotting = parts.copy()
    trotting[:4, CENTRE, 0] += [0.3 * shoulder * np.sign(x * y) for x, y in corners]
    return Model(parts, swung=trotting)


def robot_vacuum() -> Model:
    return Model(ellipsoid((0, 0, 0.05), (0.18, 0.18, 0.05)))


def door_leaf(width: float) -> Model:
    """Hinged at its origin."""
    handle = rod((width - 0.08, -0.06, 1.02), (width - 0.08, 0.06, 1.02), 0.025)
    return Model(join(box((0, width), (-0.02, 0.02), (0.01, DOOR_HEIGHT - 0.01)), handle))


def cart(load_height: float) -> Model:
    """A loaded trolley, to be pushed from a metre behind its origin."""
    posts = [rod((x, y, 0.05), (x, y, 0.5), 0.03) for x, y in product((0.65, 1.3), (-0.22, 0.22))]
    basket = box((0.58, 1.4), (-0.27, 0.27), (0.45, 0.9))
    load = ellipsoid((1.0, 0, 0.8), (0.3, 0.22, load_height - 0.8))
    handle = rod((0.5, -0.27, 1.0), (0.5, 0.27, 1.0), 0.02)
    return Model(placed(join(basket, load, handle, *posts), (-1.0, 0.0)))


def wheelchair() -> Model:
    wheels = [ellipsoid((-0.02, y, 0.3), (0.3, 0.025, 0.3)) for y in (-0.31, 0.31)]
    rests = [rod((-0.15, y, 0.7), (0.2, y, 0.7), 0.025) for y in (-0.28, 0.28)]
    seat = box((-0.18, 0.3), (-0.25, 0.25), (0.44, 0.49))
    return Model(join(seat, box((-0.23, -0.19), (-0.25, 0.25), (0.45, 0.92)), *wheels, *rests))


def bag(height: float) -> Model:
    return Model(ellipsoid((0, 0, height / 2), (0.26, 0.15, height / 2)))


def coat() -> Model:
    """It hangs from its origin, with a hood where a head would be. Morphed, it is bunched up."""
    parts = join(
        ellipsoid((0.09, 0, -0.08), (0.08, 0.1, 0.12)),
        ellipsoid((0.09, 0, -0.58), (0.1, 0.23, 0.48)),
        *(rod((0.1, 0.15 * y, -0.25), (0.1, 0.22 * y, -0.78), 0.055) for y in (-1, 1)),
    )
    bunched = parts.copy()
    bunched[:, :4] *= 0.55
    return Model(parts, morphs=(bunched,))


def curtain(width: float, height: float) -> Model:
    """Folds that billow along x. Morphed, they are drawn to one side."""
    places = np.linspace(-width / 2, width / 2, round(width / 0.11))
    folds = [(0.03 * (index % 2), y) for index, y in enumerate(places)]
    parts = join(*(rod((*fold, 0.2), (*fold, height), 0.065) for fold in folds))
    billowed, drawn = parts.copy(), parts.copy()
    gust = 0.12 * (1 + 0.6 * np.sin(5 * places))
    billowed[:, CENTRE, 0] += gust
    billowed[:, 3, 0] -= gust / (height / 2) * parts[:, 3, 2]  # the top stays on its rail
    drawn[:, CENTRE, 1] = -width / 2 + 0.3 * (places + width / 2)
    return Model(parts, swung=billowed, morphs=(drawn,))


def duvet(width: float, heap_height: float) -> Model:
    """Folded at the foot of a bed. At a morph of 1 it covers a sleeper up to the neck, and
    swings as they breathe; at 2 it is a heap as long as a curled-up body."""
    half = width / 2
    folded = join(*(ellipsoid((0.7, 0, 0), (0.3, half, 0.07 + 0.01 * n)) for n in range(4)))
    covering = join(
        ellipsoid((-0.22, 0, 0.05), (0.36, 0.42, 0.27)),
        ellipsoid((0.15, 0, 0.04), (0.55, 0.42, 0.25)),
        ellipsoid((0.72, 0, 0.04), (0.38, 0.36, 0.26)),
        ellipsoid((0.25, 0, 0.0), (0.8, half, 0.1)),
    )
    heap = join(
        ellipsoid((-0.25, 0.12, 0.03), (0.25, 0.22, 0.7 * heap_height)),
        ellipsoid((0.15, 0.2, 0.03), (0.4, 0.28, heap_height)),
        ellipsoid((0.6, 0.05, 0.03), (0.35, 0.3, 0.8 * heap_height)),
        ellipsoid((0.4, 0.05, 0.0), (0.62, 0.8 * half, 0.09)),
    )
    breathing = folded.copy()
    breathing[0, CENTRE, 2] += 0.004
    return Model(folded, swung=breathing, morphs=(covering, heap))
