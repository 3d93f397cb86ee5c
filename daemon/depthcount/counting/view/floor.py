"""Finds the floor: the lowest large plane that can be one.

A plane is linear in disparity, where the sensor's noise is the same everywhere, so planes are
fitted there: `steps = ray · coefficients`.
"""

from collections.abc import Iterator
from math import radians, sin
from typing import NamedTuple

import numpy as np

from depthcount.counting.camera import Floats, Pose
from depthcount.counting.grid import Grid, to_steps
from depthseg import Depth
from depthseg.disparity import STEPS_AT_ONE_METRE

HEIGHTS = (1.6, 4.6)  # metres; any lower, and a table or a bed would pass for the floor
MAX_ROLL = sin(radians(25))
MIN_PITCH = sin(radians(8))
# A wall that faces a tilted sensor looks like a floor seen from beyond straight down.
PAST_STRAIGHT_DOWN = sin(radians(9))

MIN_SHARE = 0.03  # of the picture
# A level sensor sees a wall just as one on the ceiling sees the floor, but seldom as clearly.
STRAIGHT_DOWN_CLEAR = 0.45  # share of the picture with readings beyond a metre
MAX_BENEATH = 0.35  # points under the plane, for each on it; a mirror or stairs make some
TOLERANCE = 1.5  # steps
PLANES = 7
GUESSES = 200
POINTS = 2500


class Plane(NamedTuple):
    up: Floats  # the unit normal towards the sensor
    height: float
    share: float  # of the picture
    beneath: float  # the share of the picture that lies clearly behind it


def find_floor(grid: Grid, depth: Depth, height: float | None = None) -> Pose | None:
    """The sensor's pose, from depth on the grid. A known `height` narrows the search."""
    if _smooth_share(depth) < MIN_SHARE:  # Noise holds planes too, and they take long to reject.
        return None
    low, high = HEIGHTS if height is None else (0.85 * height, 1.15 * height)
    clear = float(np.mean(depth > 1000))
    planes = _planes(grid, depth)
    floors = [p for p in planes if low <= p.height <= high and _can_be_floor(p, clear)]
    if not floors:
        return None
    largest = max(floors, key=lambda plane: plane.share - plane.beneath)
    parallel = [plane for plane in floors if plane.up @ largest.up > 0.99]
    lowest = max(parallel, key=lambda plane: plane.height)
    # Drift and lens faults can cut one floor into slices a few centimetres apart.
    floor = lowest if lowest.height > largest.height + 0.25 else largest
    return Pose.from_floor(floor.up, floor.height)


def _smooth_share(depth: Depth) -> float:
    """The share of the picture whose readings agree with those to their left and right."""
    steps = to_steps(depth[::4])
    level = (np.abs(np.diff(steps)) < 2 * TOLERANCE) & (steps[:, 1:] != 0)
    return np.count_nonzero(level[:, 1:] & level[:, :-1]) / steps.size


def _can_be_floor(plane: Plane, clear: float) -> bool:
    right, down, ahead = plane.up
    if -ahead > 0.9 and clear < STRAIGHT_DOWN_CLEAR:
        return False
    faces_up = abs(right) <= MAX_ROLL and down <= PAST_STRAIGHT_DOWN and -ahead >= MIN_PITCH
    large = plane.share >= MIN_SHARE and plane.beneath <= MAX_BENEATH * plane.share
    return bool(faces_up and large)


def _planes(grid: Grid, depth: Depth) -> Iterator[Plane]:
    """The largest planes, each from the points that the earlier ones left."""
    random = np.random.default_rng(0)
    picked = np.sort(random.permutation(depth.size)[:POINTS])
    seen = picked[depth.flat[picked] != 0]
    rays = grid.rays.reshape(-1, 3)[seen].astype(np.float64)
    steps = to_steps(depth).flat[seen].astype(np.float64)
    free = np.ones(len(seen), np.bool_)
    for _ in range(PLANES):
        if free.sum() < max(MIN_SHARE * len(picked), 10):
            return
        coefficients = _largest_plane(rays[free], steps[free], random)
        nearer = steps - rays @ coefficients
        on_plane = np.abs(nearer) < TOLERANCE
        behind = nearer < -np.maximum(3 * TOLERANCE, 0.07 * steps)
        size = max(float(np.linalg.norm(coefficients)), 1e-9)
        shares = (on_plane & free).sum() / len(picked), behind.sum() / len(picked)
        yield Plane(-coefficients / size, STEPS_AT_ONE_METRE / size, *shares)
        free &= np.abs(nearer) > 2 * TOLERANCE


def _largest_plane(rays: Floats, steps: Floats, random: np.random.Generator) -> Floats:
    """RANSAC. Points come in reading order, so a guess's three lie in nearby rows."""
    reach = len(steps) // 6 + 3
    first = random.integers(len(steps), size=(GUESSES, 1))
    triples = (first + random.integers(reach, size=(GUESSES, 3))) % len(steps)
    triples = triples[np.abs(np.linalg.det(rays[triples])) > 1e-4]
    if not len(triples):
        return np.zeros(3)
    guesses = np.linalg.solve(rays[triples], steps[triples, None])[..., 0]
    some = slice(None, None, len(steps) // 500 + 1)
    support = (np.abs(guesses @ rays[some].T - steps[some]) < TOLERANCE).sum(axis=1)
    coefficients = guesses[support.argmax()]
    for slack in (1.5, 1.5, 1.5, 1, 1, 1):
        near = np.abs(rays @ coefficients - steps) < slack * TOLERANCE
        coefficients = np.linalg.lstsq(rays[near].T @ rays[near], rays[near].T @ steps[near])[0]
    return np.asarray(coefficients, np.float64)
