"""Notices that the sensor has moved, by comparing frames with the room as it was."""

from math import cos, radians, sin
from typing import NamedTuple

import cv2
import numpy as np

from depthcount.counting.camera import Floats, Pose
from depthcount.counting.grid import Flags, Grid, Singles, Space, to_steps
from depthcount.counting.view.floor import find_floor
from depthseg import Depth
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE

DRIFT = 4.5  # steps; the most that a sudden drift adds
LITTLE = 0.12  # of the distance; people stand further out than a nudge moves the room
FARTHER_SHARE = 0.012
NUDGED_SHARE = 0.1
MOST, UPHEAVAL, FARTHER_UPHEAVAL = 0.5, 0.75, 0.2
OBSTRUCTED = 0.88  # something stands right before the lens
TURNS = np.array([0, *(side * turn for turn in range(1, 25) for side in (-1, 1))]) * 1.0
SPARSE = np.s_[1::4, 1::4]


class Bump(NamedTuple):
    turn: float | None  # degrees anticlockwise from above, if the old room could be recognised


class Changes(NamedTuple):
    """Shares of the points that have a reading now and had one then."""

    farther: float
    nudged: float
    different: float


class BumpWatch:
    """Judging takes several frames' worth of work, so it waits for changes to grow."""

    def __init__(self, grid: Grid, room: Depth) -> None:
        self._grid, self._room = grid, room
        self._cleared = Changes(0.0, 0.0, 0.0)
        self._found: Bump | None = None
        self.obstructed = False

    def check(self, depth: Depth, was: Pose | None) -> Bump | None:
        changes, cleared = Changes(*_compare(depth, self._room)), self._cleared
        self.obstructed = changes.different - changes.farther > OBSTRUCTED
        if (
            changes.farther < 1.3 * cleared.farther + FARTHER_SHARE
            and changes.nudged < cleared.nudged + NUDGED_SHARE
            and changes.different < cleared.different + MOST
        ):
            return None
        self._cleared = changes
        self._found = find_bump(self._grid, depth, self._room, was)
        return self._found

    def confirm(self, depth: Depth, was: Pose | None) -> Bump | None:
        """After the shaking. A crowd may hide the floor by now, but not that the room is askew."""
        lasts = Changes(*_compare(depth, self._room)).farther > self._cleared.farther / 2
        return find_bump(self._grid, depth, self._room, was) or (self._found if lasts else None)


def find_bump(grid: Grid, depth: Depth, room: Depth, was: Pose | None) -> Bump | None:
    """Whether another pose explains the frame much better than the old one does."""
    changes = Changes(*_compare(depth, room))
    if was and (now := find_floor(grid, depth, was.height) or find_floor(grid, depth)):
        before, bare = Space(grid, was), depth * ~_stands_out(depth, room)
        stayed = _mismatch(before, room, before.places(depth)[SPARSE], bare, np.zeros(1))[0]
        moved = _mismatch(before, room, Space(grid, now).places(depth)[SPARSE], bare, TURNS)
        if moved.min() < min(0.6 * stayed, stayed - 0.025):
            return Bump(float(TURNS[moved.argmin()]))
        if stayed > MOST and now.rotation[2] @ was.rotation[2] < cos(radians(5)):
            return Bump(None)
    # People only ever come nearer, so no crowd makes this much of the room farther.
    elsewhere = UPHEAVAL if was else 2 * FARTHER_UPHEAVAL
    return (
        Bump(None) if changes.different > elsewhere and changes.farther > FARTHER_UPHEAVAL else None
    )


def turned(places: Floats, degrees: float) -> Floats:
    """Floor x and y, turned anticlockwise about the sensor."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return np.asarray(places @ np.array([[c, s], [-s, c]]))


def _stands_out(depth: Depth, room: Depth) -> Flags:
    """People, whom no pose explains: they are well before all that the room has nearby."""
    far = np.iinfo(room.dtype).max
    nearest = cv2.erode(np.where(room == 0, far, room), np.ones((9, 9), np.uint8))
    return np.asarray((depth < (1 - LITTLE) * nearest) & (nearest != far))


def _mismatch(space: Space, room: Depth, places: Singles, depth: Depth, turns: Floats) -> Floats:
    """For each turn, the share of `places` that the room does not have."""
    places = places[depth[SPARSE] != 0]
    candidates = np.repeat(places[None], len(turns), axis=0)
    for candidate, turn in zip(candidates, turns, strict=True):
        candidate[:, :2] = turned(places[:, :2], turn)
    points, metres, framed = space.locate(candidates)
    expected = to_steps(room).ravel()[points]
    known = framed & (expected != 0)
    wrong = np.abs(STEPS_AT_ONE_METRE / np.maximum(metres, 0.1) - expected) > 3 + 0.01 * expected
    # What leaves the old picture counts a little, or turning away from it would always pay.
    return np.asarray(((wrong & known).sum(1) + 0.05 * (~framed).sum(1)) / (known.sum(1) + 1))


@kernel
def _compare(depth: Depth, room: Depth) -> tuple[float, float, float]:
    both = farther = nudged = different = 0
    for row in range(1, depth.shape[0], 3):
        for column in range(1, depth.shape[1], 3):
            now, then = float(depth[row, column]), float(room[row, column])
            if now and then:
                both += 1
                margin = max(DRIFT * now * then / (1000 * STEPS_AT_ONE_METRE), 30)
                different += abs(now - then) > margin
                farther += now - then > margin
                nudged += margin < abs(now - then) < LITTLE * then
    return farther / (both + 1), nudged / (both + 1), different / (both + 1)
