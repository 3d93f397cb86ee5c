"""Questions about what surrounds a body, asked only when the answer would change something."""

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import has_head
from depthcount.counting.people.peaks import HEIGHT, X, Y
from depthcount.counting.people.scene import Scene

SHIN = 0.35  # metres


def is_perched(scene: Scene, body: Body) -> bool:
    """Something small on top of furniture, such as a cat."""
    if body.top - body.bottom > 0.6 or body.upper_area > 0.1 or _is_seated_child(body):
        return False
    under = scene.space.cylinder(scene.room, (body.x, body.y), 0.25, (body.top - 0.6, body.top))
    return bool(scene.space.grid.areas(scene.room[under]).sum() > 0.02)


def _is_seated_child(body: Body) -> bool:
    return body.top - body.bottom > 0.4 and body.upper_area > 0.07 and has_head(body)


def is_hanging(scene: Scene, body: Body) -> bool:
    """There is plainly nothing under it: no legs, no seat, and nothing that could hide them."""
    if body.bottom < SHIN + 0.1:
        return False
    points = scene.bodies.cloud.points
    near = np.hypot(points[:, X] - body.x, points[:, Y] - body.y) < 0.25
    if (near & (points[:, HEIGHT] < SHIN + 0.1)).any():
        return False
    cells, metres, framed = scene.space.locate(beside(body.x, body.y, SHIN, (-0.1, 0.0, 0.1)))
    return bool((framed & (scene.depth.ravel()[cells] > 1000 * (metres - 0.05))).all())


def beside(x: float, y: float, height: float, steps: tuple[float, ...]) -> Floats:
    """Places so many metres to the right of one, as the sensor sees it."""
    away = max(np.hypot(x, y), 0.1)
    return np.array([(x + step * y / away, y - step * x / away, height) for step in steps])
