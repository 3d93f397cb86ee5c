"""The connected parts of a mask, measured."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask, checked_depth, checked_mask
from depthseg.bitmask import pack
from depthseg.compiled import kernel
from depthseg.regions import Regions, Runs, find_regions


class Blob(NamedTuple):
    box: tuple[int, int, int, int]  # left, top, width and height, in pixels
    area: int  # pixels
    centre: tuple[float, float]  # column and row
    distance: float | None  # mean depth in metres; None if the blob is all holes


def find_blobs(mask: Mask, depth: Depth) -> list[Blob]:
    """The 8-connected parts of `mask`, largest first."""
    depth = checked_depth(depth)
    return measure_regions(find_regions(pack(checked_mask(mask, depth.shape))), depth)


def measure_regions(regions: Regions, depth: Depth) -> list[Blob]:
    sums = _sum_regions(regions.runs, regions.total, depth).tolist()
    blobs = [
        Blob(
            (left, top, right - left, bottom - top),
            area,
            (twice_columns / (2 * area), rows / area),
            millimetres / (1000 * readings) if readings else None,
        )
        for left, top, right, bottom, area, twice_columns, rows, readings, millimetres in sums
    ]
    return sorted(blobs, key=lambda blob: -blob.area)


@kernel
def _sum_regions(runs: Runs, total: int, depth: Depth) -> NDArray[np.int64]:
    sums = np.zeros((total, 9), np.int64)
    for run in range(len(runs)):
        row, start, stop, region = runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3]
        if sums[region, 4] == 0:
            sums[region, 0], sums[region, 1] = start, row
        sums[region, 0] = min(sums[region, 0], start)
        sums[region, 2] = max(sums[region, 2], stop)
        sums[region, 3] = row + 1
        sums[region, 4] += stop - start
        sums[region, 5] += (stop - start) * (start + stop - 1)
        sums[region, 6] += (stop - start) * row
        readings = millimetres = np.uint32(0)  # Narrow sums vectorise wider; a row fits.
        for column in range(np.uint64(start), np.uint64(stop)):
            readings = np.uint32(readings + np.uint32(depth[row, column] != 0))
            millimetres = np.uint32(millimetres + depth[row, column])
        sums[region, 7] += readings
        sums[region, 8] += millimetres
    return sums
