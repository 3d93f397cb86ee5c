"""The coarse grid on which counting works, which makes it the same at every resolution."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from depthcount.counting.camera import Camera, Floats, Lens, Pose
from depthseg import Depth, Mask
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE
from depthseg.scouts import spacing_of

Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)

KINECT_STRIDE = spacing_of(480, 640)
SMALLEST = 64, 48  # columns and rows, at which a head 4.5 m away is two pixels wide


@dataclass(frozen=True)
class Grid:
    lens: Lens

    @cached_property
    def stride(self) -> int:
        """That of the depth model's scouts. A child's head is still five points wide at 4.5 m."""
        return spacing_of(self.lens.rows, self.lens.columns)

    @cached_property
    def is_too_coarse(self) -> bool:
        return self.lens.columns < SMALLEST[0] or self.lens.rows < SMALLEST[1]

    @cached_property
    def pixels(self) -> slice:
        """The rows, and the columns, of the picture that the grid takes."""
        return slice(self.stride // 2, None, self.stride)

    @cached_property
    def spacing(self) -> float:
        """Metres between points, at a depth of one metre."""
        return self.stride / self.lens.focal

    @cached_property
    def rays(self) -> Singles:
        """For each point, its place in sensor axes at a depth of one metre."""
        right, down = self.lens.column_slopes[self.pixels], self.lens.row_slopes[self.pixels]
        return np.stack(np.broadcast_arrays(right, down[:, None], 1), -1).astype(np.float32)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return self.rays.shape[:2]

    def areas(self, depth: Depth) -> Singles:
        """The square metres, facing the sensor, that each point stands for."""
        return np.asarray(np.square(depth * np.float32(0.001 * self.spacing)), np.float32)

    def sample(self, picture: NDArray[Scalar]) -> NDArray[Scalar]:
        return _sample(picture, self.stride, *self.shape)

    def spread(self, chosen: Flags) -> Mask:
        """The pixels that the chosen points stand for."""
        cells = cv2.resize(
            chosen.view(np.uint8), None, None, self.stride, self.stride, cv2.INTER_NEAREST
        )
        below, right = np.maximum(np.subtract((self.lens.rows, self.lens.columns), cells.shape), 0)
        whole = cv2.copyMakeBorder(cells, 0, below, 0, right, cv2.BORDER_REPLICATE)
        return np.asarray(whole[: self.lens.rows, : self.lens.columns], np.uint8)


@dataclass(frozen=True)
class Space:
    """The grid, placed over the floor."""

    grid: Grid
    pose: Pose

    @cached_property
    def camera(self) -> Camera:
        return Camera(self.grid.lens, self.pose)

    @cached_property
    def rays(self) -> Singles:
        return self.grid.rays @ self.pose.rotation.T.astype(np.float32)

    @cached_property
    def fans(self) -> tuple[Singles, Singles]:
        """A ray is the sum of its row's part and its column's, which stay in the cache."""
        return self.rays[:, 0].copy(), self.rays[0] - self.rays[0, 0]

    def places(self, depth: Depth) -> Singles:
        """Floor x, y and height of each point. Holes land on the sensor."""
        places = self.rays * (depth * np.float32(0.001))[..., None]
        places[..., 2] += self.pose.height
        return np.asarray(places, np.float32)

    def cylinder(
        self, depth: Depth, at: tuple[float, float], radius: float, heights: tuple[float, float]
    ) -> Flags:
        """The points within an upright cylinder."""
        low, high = heights[0] - self.pose.height, heights[1] - self.pose.height
        return _cylinder(self.rays, depth, float(at[0]), float(at[1]), radius, low, high)

    def locate(self, places: NDArray[np.floating]) -> tuple[NDArray[np.intp], Floats, Flags]:
        """For floor places: the flat index of the nearest point, their depth in metres, and
        whether they are in the picture."""
        seen, shape = self.camera.to_picture(places.reshape(-1, 3)), places.shape[:-1]
        cells, framed = _nearest_points(seen, self.grid.stride, *self.grid.shape)
        return cells.reshape(shape), seen[:, 2].reshape(shape), framed.reshape(shape)


@kernel
def grow(chosen: Flags, points: int) -> Flags:
    """A dilation. On so small a picture, calling OpenCV's takes longer than this."""
    rows, columns = chosen.shape
    width = columns + points  # With a gap after each row, all rows are one long line.
    line, grown = np.zeros((rows + 2 * points + 1) * width, np.bool_), np.empty_like(chosen)
    for row in range(rows):
        for column in range(columns):
            line[np.uint64((row + points) * width + points + column)] = chosen[row, column]
    for step in (1, width):
        before = line.copy()
        for shift in range(1, 2 * points + 1):
            ahead = before[shift * step :]
            for point in range(len(ahead)):
                line[point] |= ahead[point]
    for row in range(rows):
        for column in range(columns):
            grown[row, column] = line[np.uint64(row * width + column)]
    return grown


def to_steps(depth: Depth) -> Singles:
    """Disparity; 0 for a hole."""
    steps = np.float32(1000 * STEPS_AT_ONE_METRE) / np.maximum(depth, np.float32(1))
    return np.asarray(steps * (depth != 0), np.float32)


@kernel
def _sample(picture: NDArray[Scalar], stride: int, rows: int, columns: int) -> NDArray[Scalar]:
    sampled = np.empty((rows, columns), picture.dtype)
    if stride == KINECT_STRIDE:  # Only a constant stride is vectorised.
        _pick(picture, KINECT_STRIDE, sampled)
    else:
        _pick(picture, stride, sampled)
    return sampled


@kernel
def _pick(picture: NDArray[Scalar], stride: int, sampled: NDArray[Scalar]) -> None:
    for row in range(sampled.shape[0]):
        line = np.uint64(stride // 2 + row * stride)
        for column in range(sampled.shape[1]):
            sampled[row, column] = picture[line, np.uint64(stride // 2 + column * stride)]


@kernel
def _nearest_points(
    seen: Floats, stride: int, rows: int, columns: int
) -> tuple[NDArray[np.intp], Flags]:
    cells, framed = np.zeros(len(seen), np.intp), np.zeros(len(seen), np.bool_)
    for index in range(len(seen)):
        column, row = (seen[index, 0] + 0.5) // stride, (seen[index, 1] + 0.5) // stride
        if seen[index, 2] > 0 and 0 <= column < columns and 0 <= row < rows:
            cells[index], framed[index] = int(row * columns + column), True
    return cells, framed


@kernel
def _cylinder(
    rays: Singles, depth: Depth, x: float, y: float, radius: float, low: float, high: float
) -> Flags:
    within = np.empty(depth.shape, np.bool_)
    for row in range(depth.shape[0]):
        for column in range(depth.shape[1]):
            metres = 0.001 * depth[row, column]
            across, along = rays[row, column, 0] * metres - x, rays[row, column, 1] * metres - y
            level = rays[row, column, 2] * metres
            near = across * across + along * along < radius * radius
            within[row, column] = near & (low < level) & (level < high) & (metres > 0)
    return within
