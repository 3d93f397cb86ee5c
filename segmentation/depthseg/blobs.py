"""The connected parts of a mask, measured."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask, checked_depth, checked_mask
from depthseg.bitmask import pack
from depthseg.compiled import kernel
from depthseg.regions import Regions, Runs, find_regions
from depthseg.scouts import scouted_rows

LEFT, TOP, RIGHT, BOTTOM, AREA, TWICE_COLUMNS, ROWS, READINGS, MILLIMETRES = range(9)


class Blob(NamedTuple):
    box: tuple[int, int, int, int]  # left, top, width and height, in pixels
    area: int  # pixels
    centre: tuple[float, float]  # column and row
    distance: float | None  # mean depth in metres; None if the blob is all holes


def find_blobs(mask: Mask, depth: Depth) -> list[Blob]:
    """The 8-connected parts of `mask`, largest first."""
    depth = checked_depth(depth)
    return measure_regions(find_regions(pack(checked_mask(mask, depth.shape))), depth)


def measure_regions(regions: Regions, depth: Depth, spacing: int = 1) -> list[Blob]:
    """Distances are averaged over the scouts of that `spacing`."""
    sums = _sum_regions(*regions, depth, scouted_rows(len(depth), spacing)).tolist()
    blobs = [
        Blob(
            (left, top, right - left, bottom - top),
            area,
            (twice_columns / (2 * area), rows / area),
            millimetres / (1000 * readings) if readings else None,
        )
        for left, top, right, bottom, area, twice_columns, rows, readings, millimetres in sums
    ]
    return sorted(blobs, key=attrgetter("area"), reverse=True)


@kernel
def _sum_regions(
    runs: Runs, total: int, depth: Depth, scouted: NDArray[np.bool_]
) -> NDArray[np.int64]:
    sums, has_scout = np.zeros((total, 9), np.int64), np.zeros(total, np.bool_)
    sums[:, LEFT] = sums[:, TOP] = depth.size
    for run in range(len(runs)):
        row, region = np.uint32(runs[run, 0]), np.uint32(runs[run, 3])
        start, stop = runs[run, 1], runs[run, 2]
        sums[region, LEFT] = min(sums[region, LEFT], start)
        sums[region, TOP] = min(sums[region, TOP], row)
        sums[region, RIGHT] = max(sums[region, RIGHT], stop)
        sums[region, BOTTOM] = row + 1
        sums[region, AREA] += stop - start
        sums[region, TWICE_COLUMNS] += (stop - start) * (start + stop - 1)
        sums[region, ROWS] += (stop - start) * row
        if has_scout[region] and not scouted[row]:
            continue
        readings = millimetres = np.uint32(0)  # Narrow sums vectorise wider; a row fits.
        for column in range(np.uint64(start), np.uint64(stop)):
            readings = np.uint32(readings + np.uint32(depth[row, column] != 0))
            millimetres = np.uint32(millimetres + depth[row, column])
        if readings and scouted[row] and not has_scout[region]:
            # Other rows only stand in for a scout: as copies, they may lie on the background.
            has_scout[region], sums[region, READINGS], sums[region, MILLIMETRES] = True, 0, 0
        sums[region, READINGS] += readings
        sums[region, MILLIMETRES] += millimetres
    return sums
