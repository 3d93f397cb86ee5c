"""Gives back the heads that dark hair takes: it returns no depth, and leaves a round hole."""

from collections.abc import Sequence
from math import dist, hypot

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.grid import Space
from depthcount.counting.people.bodies import ONE_HEAD, Body
from depthcount.counting.people.looks import SEATED, has_head, may_be_cloth
from depthseg import Depth
from depthseg.compiled import kernel

HEAD, HEAD_WIDTH = 0.2, 0.18  # metres above the shoulders and neck, and across
FACE, FOREHEAD = 0.16, 0.05  # metres: the most that a face alone is wide, and what is above it
SHOULDERS = 0.36  # metres apart
HEAD_AREA = 0.025  # m²
CORE = 0.035  # metres; a shadow is never twice as wide
RAGGED = 5.0  # metres from which holes come by themselves, and would give any load a head
HALO = 0.2  # metres; a patch of sunlight is


def restore_heads(bodies: Sequence[Body], space: Space, depth: Depth, room: Depth) -> list[Body]:
    """A hole also cuts its owner into pieces. The highest gets the head; those under it go."""
    whole: list[Body] = []
    heads: list[Body] = []
    shoulders = _shoulders(bodies)
    for body in bodies:
        if heads and any(head.distance_to(body.x, body.y) < ONE_HEAD for head in heads):
            continue
        plain = body.crown_area > 0.016 and body.number not in shoulders and has_head(body)
        haired = None if plain else _with_hair(body, space, depth, room)
        if haired and all(_seem_apart(haired, head, space) > 0.8 * HEAD_WIDTH for head in heads):
            heads.append(haired)
            whole.append(haired)
        else:
            whole.append(body)
    return whole


def _shoulders(bodies: Sequence[Body]) -> set[int]:
    """From above, each looks like a head. But two heads are never so level and so near.

    Bodies come highest first, so only those next in line can be level.
    """
    found: set[int] = set()
    for index, body in enumerate(bodies, 1):
        for other in bodies[index:]:
            if body.top - other.top >= 0.05:
                break
            if other.distance_to(body.x, body.y) < SHOULDERS:
                found |= {body.number, other.number}
    return found


def _seem_apart(one: Body, other: Body, space: Space) -> float:
    """How far apart their heads seem, in metres at the distance of `other`."""
    a, b = ((h.x, h.y, h.top - HEAD / 2 - space.pose.height) for h in (one, other))
    return dist([axis * hypot(*b) / hypot(*a) for axis in a], b)


def _with_hair(body: Body, space: Space, depth: Depth, room: Depth) -> Body | None:
    if body.top < 0.6 or body.area < 0.015 or may_be_cloth(body):  # A window is a hole too.
        return None
    face = body.crown < FACE and has_head(body)
    top = body.x, body.y, body.top + (0 if face else HEAD / 2) - space.pose.height
    if body.top < SEATED and hypot(*top) > RAGGED:
        return None
    found, x, y = _find_hole(top, space.pose.rotation, 1 / space.grid.spacing, depth, room)
    if not found:
        return None
    return body._replace(
        x=x,
        y=y,
        top=body.top + (FOREHEAD if face else HEAD),
        crown=HEAD_WIDTH,
        girth=max(body.girth, HEAD_WIDTH + 0.05),
        crown_area=HEAD_AREA,
        upper_area=body.upper_area + HEAD_AREA,
        area=body.area + HEAD_AREA,
    )


@kernel
def _is_dark(depth: Depth, room: Depth, row: float, column: float) -> bool:
    """A hole where the background has none."""
    r, c = round(row), round(column)
    framed = 0 <= r < depth.shape[0] and 0 <= c < depth.shape[1]
    return framed and depth[r, c] == 0 and room[r, c] != 0


@kernel
def _darkness(depth: Depth, room: Depth, row: float, column: float, radius: float) -> int:
    """How many of four points around a place are dark."""
    dark = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        dark += _is_dark(depth, room, row + down * radius, column + right * radius)
    return dark


@kernel
def _is_shadow(depth: Depth, row: int, column: int, reach: int, metres: float) -> bool:
    """Only something much nearer, right beside it, casts a shadow as wide as a head."""
    beside = depth[row, max(column - reach, 0) : column + reach]
    return bool(np.any((beside != 0) & (beside < 550 * metres)))


@kernel
def _find_hole(
    top: tuple[float, float, float], rotation: Floats, focal: float, depth: Depth, room: Depth
) -> tuple[bool, float, float]:
    """Tries places around `top`, which is relative to the sensor, and averages those that fit."""
    count, sum_x, sum_y = 0, 0.0, 0.0
    for across in range(-3, 4):
        for along in range(-3, 4):
            x, y = top[0] + 0.04 * across, top[1] + 0.04 * along
            right = x * rotation[0, 0] + y * rotation[1, 0] + top[2] * rotation[2, 0]
            down = x * rotation[0, 1] + y * rotation[1, 1] + top[2] * rotation[2, 1]
            ahead = x * rotation[0, 2] + y * rotation[1, 2] + top[2] * rotation[2, 2]
            scale = focal / max(ahead, 0.1)
            row, column = (
                (len(depth) - 1) / 2 + down * scale,
                (len(depth.T) - 1) / 2 + right * scale,
            )
            if not _is_dark(depth, room, row - CORE * scale, column):  # as nearly always
                continue
            core = _darkness(depth, room, row, column, CORE * scale)
            if core < 4 or _darkness(depth, room, row, column, HALO * scale) >= 2:
                continue
            if not _is_shadow(depth, round(row), round(column), round(HALO * scale), ahead):
                count, sum_x, sum_y = count + 1, sum_x + x, sum_y + y
    return count > 0, sum_x / max(count, 1), sum_y / max(count, 1)
