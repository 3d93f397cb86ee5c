"""Casts a ray through each pixel of a part's screen box, and keeps the nearest surface.

Pictures hold disparity in the sensor's steps, so nearer is larger and zero is nothing at all.
"""

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.camera import Camera, Floats
from depthcount.sources.simulator.shapes import ABSENT, BOX, FORM, LENGTH, TRAITS, Parts
from depthseg.compiled import kernel

Singles = NDArray[np.float32]
Surfaces = NDArray[np.int16]

STEPS_AT_ONE_METRE = 348.0
NO_SURFACE = -1

# Typed constants keep the inner loops in single precision, which doubles their width.
_ZERO, _ONE, _TINY = np.float32(0), np.float32(1), np.float32(1e-9)
_STEPS = np.float32(STEPS_AT_ONE_METRE)


def draw(parts: Parts, first: int, camera: Camera, steps: Singles, surfaces: Surfaces) -> slice:
    """Draw the parts, numbered from `first`. Returns the rows that may have changed."""
    pose = camera.pose
    return slice(
        *_draw(parts, first, pose.rotation, pose.height, camera.lens.focal, steps, surfaces)
    )


@kernel
def _draw(
    parts: Parts,
    first: int,
    rotation: Floats,
    height: float,
    focal: float,
    steps: Singles,
    surfaces: Surfaces,
) -> tuple[int, int]:
    rows, columns = steps.shape
    highest, lowest = rows, 0
    seen, rays = np.empty((4, 3)), np.empty((4, 3), np.float32)
    hits = np.empty(columns, np.float32)
    for index in range(len(parts)):
        form, length = parts[index, TRAITS, FORM], parts[index, TRAITS, LENGTH]
        if form == ABSENT:
            continue
        _to_sensor_axes(parts[index], rotation, height, seen)
        left, right = _screen_span(seen, length, 0, focal, columns)
        top, bottom = _screen_span(seen, length, 1, focal, rows)
        if left >= right or top >= bottom:
            continue
        highest, lowest = min(highest, top), max(lowest, bottom)
        _aim_rays(seen, (left - (columns - 1) / 2) / focal, -(rows - 1) / 2 / focal, focal, rays)
        for row in range(top, bottom):
            if form == BOX:
                _hit_box(rays, row, hits[: right - left])
            else:
                _hit_capsule(rays, row, np.float32(length), hits[: right - left])
            _keep_nearest(hits, first + index, steps[row, left:right], surfaces[row, left:right])
    return min(highest, lowest), lowest


@kernel
def _to_sensor_axes(part: Floats, rotation: Floats, height: float, seen: Floats) -> None:
    for row in range(4):
        up = part[row, 2] - (height if row == 0 else 0.0)
        for axis in range(3):
            level = part[row, 0] * rotation[0, axis] + part[row, 1] * rotation[1, axis]
            seen[row, axis] = level + up * rotation[2, axis]


@kernel
def _screen_span(
    seen: Floats, length: float, axis: int, focal: float, size: int
) -> tuple[int, int]:
    """The columns or rows that the part's bounding box covers."""
    low, high, edge = np.inf, -np.inf, size / 2 / focal
    behind = before = after = 0
    for corner in range(8):
        a, b = (corner & 1) * 2 - 1, (corner & 2) - 1
        c = ((corner & 4) / 2 - 1) * (1 + length)
        aside = seen[0, axis] + a * seen[1, axis] + b * seen[2, axis] + c * seen[3, axis]
        ahead = seen[0, 2] + a * seen[1, 2] + b * seen[2, 2] + c * seen[3, 2]
        behind += ahead < 0.01
        before += aside < -edge * ahead
        after += aside > edge * ahead
        low, high = min(low, aside / ahead), max(high, aside / ahead)
    if max(behind, before, after) == 8:
        return 0, 0
    if behind:
        return 0, size
    return max(0, int(low * focal + size / 2)), min(size, int(high * focal + size / 2) + 1)


@kernel
def _aim_rays(seen: Floats, left: float, top: float, focal: float, rays: Singles) -> None:
    """In the part's own axes: the lens, the first ray, and its change per column and per row."""
    for axis in range(3):
        own, u, v = seen[1 + axis], seen[1 + (axis + 1) % 3], seen[1 + (axis + 2) % 3]
        x, y, z = u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
        volume = own[0] * x + own[1] * y + own[2] * z
        rays[0, axis] = -(seen[0, 0] * x + seen[0, 1] * y + seen[0, 2] * z) / volume
        rays[1, axis] = (left * x + top * y + z) / volume
        rays[2, axis] = x / focal / volume
        rays[3, axis] = y / focal / volume


@kernel
def _ray(rays: Singles, row: int, column: int, axis: int) -> np.float32:
    start = rays[1, axis] + np.float32(row) * rays[3, axis]
    return np.float32(start + np.float32(np.int32(column)) * rays[2, axis])


@kernel
def _hit_box(rays: Singles, row: int, hits: Singles) -> None:
    for column in range(len(hits)):
        enter, leave = np.float32(-1e9), np.float32(1e9)
        for axis in range(3):
            per_unit = _ONE / (_ray(rays, row, column, axis) + _TINY)
            middle = -rays[0, axis] * per_unit
            enter, leave = max(enter, middle - abs(per_unit)), min(leave, middle + abs(per_unit))
        hits[column] = _STEPS / enter if enter < leave else _ZERO


@kernel
def _hit_capsule(rays: Singles, row: int, length: np.float32, hits: Singles) -> None:
    """Where the ray meets the endless tube picks the sphere, along the axis, that it hits."""
    x, y, z = rays[0, 0], rays[0, 1], rays[0, 2]
    for column in range(len(hits)):
        dx, dy = _ray(rays, row, column, 0), _ray(rays, row, column, 1)
        dz = _ray(rays, row, column, 2)
        flat, towards, miss = dx * dx + dy * dy + _TINY, x * dx + y * dy, (x * dy - y * dx) ** 2
        at_tube = (-towards - np.sqrt(max(flat - miss, _ZERO))) / flat
        above = z - min(max(z + at_tube * dz, -length), length)
        whole = flat + dz * dz
        gap = whole - miss - (y * dz - above * dy) ** 2 - (above * dx - x * dz) ** 2
        at_sphere = -towards - above * dz - np.sqrt(max(gap, _ZERO))
        hits[column] = _STEPS * whole / at_sphere if gap > _ZERO else _ZERO


@kernel
def _keep_nearest(hits: Singles, surface: int, steps: Singles, surfaces: Surfaces) -> None:
    for column in range(len(steps)):
        hit, old, owner = hits[column], steps[column], surfaces[column]
        surfaces[column] = np.int16(surface) if hit > old else owner
        steps[column] = max(hit, old)
