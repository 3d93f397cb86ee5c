"""The two solids that everything is made of: boxes and capsules.

A part is five rows of three numbers: its centre, three half-axes, and its traits (form, length,
darkness). A capsule is a unit sphere drawn out by `length` each way along the third axis.
"""

from math import cos, sin

import numpy as np
from numpy.typing import ArrayLike

from depthcount.counting.camera import Floats
from depthseg.compiled import kernel

Parts = Floats  # shaped (count, 5, 3)
Point = tuple[float, float]
Span = tuple[float, float]

CENTRE, TRAITS = 0, 4
FORM, LENGTH, DARK = 0, 1, 2
ABSENT, BOX, CAPSULE = 0.0, 1.0, 2.0


def box(x: Span, y: Span, z: Span, *, dark: bool = False) -> Parts:
    """An upright box. A dark part returns no depth, like glass or black hair."""
    spans = np.array([x, y, z], np.float64)
    halves = np.abs(spans[:, 1] - spans[:, 0]) / 2
    return np.vstack([spans.mean(axis=1), np.diag(halves), (BOX, 0, dark)])[None]


def ellipsoid(centre: ArrayLike, radii: ArrayLike) -> Parts:
    return np.vstack([centre, np.diag(np.asarray(radii, np.float64)), (CAPSULE, 0, 0)])[None]


def rod(start: ArrayLike, end: ArrayLike, radius: float) -> Parts:
    """A round capsule whose end caps are centred on `start` and `end`."""
    half = (np.asarray(end, np.float64) - np.asarray(start)) / 2
    length = float(np.linalg.norm(half))
    axes = np.linalg.svd(half[None])[2][::-1] * radius
    return np.vstack([np.asarray(start) + half, axes, (CAPSULE, length / radius, 0)])[None]


def join(*pieces: Parts) -> Parts:
    return np.concatenate(pieces)


def placed(parts: Parts, at: Point, heading: float = 0.0) -> Parts:
    """A copy whose own x axis points along `heading`, in radians from the floor's x axis."""
    moved = parts.copy()
    place(moved, at[0], at[1], 0.0, heading, 0.0)
    return moved


def mirrored(parts: Parts, y: float) -> Parts:
    """The image of the parts in a mirror that stands across the room at `y`."""
    image = parts.copy()
    image[:, :TRAITS, 1] *= -1
    image[:, CENTRE, 1] += 2 * y
    return image


@kernel
def place(parts: Parts, x: float, y: float, z: float, heading: float, roll: float) -> None:
    """Roll the parts about their x axis, turn them about the vertical and move them, in place."""
    for part in parts:
        for row in range(TRAITS):
            ahead = part[row, 0]
            left = part[row, 1] * cos(roll) - part[row, 2] * sin(roll)
            part[row, 2] = part[row, 1] * sin(roll) + part[row, 2] * cos(roll)
            part[row, 0] = ahead * cos(heading) - left * sin(heading)
            part[row, 1] = ahead * sin(heading) + left * cos(heading)
        part[CENTRE, 0] += x
        part[CENTRE, 1] += y
        part[CENTRE, 2] += z
