"""Finds how far colour is off depth, from where it changes along the outlines that depth found."""

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.compiled import kernel
from depthseg.fusion.boxes import TILE
from depthseg.fusion.outline import RADIUS
from depthseg.regions import Runs
from depthseg.segmenter import Segmentation

Votes = NDArray[np.int32]
Place = tuple[int, int]  # row and column

SCAN = 8  # pixels between the rows, and the columns, in which outlines are looked for
STRONG = 40  # a larger step in colour says no more
# Seconds. Bad registration lasts, while late colour is off by whatever has just moved.
MEMORIES = 20.0, 0.05
CLEAR_LEAD = 1.5  # by which a lasting shift must beat none, and the present the lasting one
QUORUM = 25 * STRONG


class Alignment:
    """A picture in colour's coordinates has a border, within which depth's may lie anywhere."""

    def __init__(self, reach: int) -> None:
        self.reach, self.border = reach, reach + RADIUS
        self._votes = np.zeros((2, 2 * reach + 1, 2 * reach + 1))
        self._corner = reach, reach

    def blank(self, rows: int, columns: int) -> Mask:
        """With room to spare, so that whole vectors and whole rows can be read from any corner."""
        return np.zeros((rows + 2 * self.border + 1, columns + 2 * self.border + TILE), np.uint8)

    def follow(self, seen: Segmentation, distances: Mask) -> None:
        shifted = _from_corner(distances, RADIUS, RADIUS)
        votes = _vote(seen.regions.runs, seen.mask, seen.depth, shifted, 2 * self.reach + 1)
        self._corner = _elect(self._votes, votes, seen.elapsed)

    def view(self, bordered: Mask, border: int = 0) -> Mask:
        """The picture in depth's coordinates, from `border` above and left of them."""
        top, left = self._corner
        return _from_corner(bordered, top + RADIUS - border, left + RADIUS - border)

    def unshifted(self, bordered: Mask) -> Mask:
        return _from_corner(bordered, self.border, self.border)


def _from_corner(picture: Mask, top: int, left: int) -> Mask:
    """As `picture[top:, left:]`, but contiguous: each row runs on into the next."""
    width = picture.shape[1]
    return picture.ravel()[top * width + left : left - width].reshape(-1, width)


@kernel
def _elect(memories: NDArray[np.float64], votes: Votes, elapsed: float) -> tuple[int, int]:
    side = len(votes)
    for which, seconds in enumerate(MEMORIES):
        memories[which] = memories[which] * np.exp(-elapsed / seconds) + votes[:, :side]
    usual = _winner(memories[0].ravel(), side * side // 2)
    return divmod(_winner(memories[1].ravel(), usual), side)


@kernel
def _winner(votes: NDArray[np.float64], holder: int) -> int:
    return int(votes.argmax()) if votes.max() > CLEAR_LEAD * max(votes[holder], QUORUM) else holder


@kernel
def _vote(runs: Runs, mask: Mask, depth: Depth, distances: Mask, side: int) -> Votes:
    """An outline beside a hole has no vote: the object may go on, unseen."""
    votes, (rows, columns) = np.zeros((side, -(-side // TILE) * TILE), np.int32), mask.shape
    for run in range(len(runs)):
        row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
        for out in (-1, 1):
            x = start if out < 0 else stop - 1
            is_scanned = row % SCAN == 0 and 0 <= x + 2 * out < columns and 0 <= x - out < columns
            if is_scanned and depth[row, x - out] and depth[row, x + 2 * out]:
                _add_steps(distances, (row, x), (row, x + out), votes)
            if not (0 <= row + 2 * out < rows and 0 <= row - out < rows):
                continue
            for x in range(start + -start % SCAN, stop, SCAN):
                if not mask[row + out, x] and depth[row - out, x] and depth[row + 2 * out, x]:
                    _add_steps(distances, (row, x), (row + out, x), votes)
    return votes


@kernel
def _add_steps(distances: Mask, inside: Place, outside: Place, votes: Votes) -> None:
    """For every shift, how much more colour has changed inside the outline than outside."""
    for down in range(u64(len(votes))):
        for first in range(0, votes.shape[1], TILE):
            for lane in range(TILE):
                right = u64(first + lane)
                within = np.int16(distances[u64(inside[0]) + down, u64(inside[1]) + right])
                beyond = np.int16(distances[u64(outside[0]) + down, u64(outside[1]) + right])
                votes[down, right] += min(max(np.int16(within - beyond), -STRONG), STRONG)
