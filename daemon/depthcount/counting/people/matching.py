"""Pairs tracks with this frame's bodies."""

from collections.abc import Sequence
from math import hypot, log

import lap
import numpy as np

from depthcount.counting.people.bodies import Body
from depthcount.counting.people.looks import THIN, has_head, is_sheet
from depthcount.counting.people.track import DROP, LOW, Track

NEVER = 1000.0
WORST = 14.0  # the highest cost at which a pair is better than none
JITTER = 0.1  # metres by which a crown wanders, as hair drops out or the picture cuts it off
SWERVE, UNKNOWN_SPEED = 0.5, 1.6  # metres a second
GATE = 3.5  # spreads
TOP_SPEED = 3.8  # metres a second
FLUSH = 0.8  # of the outline of a seat that was hidden when the background was learnt
FALL = 2.5  # metres a second


def match(tracks: Sequence[Track], bodies: Sequence[Body], offset: float) -> list[Body | None]:
    """The body of each track."""
    if not tracks or not bodies:
        return [None] * len(tracks)
    costs = [_costs(track, bodies, offset) for track in tracks]
    chosen = [row.index(least) if (least := min(row)) < WORST else -1 for row in costs]
    wanted = [index for index in chosen if index >= 0]
    if len(set(wanted)) < len(wanted):  # Otherwise each has its first choice.
        chosen = lap.lapjv(np.array(costs), extend_cost=True, cost_limit=WORST)[1].tolist()
    return [bodies[index] if index >= 0 else None for index in chosen]


def _costs(track: Track, bodies: Sequence[Body], offset: float) -> list[float]:
    """Roughly the negative log-likelihood that each body is the track's."""
    if track.is_low:
        return [_cost_lying(track, body) for body in bodies]
    unseen = min(offset - track.seen_at, 0.6)
    spread = JITTER + unseen * (SWERVE if track.sightings > 1 else UNKNOWN_SPEED)
    x, y = track.expected(offset)
    left, right, costs = x - GATE * spread, x + GATE * spread, [NEVER] * len(bodies)
    for index, body in enumerate(bodies):
        if left <= body.x <= right and (off := hypot(body.x - x, body.y - y) / spread) <= GATE:
            costs[index] = 2 * log(spread / JITTER) + _cost(track, body, off, unseen)
    return costs


def _cost(track: Track, body: Body, off: float, unseen: float) -> float:
    """`off` is how many spreads it is from where the track was expected."""
    drop = track.height - body.top
    if hypot(body.x - track.x, body.y - track.y) > 0.4 + TOP_SPEED * unseen:
        return NEVER
    if drop > 0.2 and _is_too_low(track, body, drop, unseen):
        return NEVER
    cost = off * off / 2
    if not track.is_person:  # People come first, above all before a scrap that would shoot up.
        cost += 7.0 if body.top > track.top + DROP else 2.0
    elif is_sheet(body) and (
        body.length > 0.6 or (body.top > track.stature + 0.15 and not (track.was_cut and body.cut))
    ):
        return NEVER
    elif unseen > 0.35 and (off > 2.5 or body.breadth < THIN or drop > 0.4):
        return NEVER  # If it is they, it will prove to be a person and take their place.
    height = 1.0 if body.cut and drop > 0 else min((drop / 0.12) ** 2 / 2, 4.0)
    return cost + height + min(abs(log(body.area / track.area)), 3.0)


def _is_too_low(track: Track, body: Body, drop: float, unseen: float) -> bool:
    if track.in_doubt and not (body.cut or has_head(body)):  # the chair that they sat on
        return True
    if min(drop, track.top - body.top) > 0.3 + FALL * min(unseen, 0.2) and not body.cut:
        return True
    if body.area < min(0.03, 0.25 * track.area) and not body.at_edge:
        return True
    # They have gone out of the picture, and this is someone's foot, or their chair.
    foot = drop > 0.45 and body.area < 0.08 and not (body.at_edge or has_head(body))
    seat = body.rooted > FLUSH or (body.area > 2.5 * track.area and not body.cut)
    return track.at_edge and (foot or seat)


def _cost_lying(track: Track, body: Body) -> float:
    """They are the bulk of what is there, whatever its shape, and may sit up at any moment."""
    apart = min(track.distance_to(body.middle_x, body.middle_y), track.distance_to(body.x, body.y))
    if apart > 0.9 or is_sheet(body) or (body.area < 0.2 * track.area and body.top < LOW):
        return NEVER
    return 2 + (apart / 0.3) ** 2 / 2 + 2 * max(log(track.area / body.area), 0)
