"""Why a person has no body of their own in this frame. Nobody vanishes in mid-room."""

from collections.abc import Sequence
from enum import Enum

import numpy as np

from depthcount.counting.people.looks import is_sheet
from depthcount.counting.people.peaks import AREA, HEIGHT, X, Y
from depthcount.counting.people.probes import beside
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import Track
from depthseg import Depth

BEFORE = 0.2  # metres by which a screen stands before what it hides
SIDESTEPS = (0.0, -0.12, 0.12, -0.25, 0.25, -0.4, 0.4)  # metres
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
    if _is_merged(track, others, scene, x, y):
        return Absence.MERGED
    if track.is_low and not track.at_edge:
        return Absence.SUNK
    head = track.height - 0.15
    spots = np.vstack([beside(x, y, head, SIDESTEPS), beside(track.x, track.y, head, SIDESTEPS)])
    cells, metres, framed = scene.space.locate(spots)
    if not framed[0] and track.at_edge:
        return Absence.LEFT
    readings = scene.depth.ravel()[cells] * 0.001
    screened = framed & (readings > 0) & (readings < metres - BEFORE)
    if (screened & scene.people_points(others).ravel()[cells]).any():
        return Absence.BEHIND_SOMEONE
    if (screens := np.flatnonzero(screened)).size:
        return _behind(scene, others, int(cells[screens[0]]), float(metres[screens[0]]))
    newly_dark = framed & (readings == 0) & (scene.room.ravel()[cells] != 0)
    return Absence.IN_THE_DARK if newly_dark[:3].sum() >= 2 else Absence.UNEXPLAINED


def _is_merged(track: Track, others: Sequence[Track], scene: Scene, x: float, y: float) -> bool:
    """Whether enough foreground stands there that is not plainly someone or something else."""
    taken = np.array([is_sheet(body) for body in scene.bodies.all] + [True])
    for other in others:
        if other.body and other.is_person and not other.is_low and other.body.girth < 0.7:
            taken[other.body.number] = True
    points = scene.bodies.cloud.points[~taken[scene.bodies.numbers]]
    reach, lowest = (0.7, 0.0) if track.is_low else (0.3, track.height - 0.6)
    near = np.hypot(points[:, X] - x, points[:, Y] - y) < reach
    near |= np.hypot(points[:, X] - track.x, points[:, Y] - track.y) < reach
    return bool(points[near & (points[:, HEIGHT] > lowest), AREA].sum() > 0.03)


def _behind(scene: Scene, others: Sequence[Track], cell: int, metres: float) -> Absence:
    """A cupboard has room behind it that shows above it or on both sides. A wall has not."""
    row, column = divmod(cell, scene.room.shape[1])
    reach = int(SCREEN_WIDTH / (metres * scene.space.grid.spacing))
    room = np.where(scene.people_points(others), scene.room, scene.depth)  # A door may have shut.
    beyond = room > 1000 * metres
    sides = beyond[row, column::-1][:reach], beyond[row, column:][:reach]
    if all(side.any() for side in sides) or beyond[:row, column].any():
        return Absence.BEHIND_SOMETHING
    for way, hidden, open_side in ((1, *sides), (-1, *sides[::-1])):
        if open_side.any() and len(hidden) < reach and not _has_jamb(room[row, column::way]):
            return Absence.ROUND_A_CORNER
    return Absence.UNEXPLAINED


def _has_jamb(across: Depth) -> bool:
    """Whether a row of background, which starts on a screen, steps back up to it: a doorway."""
    readings = across[across != 0].astype(np.int32)
    steps_up = readings[:-2] - readings[2:] > 300
    return bool((steps_up & (np.abs(readings[2:] - readings[:1]) < 1500)).any())
