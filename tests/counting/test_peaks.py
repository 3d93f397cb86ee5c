"""The hills of the foreground against a slow and obvious twin."""

from itertools import product

import cv2
import numpy as np
import pytest

from depthcount.counting.camera import Lens, Pose
from depthcount.counting.grid import Grid, Space
from depthcount.counting.people.peaks import HEIGHT, METRES, find_hills, lift

SPACE = Space(Grid(Lens(40, 30, 580)), Pose(3, 80, 5))


def naive_hills(cloud):
    """Going down, a point joins the nearest summit that it touches; summits that do not stand
    out above it first join the higher ones."""
    summit_of, points = {}, cloud.points
    for point, cell in enumerate(cloud.cells):
        row, column = divmod(int(cell), 40)
        metres, own = points[point, METRES], point
        steps = sorted(product((-1, 0, 1), repeat=2), key=lambda step: all(step))
        for place in [(row + down, column + right) for down, right in steps]:
            if place not in summit_of:
                continue
            neighbour, other = summit_of[place]
            if abs(points[neighbour, METRES] - metres) > 0.05 + 2.5 * metres**2 / 348:
                continue
            higher, lower = sorted((own, other))
            if points[lower, HEIGHT] - points[point, HEIGHT] < 0.09:
                own = higher
                summit_of = {k: (p, higher if s == lower else s) for k, (p, s) in summit_of.items()}
            else:
                own = min(own, other, key=lambda s: np.hypot(*(points[s, :2] - points[point, :2])))
        summit_of[row, column] = point, own
    return np.unique([summit for _, summit in summit_of.values()], return_inverse=True)[1]


@pytest.mark.parametrize("seed", range(3))
def test_hills_equal_their_twin(seed):
    random = np.random.default_rng(seed)
    relief = cv2.GaussianBlur(random.normal(0, 1500, (30, 40)), (0, 0), 2.5)
    depth, chosen = (1800 + relief).astype(np.uint16), random.random((30, 40)) < 0.9
    cloud = lift(SPACE, depth, chosen)
    assert sorted(cloud.cells) == np.flatnonzero(chosen).tolist()
    places = SPACE.places(depth).reshape(-1, 3)[cloud.cells]
    np.testing.assert_allclose(cloud.points[:, :3], places, atol=1e-5)
    assert np.diff(cloud.points[:, HEIGHT]).max() < 0.0101
    hills, count = find_hills(*cloud, 30, 40)
    assert count > 2
    np.testing.assert_array_equal(hills, naive_hills(cloud))
