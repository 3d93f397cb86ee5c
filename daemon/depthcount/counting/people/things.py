"""Chooses what joins the background: whatever keeps still and is no part of a person."""

from collections.abc import Sequence

import numpy as np

from depthcount.counting.grid import Flags, grow
from depthcount.counting.people.peaks import X, Y
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import BED, Track

STILL = 10.0  # seconds
REACH = 0.7  # metres around a person


def people_points(scene: Scene, people: Sequence[Track]) -> Flags:
    """Their bodies, and what is so near that it may be an arm, a leg or a duvet."""
    cloud = scene.bodies.cloud
    theirs = np.zeros(len(cloud.cells), np.bool_)
    for person in people:
        apart = np.hypot(cloud.points[:, X] - person.x, cloud.points[:, Y] - person.y)
        theirs |= apart < (BED if person.height < 0.85 * person.stature else REACH)
    return grow(scene.flags(cloud.cells[theirs]) | scene.people_points(people), 1)


def find_things(scene: Scene, people: Sequence[Track]) -> Flags | None:
    still = scene.foreground & (scene.still_seconds > STILL)
    if not still.any():
        return None
    things = grow(still, 1) & ~people_points(scene, people) & ~(scene.foreground & ~still)
    return things if (things & still).any() else None
