"""Keeps the list of people, and says what the background must gain or lose for it."""

from math import inf
from typing import NamedTuple

import numpy as np

from depthcount.counting.grid import Flags
from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import TALL
from depthcount.counting.people.pets import RestingPets
from depthcount.counting.people.probes import SHIN
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.sitters import TORSO_RADIUS, find_head, find_shifted
from depthcount.counting.people.things import find_things
from depthcount.counting.people.tracker import Tracker
from depthcount.counting.view.bump import Bump, turned

SHAKEN = 0.45  # seconds in which a bump may have passed for walking
ONE_SHIFT = 3.0  # seconds
PERIOD = 0.5  # seconds between looks for things and sitters


class Edits(NamedTuple):
    """Points of the grid."""

    absorb: Flags | None = None
    expose: Flags | None = None


class Census:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.tracker = Tracker(shape)
        self._next_look = self._suspected_at = -inf
        self._suspect: Body | None = None

    def look_around(self, scene: Scene, min_height: float) -> Edits:
        if scene.offset < self._next_look:
            return Edits()
        self._next_look = scene.offset + PERIOD
        suspect = self._suspect if scene.offset - self._suspected_at < ONE_SHIFT else None
        sitter = find_shifted(scene, self.tracker.tracks, min_height, suspect)
        if sitter and not self.tracker.pets.explain_sitter(sitter, scene):
            self._suspect, self._suspected_at = sitter.body, scene.offset
            # A nudged sensor moves the furniture too, but only for an instant.
            if suspect and suspect.distance_to(sitter.body.x, sitter.body.y) < TORSO_RADIUS:
                self.tracker.enrol(sitter.body, scene.offset)
                return Edits(expose=sitter.points)
        if (things := find_things(scene, self.tracker.kept)) is not None:
            self.tracker.pets.note(things, self.tracker.tracks, scene)
        return Edits(absorb=things)

    def carry_over(self, scene: Scene, bump: Bump, min_height: float) -> Edits:
        """The new background holds whoever was in view at a bump, and they may stay put."""
        points = np.zeros(scene.depth.shape, np.bool_)
        kept = []
        for person in self.tracker.kept:
            walks = person.seen_at - person.rested_at > SHAKEN
            x, y = turned(np.array([person.x, person.y]), -(bump.turn or 0.0))
            reach = 1.0 if walks or bump.turn is None else 0.4
            if sitter := find_head(scene, x, y, reach, min_height):
                x, y, theirs = sitter.body.x, sitter.body.y, sitter.points
            elif bump.turn is not None and not walks:
                radius = 0.7 if person.is_low else TORSO_RADIUS
                stands = person.height > max(TALL, 0.85 * person.stature)
                lowest = SHIN if stands else 0.6 * person.height  # or their seat would come too
                theirs = scene.column_at(x, y, radius, lowest, person.height + 0.15)
            else:
                continue
            person.move_to(float(x), float(y), person.height)
            points |= theirs
            kept.append(person)
        self.tracker.tracks = kept
        self.tracker.pets = RestingPets(scene.depth.shape)
        return Edits(expose=points)
