"""The room's furniture and walls, seen from above."""

from typing import NamedTuple

import cv2
import numpy as np

from depthcount.counting.camera import Camera
from depthcount.counting.grid import Grid, Space, grow
from depthseg import Color, Depth, Mask

COLUMNS, ROWS = 200, 150
ASPECT = COLUMNS / ROWS

_LOWEST, _TALLEST = 0.15, 1.5  # metres; what is lower is floor
_INK = (205, 178, 156)


class Extent(NamedTuple):
    """A rectangle of floor, in metres."""

    left: float
    top: float
    width: float
    length: float


def overhead(depth: Depth, mask: Mask, camera: Camera, extent: Extent) -> Color:
    """A BGRA picture of the background, the more opaque the taller."""
    grid = Grid(camera.lens)
    coarse = grid.sample(depth)
    still = (coarse > 0) & ~grow(grid.sample(mask) > 0, 2)
    x, y, height = Space(grid, camera.pose).places(coarse)[still].T
    column = np.floor((x - extent.left) / extent.width * COLUMNS).astype(np.intp)
    row = np.floor((extent.top - y) / extent.length * ROWS).astype(np.intp)
    shown = (height > _LOWEST) & (column >= 0) & (column < COLUMNS) & (row >= 0) & (row < ROWS)
    opacity = np.zeros((ROWS, COLUMNS), np.uint8)
    strength = np.interp(height[shown], (_LOWEST, _TALLEST), (60, 190)).astype(np.uint8)
    np.maximum.at(opacity, (row[shown], column[shown]), strength)
    closed = cv2.morphologyEx(opacity, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return np.dstack([np.full((ROWS, COLUMNS, 3), _INK, np.uint8), np.asarray(closed, np.uint8)])
