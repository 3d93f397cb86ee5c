"""Where the sensor hangs, and how its pixels map to floor coordinates."""

from dataclasses import dataclass
from functools import cached_property
from math import asin, atan2, cos, degrees, hypot, radians, sin

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Lens:
    """A pinhole centred on the picture. Sensor axes: x right, y down, z ahead."""

    columns: int
    rows: int
    focal_at_640: float

    @property
    def focal(self) -> float:
        return self.focal_at_640 * self.columns / 640

    @cached_property
    def column_slopes(self) -> Floats:
        return (np.arange(self.columns) - (self.columns - 1) / 2) / self.focal

    @cached_property
    def row_slopes(self) -> Floats:
        return (np.arange(self.rows) - (self.rows - 1) / 2) / self.focal


@dataclass(frozen=True)
class Pose:
    """Metres above the floor, degrees below level, and degrees clockwise seen from behind."""

    height: float
    pitch: float
    roll: float = 0.0

    @classmethod
    def from_floor(cls, up: Floats, height: float) -> "Pose":
        """The pose that sees the floor's unit normal as `up`, in sensor axes."""
        pitch = asin(min(1.0, max(-1.0, -up[2])))
        return cls(height, degrees(pitch), degrees(atan2(-up[0], -up[1])))

    @cached_property
    def rotation(self) -> Floats:
        """Rows: the floor's x, y and up, in sensor axes."""
        pitch, roll = radians(self.pitch), radians(self.roll)
        up = np.array([-cos(pitch) * sin(roll), -cos(pitch) * cos(roll), -sin(pitch)])
        right = np.array([1.0, 0.0, 0.0]) - up[0] * up
        right /= np.linalg.norm(right)
        return np.array([right, np.cross(up, right), up])

    def distance_to(self, x: float, y: float, height: float) -> float:
        """Metres from the sensor to a point above the floor."""
        return hypot(x, y, self.height - height)


@dataclass(frozen=True)
class Camera:
    lens: Lens
    pose: Pose

    def to_floor(self, column: ArrayLike, row: ArrayLike, metres: ArrayLike) -> Floats:
        """Floor x, y and height of pixels at the given depths, along the last axis."""
        lens = self.lens
        right = (np.asarray(column) - (lens.columns - 1) / 2) / lens.focal * metres
        down = (np.asarray(row) - (lens.rows - 1) / 2) / lens.focal * metres
        seen = np.stack(np.broadcast_arrays(right, down, metres), axis=-1)
        return np.asarray(seen @ self.pose.rotation.T + (0, 0, self.pose.height))

    def to_picture(self, points: ArrayLike) -> Floats:
        """Column, row and depth of floor points. A depth of zero or less is behind the lens."""
        lens = self.lens
        seen = (np.asarray(points, np.float64) - (0, 0, self.pose.height)) @ self.pose.rotation
        scale = lens.focal / np.maximum(seen[..., 2], 1e-6)
        seen[..., 0] = seen[..., 0] * scale + (lens.columns - 1) / 2
        seen[..., 1] = seen[..., 1] * scale + (lens.rows - 1) / 2
        return np.asarray(seen)
