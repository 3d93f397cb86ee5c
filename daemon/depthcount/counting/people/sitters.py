"""Finds people who are part of the background, because they were there when it was learnt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from depthcount.counting.coverage import FARTHEST
from depthcount.counting.grid import Flags
from depthcount.counting.people.bodies import Body, find_bodies
from depthcount.counting.people.hair import restore_heads
from depthcount.counting.people.looks import has_head
from depthcount.counting.people.peaks import AREA, HEIGHT, X, Y, lift
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import Track

SEAT = 0.55  # metres; anything lower is left out, which parts a sitter from the floor
TORSO_RADIUS, TORSO_HEIGHT = 0.35, 0.55  # metres around and below the top of a head
ARM = 0.5  # metres from a head to what moves when its owner shifts
PASSER_BY = 1.2, 3.0  # metres and seconds within which someone explains a change
SETTING_OFF = 0.05  # m² that move
STIRRED = 0.001  # m² that move
SKULL = 0.01  # m²; the top of a door has less
FRESH = 3.0  # seconds for which a change is looked into
SEARCHES = 3  # at a time


class Sitter(NamedTuple):
    body: Body
    points: Flags


def find_shifted(
    scene: Scene, tracks: Sequence[Track], min_height: float, suspect: Body | None
) -> Sitter | None:
    """A change that nobody walked up to, on something with a head that is mostly background.

    `suspect` is the head that was last found so. By now it may have leant out of the picture,
    or clear of the background.
    """
    people = [track for track in tracks if track.is_person]
    walkers = [person for person in people if _explains(person, scene.offset)]
    known = {t.body.number for t in tracks if t.body and _is_no_shift(t, scene.offset)}
    changes = [
        body
        for body in scene.bodies.all
        if body.top > SEAT and body.number not in known and body.still_for < FRESH
        if all(person.distance_to(body.x, body.y) > 0.4 for person in people)
        if all(walker.distance_to(body.x, body.y) > PASSER_BY[0] for walker in walkers)
    ]
    pose = scene.space.pose
    for change in changes[:SEARCHES]:
        again = suspect is not None and suspect.distance_to(change.x, change.y) < TORSO_RADIUS
        sitter = find_head(scene, change.x, change.y, ARM, min_height, may_be_cut=again)
        if (
            sitter
            and pose.distance_to(sitter.body.x, sitter.body.y, sitter.body.top) < FARTHEST
            and change.top > sitter.body.top - TORSO_HEIGHT
            and (share := scene.foreground[sitter.points].mean()) > 0
            and (again or share < 0.8)
            and all(p.distance_to(sitter.body.x, sitter.body.y) > 0.35 for p in people)
            and (sitter.body.moving > STIRRED or _is_only_change(scene, sitter.body, people))
        ):
            return sitter
    return None


def _is_no_shift(track: Track, offset: float) -> bool:
    """It roams, or is a thing that was put down and now fades into the background."""
    return track.travel > 0.6 or offset - track.moved_at > FRESH


def _explains(person: Track, offset: float) -> bool:
    """Whether a change nearby may be theirs: they walk, are setting off, or lie stretched out."""
    setting_off = person.body is not None and person.body.moving > SETTING_OFF
    return person.is_low or setting_off or offset - person.walked_at < PASSER_BY[1]


def _is_only_change(scene: Scene, head: Body, people: Sequence[Track]) -> bool:
    """A slow shift shows no movement. Nor does a nudged sensor, but that changes all the room."""
    owned = scene.bodies.points_of(person.body for person in people if person.body)
    points = scene.bodies.cloud.points[~owned]
    near = np.hypot(points[:, X] - head.x, points[:, Y] - head.y) < ARM + TORSO_RADIUS
    return bool(points[near, AREA].sum() > 0.8 * points[:, AREA].sum())


def find_head(
    scene: Scene, x: float, y: float, within: float, min_height: float, *, may_be_cut: bool = False
) -> Sitter | None:
    """The nearest head and shoulders in the whole frame, foreground or not."""
    nearby = scene.column_at(x, y, within + TORSO_RADIUS, SEAT, np.inf)
    cloud = lift(scene.space, scene.depth, nearby)
    found = find_bodies(cloud, scene.depth, nearby, scene.still_seconds)
    heads = [
        body
        for body in restore_heads(found.all, scene.space, scene.depth, scene.room)
        if body.distance_to(x, y) < within and has_head(body) and body.upper_area > 0.06
        if min_height - 0.15 < body.top < 2.1 and body.breadth > 0.12
        if body.crown_area > SKULL and (may_be_cut or not body.cut)
    ]
    if not heads:
        return None
    head = min(heads, key=lambda body: body.distance_to(x, y))
    apart = np.hypot(cloud.points[:, X] - head.x, cloud.points[:, Y] - head.y)
    theirs = (found.numbers == head.number) & (apart < TORSO_RADIUS)
    theirs &= cloud.points[:, HEIGHT] > head.top - TORSO_HEIGHT
    return Sitter(head, scene.flags(cloud.cells[theirs]))
