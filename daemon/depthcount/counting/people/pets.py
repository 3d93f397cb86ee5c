"""Remembers where something that walked in as nobody has joined the background.

A dog that rests holds its head as high as someone who sits, and stirs as they do. Only its
arrival tells them apart.
"""

from collections.abc import Sequence

import numpy as np

from depthcount.counting.grid import Flags
from depthcount.counting.people.identity import OWN_WAY
from depthcount.counting.people.looks import TALL
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.sitters import Sitter
from depthcount.counting.people.things import people_points
from depthcount.counting.people.track import Track

SAME = 100  # millimetres; once it has left, the background is farther again


class RestingPets:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._depth = np.zeros(shape, np.int32)

    def note(self, absorbed: Flags, tracks: Sequence[Track], scene: Scene) -> None:
        """One that only turns on the spot still touches where it rested."""
        for track in tracks:
            nobody = track.body and not (track.is_person or track.was_dismissed)
            if nobody and (track.own_way >= OWN_WAY or self._touch(track, scene)):
                where = absorbed & people_points(scene, [track])
                np.copyto(self._depth, scene.depth, where=where)

    def explain_track(self, track: Track, scene: Scene) -> bool:
        stirs = not track.from_edge and track.travel < OWN_WAY and track.top < TALL
        return stirs and self._touch(track, scene)

    def explain_sitter(self, sitter: Sitter, scene: Scene) -> bool:
        return sitter.body.top < TALL and bool((sitter.points & self._resting(scene)).any())

    def _touch(self, track: Track, scene: Scene) -> bool:
        return bool((people_points(scene, [track]) & self._resting(scene)).any())

    def _resting(self, scene: Scene) -> Flags:
        return np.asarray((self._depth != 0) & (np.abs(self._depth - scene.room) < SAME))
