"""Questions about what surrounds a body, asked only when the answer would change something."""

from math import hypot

import numpy as np

from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import has_head
from depthcount.counting.people.peaks import HEIGHT, X, Y
from depthcount.counting.people.scene import Scene

SHIN, HIP = 0.35, 0.8  # metres
BEFORE = 0.2  # metres by which a screen stands before what it hides


def is_perched(scene: Scene, body: Body) -> bool:
    """Something small on top of furniture, such as a cat."""
    if body.top - body.bottom > 0.6 or body.upper_area > 0.1 or _is_seated_child(body):
        return False
    under = scene.space.cylinder(scene.room, (body.x, body.y), 0.25, (body.top - 0.6, body.top))
    return bool(scene.space.grid.areas(scene.room[under]).sum() > 0.02)


def _is_seated_child(body: Body) -> bool:
    larger = body.upper_area > 0.07 or body.crown_area > 0.02  # than a cat, or its head
    return body.top - body.bottom > 0.4 and larger and has_head(body)


def is_hanging(scene: Scene, body: Body) -> bool:
    """There is plainly nothing under it: no legs, no seat, and nothing that could hide them."""
    if body.bottom < SHIN + 0.1:
        return False
    points = scene.bodies.cloud.points
    near = np.hypot(points[:, X] - body.x, points[:, Y] - body.y) < 0.25
    if (near & (points[:, HEIGHT] < SHIN + 0.1)).any():
        return False
    shins = np.array(beside(body.x, body.y, SHIN, (-0.1, 0.0, 0.1)))
    cells, metres, framed = scene.space.locate(shins)
    return bool((framed & (scene.depth.ravel()[cells] > 1000 * (metres - 0.05))).all())


def is_hidden_way(scene: Scene, start: tuple[float, float], end: tuple[float, float]) -> bool:
    """Something stands before most of the straight way from one place to the other."""
    cells, metres, framed = scene.space.locate(np.linspace((*start, HIP), (*end, HIP), 12)[1:-1])
    readings = scene.depth.ravel()[cells] * 0.001
    screened = framed & (readings > 0) & (readings < metres - BEFORE)
    return bool(screened.mean() >= 0.5 and (screened | ~framed).mean() >= 0.7)


def beside(
    x: float, y: float, height: float, steps: tuple[float, ...]
) -> list[tuple[float, float, float]]:
    """Places so many metres to the right of one, as the sensor sees it."""
    away = max(hypot(x, y), 0.1)
    return [(x + step * y / away, y - step * x / away, height) for step in steps]
