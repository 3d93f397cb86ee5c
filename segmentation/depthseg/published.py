"""The hybrid depth model with the rules and constants of Braham, Lejeune and Van Droogenbroeck."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.bitmask import Bits, pack
from depthseg.compiled import kernel
from depthseg.regions import Regions, paint

NOISE = 1.5e-6  # sigma over depth squared, in millimetres
SIGMAS = 3.5
LEARNING_RATE = 0.01
HOLE_RUN = 80  # frames
HOLE_MEMORY = 300  # frames
CONTOUR_FRAMES = 10


class PublishedModel:
    """Counts in frames, as the paper does. A mean of 0 is a pixel with no reading yet."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.mean = np.zeros(shape, np.float64)
        self.holes_in_a_row = np.zeros(shape, np.uint8)
        self.hole_frames_left = np.zeros(shape, np.uint16)
        self.frames_on_contour = np.zeros(shape, np.uint8)
        self._random = np.random.default_rng(0)

    def label(self, depth: Depth, reach: float) -> Bits:
        """`reach` is how many millimetres the fastest object moves in this frame."""
        mask = _label(depth, self.mean, self.holes_in_a_row, self.hole_frames_left, reach)
        self._repair_outliers(depth, mask)
        return pack(mask)

    def settle(self, depth: Depth, regions: Regions, elapsed: float) -> tuple[Mask, Regions]:
        """The paper does nothing after the clean-up."""
        return paint(regions.runs, *depth.shape), regions

    def absorb(self, depth: Depth, where: Mask) -> None:
        chosen = (where != 0) & (depth != 0)
        self.mean[chosen] = depth[chosen]
        self.hole_frames_left[chosen] = 0

    def background(self, rows: slice, columns: slice) -> Depth:
        return np.rint(self.mean[rows, columns]).astype(np.uint16)

    def memory(self) -> dict[str, NDArray[Any]]:
        names = "mean", "holes_in_a_row", "hole_frames_left", "frames_on_contour"
        return {name: getattr(self, name) for name in names}

    def _repair_outliers(self, depth: Depth, mask: Mask) -> None:
        contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        lengths = np.zeros(mask.shape, np.int32)
        if contours:
            sizes = [len(contour) for contour in contours]
            columns, rows = np.concatenate(contours, dtype=np.intp).reshape(-1, 2).T
            np.maximum.at(lengths, (rows, columns), np.repeat(sizes, sizes))
        frames = np.minimum(self.frames_on_contour, CONTOUR_FRAMES) + 1
        self.frames_on_contour = frames * (lengths > 0)
        stuck = np.flatnonzero(self.frames_on_contour > CONTOUR_FRAMES)
        chosen = stuck[self._random.random(len(stuck)) * lengths.flat[stuck] < 1]
        self.mean.flat[chosen] = depth.flat[chosen]


@kernel
def _label(
    depth: Depth,
    mean: NDArray[np.float64],
    holes_in_a_row: NDArray[np.uint8],
    hole_frames_left: NDArray[np.uint16],
    reach: float,
) -> Mask:
    mask = np.empty(depth.shape, np.uint8)
    for row in range(depth.shape[0]):
        for column in range(depth.shape[1]):
            reading = float(depth[row, column])
            was = 0.0 if hole_frames_left[row, column] else mean[row, column]
            holes = 0 if reading else min(holes_in_a_row[row, column] + 1, HOLE_RUN)
            left = HOLE_MEMORY if holes == HOLE_RUN else max(hole_frames_left[row, column], 1) - 1
            margin, behind = SIGMAS * NOISE * was * was, reading - was
            moved = (behind < -margin) | ((behind > margin) & (behind <= margin + reach))
            now = was + LEARNING_RATE * behind if abs(behind) <= margin else max(was, reading)
            foreground = (reading > 0) & ((left > 0) | ((was > 0) & moved))
            holes_in_a_row[row, column] = holes
            hole_frames_left[row, column] = left
            mean[row, column] = 0.0 if left else now if reading else was
            mask[row, column] = 255 if foreground else 0
    return mask
