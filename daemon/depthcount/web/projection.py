"""Both views as matrices, so that the page needs to know nothing of lenses and mounts.

`to_view` takes (x, y, height, 1) to (u w, v w, w), where u and v run from 0 to 1 over the view and
w is positive for what lies ahead. `to_floor` takes (u, v, 1) back to the floor in the same way.
"""

import numpy as np

from depthcount.counting.camera import Camera, Floats
from depthcount.drawing.overhead import Extent

Projection = dict[str, list[list[float]]]


def of_picture(camera: Camera) -> Projection:
    """Four points that are not in one plane determine it."""
    u, v, metres = np.array([(0, 0, 1), (1, 0, 1), (0, 1, 1), (0, 0, 2)], np.float64).T
    places = camera.to_floor(u * camera.lens.columns - 0.5, v * camera.lens.rows - 0.5, metres)
    seen = np.column_stack([u * metres, v * metres, metres])
    return _both_ways(np.linalg.solve(np.column_stack([places, np.ones(4)]), seen).T)


def of_plan(extent: Extent) -> Projection:
    left, top, width, length = extent
    rows = [(1 / width, 0, 0, -left / width), (0, -1 / length, 0, top / length), (0, 0, 0, 1)]
    return _both_ways(np.array(rows))


def _both_ways(to_view: Floats) -> Projection:
    return {"to_view": to_view.tolist(), "to_floor": np.linalg.inv(to_view[:, [0, 1, 3]]).tolist()}
