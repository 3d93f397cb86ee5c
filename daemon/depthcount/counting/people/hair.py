"""Gives back the heads that dark hair takes: it returns no depth, and leaves a round hole."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from depthcount.counting.camera import Floats
from depthcount.counting.grid import Space
from depthcount.counting.people.bodies import ONE_HEAD, Body
from depthcount.counting.people.looks import SEATED, has_head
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
    for body in bodies:
        if any(head.distance_to(body.x, body.y) < ONE_HEAD for head in heads):
            continue
        plain = has_head(body) and body.crown_area > 0.016 and not _is_shoulder(body, bodies)
        haired = None if plain else _with_hair(body, space, depth, room)
        if haired and all(_seem_apart(haired, head, space) > 0.8 * HEAD_WIDTH for head in heads):
            heads.append(haired)
            whole.append(haired)
        else:
            whole.append(body)
    return whole


def _is_shoulder(body: Body, bodies: Sequence[Body]) -> bool:
    """From above, each looks like a head. But two heads are never so level and so near."""
    return any(
        abs(other.top - body.top) < 0.05 and 0 < other.distance_to(body.x, body.y) < SHOULDERS
        for other in bodies
    )


def _seem_apart(one: Body, other: Body, space: Space) -> float:
    """How far apart their heads seem, in metres at the distance of `other`."""
    a, b = (np.array([h.x, h.y, h.top - HEAD / 2 - space.pose.height]) for h in (one, other))
    return float(np.linalg.norm(a * np.linalg.norm(b) / np.linalg.norm(a) - b))


def _with_hair(body: Body, space: Space, depth: Depth, room: Depth) -> Body | None:
    face = has_head(body) and body.crown < FACE
    if body.top < 0.6 or body.area < 0.015:
        return None
    top = np.array([body.x, body.y, body.top + (0 if face else HEAD / 2) - space.pose.height])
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
def _darkness(depth: Depth, room: Depth, row: float, column: float, radius: float) -> int:
    """How many of four points around a place are holes where the background has none."""
    dark = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = round(row + down * radius), round(column + right * radius)
        if 0 <= r < depth.shape[0] and 0 <= c < depth.shape[1]:
            dark += depth[r, c] == 0 and room[r, c] != 0
    return dark


@kernel
def _is_shadow(depth: Depth, row: int, column: int, reach: int, metres: float) -> bool:
    """Only something much nearer, right beside it, casts a shadow as wide as a head."""
    beside = depth[row, max(column - reach, 0) : column + reach]
    return bool(np.any((beside != 0) & (beside < 550 * metres)))


@kernel
def _find_hole(
    top: Floats, rotation: Floats, focal: float, depth: Depth, room: Depth
) -> tuple[bool, float, float]:
    """Tries places around `top`, which is relative to the sensor, and averages those that fit."""
    count, sum_x, sum_y = 0, 0.0, 0.0
    for x in np.linspace(top[0] - 0.12, top[0] + 0.12, 7):
        for y in np.linspace(top[1] - 0.12, top[1] + 0.12, 7):
            right = x * rotation[0, 0] + y * rotation[1, 0] + top[2] * rotation[2, 0]
            down = x * rotation[0, 1] + y * rotation[1, 1] + top[2] * rotation[2, 1]
            ahead = x * rotation[0, 2] + y * rotation[1, 2] + top[2] * rotation[2, 2]
            scale = focal / max(ahead, 0.1)
            row, column = (
                (len(depth) - 1) / 2 + down * scale,
                (len(depth.T) - 1) / 2 + right * scale,
            )
            core = _darkness(depth, room, row, column, CORE * scale)
            if core < 4 or _darkness(depth, room, row, column, HALO * scale) >= 2:
                continue
            if not _is_shadow(depth, round(row), round(column), round(HALO * scale), ahead):
                count, sum_x, sum_y = count + 1, sum_x + x, sum_y + y
    return count > 0, sum_x / max(count, 1), sum_y / max(count, 1)
