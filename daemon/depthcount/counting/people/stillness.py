"""How long each point of the grid has kept its depth."""

import numpy as np

from depthcount.counting.grid import Flags, Singles
from depthseg import Depth
from depthseg.compiled import kernel
from depthseg.disparity import STEPS_AT_ONE_METRE

PERIOD = 0.18  # seconds; long enough for a slow walker's outline to move by two points
STEPS = 4.5  # what noise and a sudden drift stay below
MILLIMETRES = 35.0
UNWATCHED = 0.5  # seconds that background counts as, so that flicker into the mask is no movement
HOLE_MEMORY = 1.5  # seconds; a dark surface that drops out and returns has not moved


class Stillness:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.seconds = np.zeros(shape, np.float32)
        self.moved = np.zeros(shape, np.bool_)  # in the last period
        self._settled = np.zeros(shape, np.uint16)
        self._missing = np.zeros(shape, np.float32)
        self._was_foreground = np.zeros(shape, np.bool_)
        self._offset = -np.inf

    def update(self, depth: Depth, foreground: Flags, offset: float) -> bool:
        """Whether a period has passed."""
        if offset - self._offset < PERIOD:
            return False
        elapsed, self._offset = min(offset - self._offset, 2.0), offset
        watched = foreground | self._was_foreground
        _update(depth, watched, self._settled, self._missing, self.seconds, self.moved, elapsed)
        self._was_foreground = foreground
        return True


@kernel
def _update(
    depth: Depth,
    watched: Flags,
    settled: Depth,
    missing: Singles,
    seconds: Singles,
    moved: Flags,
    elapsed: float,
) -> None:
    rows, columns = depth.shape
    differs = np.empty((rows, columns), np.bool_)
    for row in range(rows):
        for column in range(columns):
            now, then = np.float32(depth[row, column]), np.float32(settled[row, column])
            margin = now * then * np.float32(STEPS / (1000 * STEPS_AT_ONE_METRE))
            far_off = abs(now - then) > max(margin, np.float32(MILLIMETRES))
            differs[row, column] = watched[row, column] & (now != 0) & far_off
    # Edges flicker along a line, so only a square of four points is movement.
    squares = np.zeros((rows + 1, columns + 1), np.bool_)  # by their lower right corner
    for row in range(rows - 1):
        above, below, line = differs[row], differs[row + 1], squares[row + 1]
        for column in range(columns - 1):
            line[column + 1] = above[column] & above[column + 1] & below[column] & below[column + 1]
    for row in range(rows):
        above, below = squares[row], squares[row + 1]
        for column in range(columns):
            moved[row, column] = (
                above[column] | above[column + 1] | below[column] | below[column + 1]
            )
    for row in range(rows):
        for column in range(columns):
            now, then = depth[row, column], settled[row, column]
            gone = np.float32(now == 0) * (missing[row, column] + np.float32(elapsed))
            fresh = moved[row, column] | ~watched[row, column]
            renewed = (fresh & (now != 0)) | (gone > np.float32(HOLE_MEMORY))
            missing[row, column] = gone
            settled[row, column] = now if renewed else then
            longer = seconds[row, column] + np.float32(elapsed)
            still = longer if watched[row, column] else np.float32(UNWATCHED)
            seconds[row, column] = np.float32(0) if moved[row, column] else still
