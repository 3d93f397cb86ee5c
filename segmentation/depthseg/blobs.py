"""The connected parts of a mask, measured."""

from operator import attrgetter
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


def measure_regions(regions: Regions, depth: Depth, spacing: int = 1) -> list[Blob]:
    """Distances are averaged over the scouts of that `spacing`."""
    sums = _sum_regions(regions.runs, regions.total, depth, spacing).tolist()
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
def _sum_regions(runs: Runs, total: int, depth: Depth, spacing: int) -> NDArray[np.int64]:
    sums, scouted = np.zeros((total, 9), np.int64), np.zeros(len(depth), np.bool_)
    scouted[spacing // 2 :: spacing] = True
    sums[:, :2] = depth.size
    for run in range(len(runs)):
        row, region = np.uint32(runs[run, 0]), np.uint32(runs[run, 3])
        start, stop = runs[run, 1], runs[run, 2]
        sums[region, 0] = min(sums[region, 0], start)
        sums[region, 1] = min(sums[region, 1], row)
        sums[region, 2] = max(sums[region, 2], stop)
        sums[region, 3] = row + 1
        sums[region, 4] += stop - start
        sums[region, 5] += (stop - start) * (start + stop - 1)
        sums[region, 6] += (stop - start) * row
        if sums[region, 7] and not scouted[row]:
            continue
        readings = millimetres = np.uint32(0)  # Narrow sums vectorise wider; a row fits.
        for column in range(np.uint64(start), np.uint64(stop)):
            readings = np.uint32(readings + np.uint32(depth[row, column] != 0))
            millimetres = np.uint32(millimetres + depth[row, column])
        sums[region, 7] += readings
        sums[region, 8] += millimetres
    return sums
