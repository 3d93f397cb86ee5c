"""Finds how far colour is off depth, from where it changes along the outlines that depth found."""

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.compiled import kernel
from depthseg.segmenter import Segmentation

Votes = NDArray[np.float32]

SCAN = 4  # pixels between the rows, and the columns, in which outlines are looked for
STRONG = 40  # a larger step in colour says no more
# Seconds. Bad registration lasts, while late colour is off by whatever has just moved.
MEMORIES = np.array([20.0, 0.05])[:, None, None]
CLEAR_LEAD = 1.5  # by which the present must beat the lasting shift
QUORUM = 25 * STRONG


class Alignment:
    def __init__(self, reach: int) -> None:
        self.reach = reach
        self._votes = np.zeros((2, 2 * reach + 1, 2 * reach + 1))
        self._corner = reach, reach

    def follow(self, seen: Segmentation, distances: Mask, box: tuple[slice, slice]) -> None:
        """`distances` has a border of `reach`, and `box` holds all of the mask."""
        rows, columns = box
        votes = np.zeros(self._votes.shape[1:], np.float32)
        edges = rows.start, rows.stop, columns.start, columns.stop
        _vote(seen.mask, seen.depth, distances, edges, votes)
        self._votes = self._votes * np.exp(-seen.elapsed / MEMORIES) + votes
        lasting, present = self._votes
        usual = lasting.argmax() if lasting.max() > QUORUM else lasting.size // 2
        is_late = present.max() > CLEAR_LEAD * max(present.flat[usual], QUORUM)
        self._corner = divmod(int(present.argmax() if is_late else usual), len(votes))

    def view(self, bordered: Mask) -> Mask:
        """The part of a picture in colour's coordinates that lies over depth."""
        (top, left), border = self._corner, 2 * self.reach
        rows, columns = bordered.shape
        return bordered[top : top + rows - border, left : left + columns - border]


@kernel
def _vote(
    mask: Mask, depth: Depth, distances: Mask, box: tuple[int, int, int, int], votes: Votes
) -> None:
    """An outline beside a hole has no vote: the object may go on, unseen."""
    top, bottom, left, right = box
    for row in range(top, bottom, SCAN):
        for x in range(left + 1, right - 2):
            if mask[row, x] != mask[row, x + 1] and depth[row, x - 1] and depth[row, x + 2]:
                _add_steps(distances, (row, x), (row, x + 1), 1 if mask[row, x] else -1, votes)
    for row in range(top + 1, bottom - 2):
        for x in range(left, right, SCAN):
            if mask[row, x] != mask[row + 1, x] and depth[row - 1, x] and depth[row + 2, x]:
                _add_steps(distances, (row, x), (row + 1, x), 1 if mask[row, x] else -1, votes)


@kernel
def _add_steps(
    distances: Mask, one: tuple[int, int], other: tuple[int, int], sign: int, votes: Votes
) -> None:
    """For every shift, how much more colour has changed inside the outline than outside."""
    for down in range(len(votes)):
        ones, others = distances[one[0] + down, one[1] :], distances[other[0] + down, other[1] :]
        for right in range(len(votes)):
            step = np.float32(sign) * (np.float32(ones[right]) - np.float32(others[right]))
            votes[down, right] += min(max(step, np.float32(-STRONG)), np.float32(STRONG))
