"""Why a person has no body of their own in this frame. Nobody vanishes in mid-room."""

from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.people.looks import is_sheet
from depthcount.counting.people.peaks import AREA, HEIGHT, X, Y
from depthcount.counting.people.probes import beside
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import WALKING, Track
from depthseg import Depth

BEFORE = 0.2  # metres by which a screen stands before what it hides
SIDESTEPS = (0.0, -0.12, 0.12, -0.25, 0.25, -0.4, 0.4)  # metres
STEP = 300  # millimetres in depth, at the edge of a screen
SCREEN_WIDTH = 2.0  # metres; anything wider is a wall


class Absence(Enum):
    """The value is how many seconds the person stays counted for that reason."""

    LEFT = 0.4
    UNEXPLAINED = 1.0
    ROUND_A_CORNER = 40.0  # The picture ends before it shows whether that is a wall.
    SUNK = 60.0  # lying too flat to show
    BEHIND_SOMEONE = 3600.0
    BEHIND_SOMETHING = 600.0
    IN_THE_DARK = 900.0
    MERGED = float("inf")  # with someone else, a duvet or a chair


def explain(track: Track, others: Sequence[Track], scene: Scene) -> Absence:
    x, y = track.expected(scene.offset)
    head = track.height - 0.15
    spots = np.vstack([beside(x, y, head, SIDESTEPS), beside(track.x, track.y, head, SIDESTEPS)])
    cells, metres, framed = scene.space.locate(spots)
    leaving = track.at_edge and not framed[0] and not track.is_low
    if leaving and (track.speed > WALKING or track.area < 0.06):
        return Absence.LEFT
    if _is_merged(track, others, scene, x, y):
        return Absence.MERGED
    if track.is_low and not track.at_edge and track.seen_at - track.walked_at > 0.5:
        return Absence.SUNK
    readings = scene.depth.ravel()[cells] * 0.001
    screened = framed & (readings > 0) & (readings < metres - BEFORE)
    people = scene.people_points(others)
    if (screened & people.ravel()[cells]).any():
        return Absence.BEHIND_SOMEONE
    if leaving:
        return Absence.LEFT
    if screened.any():
        room = np.where(people, scene.room, scene.depth)  # not the background: a door may have shut
        return _behind(room, int(cells[screened][0]), scene.space.grid.spacing)
    newly_dark = framed & (readings == 0) & (scene.room.ravel()[cells] != 0)
    return Absence.IN_THE_DARK if newly_dark[:3].sum() >= 2 else Absence.UNEXPLAINED


def _is_merged(track: Track, others: Sequence[Track], scene: Scene, x: float, y: float) -> bool:
    """Whether enough foreground stands there that is not plainly someone or something else."""
    upright = [t.body for t in others if t.body and t.is_person and not t.is_low]
    taken = [*filter(is_sheet, scene.bodies.all), *(body for body in upright if body.girth < 0.7)]
    points = scene.bodies.cloud.points[~scene.bodies.points_of(taken) & (scene.bodies.numbers >= 0)]
    reach, lowest = (0.7, 0.0) if track.is_low else (0.3, track.height - 0.6)
    near = np.hypot(points[:, X] - x, points[:, Y] - y) < reach
    near |= np.hypot(points[:, X] - track.x, points[:, Y] - track.y) < reach
    return bool(points[near & (points[:, HEIGHT] > lowest), AREA].sum() > 0.03)


def _behind(room: Depth, cell: int, spacing: float) -> Absence:
    """A cupboard ends above, or on both sides. A wall goes on, and a doorway has two jambs."""
    row, column = divmod(cell, room.shape[1])
    reach = int(1000 * SCREEN_WIDTH / (max(room[row, column], 1) * spacing))
    left, right = room[row, column::-1], room[row, column:]
    ends = _steps(left[:reach]) > STEP, _steps(right[:reach]) > STEP
    if ends[0].any() == ends[1].any():
        return Absence.BEHIND_SOMETHING if ends[0].any() else Absence.UNEXPLAINED
    open_side, hidden_side, way = (left, right, 1) if ends[0].any() else (right, left, -1)
    inner = column + way * min(reach // 5, max(len(hidden_side) - 4, 0))  # clear of a leaning edge
    if (_steps(room[row::-1, inner][:reach]) > STEP).any():
        return Absence.BEHIND_SOMETHING
    if len(hidden_side) < reach and not (_steps(open_side) < -STEP).any():
        return Absence.ROUND_A_CORNER
    return Absence.UNEXPLAINED


def _steps(line: Depth) -> NDArray[np.int32]:
    """How many millimetres farther each reading is than the one before, holes left out."""
    return np.asarray(np.diff(line[line != 0].astype(np.int32)))
