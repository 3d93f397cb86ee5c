"""Why a person has no body of their own in this frame. Nobody vanishes in mid-room."""

from collections.abc import Sequence
from enum import Enum
from math import hypot

import numpy as np

from depthcount.counting.grid import Flags, Space
from depthcount.counting.people.hair import RAGGED
from depthcount.counting.people.looks import is_sheet
from depthcount.counting.people.probes import BEFORE, beside
from depthcount.counting.people.scene import Scene
from depthcount.counting.people.track import COAST, LEGS, SCRAP, WALKING, Track
from depthseg import Depth

NECK = 0.25  # metres below the top; a head that peeps over a screen may be too dark to show
STOPPING = 0.4  # metres in which someone who walks towards a wall comes to a halt
HIDDEN_FIRST = 0.35  # seconds behind someone, in which they may have stopped short of the edge
SIDESTEPS = (0.0, -0.12, 0.12, -0.25, 0.25, -0.4, 0.4)  # metres
CLOSE = 5  # of those count for a screen that does not move
STEP = 300  # millimetres in depth, at the edge of a screen
SCREEN_WIDTH = 2.0  # metres; anything wider is a wall


class Absence(Enum):
    """The value is how many seconds the person stays counted for that reason."""

    LEFT = 0.4
    UNEXPLAINED = 1.0
    ROUND_A_CORNER = 40.0  # The picture ends before what hides them does.
    SUNK = 60.0  # lying too flat to show
    BEHIND_SOMEONE = 3600.0
    BEHIND_SOMETHING = 600.0
    IN_THE_DARK = 900.0
    MERGED = float("inf")  # with someone else, a duvet or a chair


def explain(track: Track, others: Sequence[Track], scene: Scene) -> Absence:
    scrap = track.slipped_at == track.seen_at and track.area < SCRAP
    if track.was_cut and not track.is_low and (scrap or track.top < LEGS * track.height):
        return Absence.LEFT
    if any(other.is_person and track.is_twin_of(other) for other in others):
        return Absence.UNEXPLAINED
    x, y = track.expected(scene.offset)
    head, places = min(track.height, track.top) - NECK, ((x, y), (track.x, track.y))
    # Indexed by head or hips, where they are expected or were seen, and sidestep.
    spots = np.array([[beside(*at, z, SIDESTEPS) for at in places] for z in (head, 0.6 * head)])
    cells, metres, framed = scene.space.locate(spots)
    leaving = track.at_edge and not (framed[0, 0, 0] or track.is_low or track.screened)
    headless = track.was_cut and track.top < track.height - NECK
    passed_by = headless and not (track.is_low or framed[:, 0, 0].any())  # whatever screens them
    gone = ((leaving or passed_by) and track.speed > WALKING) or (leaving and track.area < SCRAP)
    if gone and track.felt_at - track.seen_at < HIDDEN_FIRST:
        return Absence.LEFT
    if not gone and _is_merged(track, others, scene, x, y):
        return Absence.MERGED
    if track.is_low and not track.at_edge and track.seen_at - track.walked_at > 0.5:
        return Absence.SUNK
    readings = scene.depth.ravel()[cells] * 0.001
    screened = framed & (readings > 0) & (readings < metres - BEFORE)
    people = scene.people_points(others)
    if (screened & people.ravel()[cells]).any():
        return Absence.ROUND_A_CORNER if gone else Absence.BEHIND_SOMEONE
    if leaving or gone:
        return Absence.LEFT
    hidden = (screened[0] & (screened[1] | (~framed[1] & (not track.at_edge))))[:, :CLOSE]
    # Only someone who was just seen going that way can be guessed to be behind a thing.
    track.screened = bool(hidden.any()) and (
        track.screened or scene.offset - track.seen_at < 1.2 * COAST
    )
    if track.screened:
        room = np.where(people, scene.room, scene.depth)  # not the background: a door may have shut
        distance = min(hypot(x, y), hypot(track.x, track.y) + STOPPING)
        # Not the far wall, which they are only expected to have walked into.
        passed = hidden & (readings[0, :, :CLOSE] < metres[0, 1, 0] - BEFORE)
        screen = cells[0, :, :CLOSE][passed if passed.any() else hidden][0]
        reason = _behind(room, scene.space, int(screen), distance)
        if reason is Absence.BEHIND_SOMETHING and (headless or _would_show(track, scene)):
            reason = Absence.ROUND_A_CORNER
    else:
        newly_dark = framed & (readings == 0) & (scene.room.ravel()[cells] != 0)
        reason = Absence.IN_THE_DARK if newly_dark[0, 0, :3].sum() >= 2 else Absence.UNEXPLAINED
    # Far off, corners and holes are mostly noise.
    far = scene.space.pose.distance_to(track.x, track.y, track.height) > RAGGED
    return Absence.UNEXPLAINED if far and reason is not Absence.BEHIND_SOMETHING else reason


def _would_show(track: Track, scene: Scene) -> bool:
    """They were striding, and the screen is too low for them: their track was on a leg."""
    if track.speed < 2 * WALKING:
        return False
    places = (track.expected(scene.offset), (track.x, track.y))
    heads = np.array([(*place, track.stature - NECK) for place in places])
    cells, metres, framed = scene.space.locate(heads)
    clear = scene.depth.ravel()[cells] > 1000 * (metres - BEFORE)
    return bool(framed[1] and clear[framed].all())


def _is_merged(track: Track, others: Sequence[Track], scene: Scene, x: float, y: float) -> bool:
    """Whether enough foreground stands there that is not plainly someone or something else."""
    upright = [t.body for t in others if t.body and t.is_person and not t.is_low]
    taken = [*filter(is_sheet, scene.bodies.all), *(body for body in upright if body.girth < 0.7)]
    chest = NECK if track.in_doubt else 0.6  # The back of their chair shows nothing.
    reach, lowest = (0.7, 0.0) if track.is_low else (0.3, track.height - chest)
    return scene.bodies.area_near(((x, y), (track.x, track.y)), reach, lowest, taken) > 0.03


def _behind(room: Depth, space: Space, cell: int, distance: float) -> Absence:
    """A cupboard ends above, or on both sides, and the room goes on behind it for `distance`
    from the sensor's foot. A wall does not end, and a doorway has two jambs."""
    row, column = divmod(cell, room.shape[1])
    reach = int(1000 * SCREEN_WIDTH / (max(room[row, column], 1) * space.grid.spacing))
    deep = np.hypot(space.rays[..., 0], space.rays[..., 1]) * room > 1000 * (distance - 0.1)
    left, right = np.s_[row, column::-1], np.s_[row, column:]
    ends = [_ends(room[side][:reach], deep[side][:reach]) for side in (left, right)]
    if all(ends):
        return Absence.BEHIND_SOMETHING
    if not any(ends):
        above, framed = np.s_[row::-1, column], reach <= column <= room.shape[1] - reach
        if not _ends(room[above][:reach], deep[above][:reach]):
            return Absence.UNEXPLAINED
        return Absence.BEHIND_SOMETHING if framed else Absence.ROUND_A_CORNER
    opening, hidden, way = (
        (room[left], room[right], 1) if ends[0] else (room[right], room[left], -1)
    )
    inner = column + way * min(reach // 5, max(len(hidden) - 4, 0))  # clear of a leaning edge
    if _ends(room[row::-1, inner][:reach], deep[row::-1, inner][:reach]):
        return Absence.BEHIND_SOMETHING if len(hidden) >= reach else Absence.ROUND_A_CORNER
    jamb = (np.diff(opening[opening != 0].astype(np.int32)) < -STEP).any()
    return Absence.UNEXPLAINED if jamb or len(hidden) >= reach else Absence.ROUND_A_CORNER


def _ends(line: Depth, deep: Flags) -> bool:
    """Whether a line of readings that starts on a screen steps back to somewhere deep."""
    read = line != 0
    steps, deep = np.diff(line[read].astype(np.int32)) > STEP, deep[read]
    return bool((steps[:-1] & deep[1:-1] & deep[2:]).any())  # The slit over a door is no end.
