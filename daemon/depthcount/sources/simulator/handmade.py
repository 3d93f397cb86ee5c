"""Small scenes for tests, before a wall that faces a level sensor."""

from dataclasses import replace
from math import inf

from depthcount.counting.camera import Pose
from depthcount.sources.simulator import furniture
from depthcount.sources.simulator.actors import Actor, Human, Model, Thing
from depthcount.sources.simulator.body import Build
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.shapes import Point, box, join

SENSOR_HEIGHT = 1.3


def wall_scene(
    distance: float, *actors: Actor, duration: float = 20, window: bool = False, seed: int = 0
) -> Scene:
    """A wall `distance` away. The window is a constant hole, 1.6 m wide, in its middle."""
    fixtures = join(furniture.floor(), furniture.far_wall(distance, (-9, 9)))
    if window:
        fixtures = join(fixtures, furniture.window(distance, (-0.8, 0.8), (0.3, 2.3)))
    return Scene("wall", duration, Pose(SENSOR_HEIGHT, 0), fixtures, actors, seed=seed)


def slab(distance: float, *, size: float = 0.5, x: float = 0.0, start: float = 2.0) -> Thing:
    """A square plate that appears at `start`, facing the sensor from `distance` away."""
    span = (-size / 2, size / 2)
    stance = Stance(x, distance, SENSOR_HEIGHT)
    return Thing(Model(box(span, (0, 0.01), span)), Motion(stance), (start, inf))


def still_person(at: Point, *, start: float = 2.0, leave: float | None = None) -> Human:
    """Someone who walks in from the left at `start`, stands, and at `leave` walks off right.

    With a `start` of 0 they are in their place in the first frame.
    """
    outside = 0.6 * at[1] + 0.6
    person = Human.standing(Build(sway=0.0), (-outside, at[1]) if start else at, start=start)
    if start:
        facing = person.motion.last.heading
        person.motion.walk([at], 1.3).turn(facing)
    if leave is not None:
        person.motion.until(leave).walk([(outside, at[1])], 1.3)
    return replace(person, present=(start, inf if leave is None else person.motion.end))
