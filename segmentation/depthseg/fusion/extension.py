"""Adds what depth only hints at and colour confirms: thin things, feet, and black things."""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.bitmask import clean, pack
from depthseg.compiled import kernel
from depthseg.disparity import STEP, TIMES_MILLIMETRES, Disparity
from depthseg.drift import Columns
from depthseg.fusion.background import BLACKENED, SAME, SHADED
from depthseg.model import FLICKER, SPECK, RepairedModel
from depthseg.regions import Regions, Runs, find_regions

# Light never moves a surface. So what has changed colour must also be this much nearer than its
# background: less than one reading's noise, and therefore judged over a patch.
IF_RECOLORED, IF_SHADED = f32(0.35 * STEP), f32(0.55 * STEP)
SURE = f32(0.8 * STEP)  # beyond that, a reading needs no patch, and sways its patch no further
PATCH_ROWS, PATCH_COLUMNS = 8, 13


class Candidates(NamedTuple):
    """With two flags for each region."""

    regions: Regions
    held: NDArray[np.bool_]  # depth alone sees some of it
    kept: NDArray[np.bool_]  # it is foreground


def extend(depth: Depth, mask: Mask, model: RepairedModel, changes: Mask, last: Mask) -> Candidates:
    """The regions of `mask`, grown, and those that need colour to be seen at all."""
    hints = _hints(depth, mask, model.layers.back, model.layers.former, model.drift, changes)
    bits = pack(hints)
    clean(bits, depth.shape[1])
    regions = find_regions(bits | pack(mask))
    area, in_mask, in_last, holes = _survey(*regions, depth, mask, last).T
    followed = (area >= SPECK * depth.size) & (2 * in_last > area)
    black = (area >= FLICKER * depth.size) & (2 * holes > area)
    return Candidates(regions, in_mask > 0, (in_mask > 0) | followed | black)


@kernel
def _hints(
    depth: Depth, mask: Mask, backs: Disparity, formers: Disparity, drift: Columns, changes: Mask
) -> Mask:
    rows, columns = depth.shape
    hints = np.empty(depth.shape, np.uint8)
    leads, patches = np.empty((PATCH_ROWS, columns), f32), np.empty(columns, f32)
    for top in range(0, rows, PATCH_ROWS):
        count = min(PATCH_ROWS, rows - top)
        band = slice(top, top + count)
        if _few_changes(changes[band].reshape(-1), mask[band].reshape(-1), hints[band].reshape(-1)):
            continue
        for row in range(top, top + count):
            lead = leads[row - top]
            _weigh(depth[row], mask[row], backs[row], formers[row], drift, changes[row], lead)
        _pool(leads[:count], patches)
        for row in range(top, top + count):
            lead, hinted, covered, readings = leads[row - top], hints[row], mask[row], depth[row]
            for x in range(columns):
                with_patch = (lead[x] != 0) & (patches[x] > 0) & (readings[x] != 0)
                hinted[x] = (lead[x] >= SURE) | with_patch | (covered[x] != 0)
    return hints


@kernel
def _few_changes(changes: Mask, covered: Mask, hinted: Mask) -> bool:
    """Whether a band can be left as depth has it, which is how this leaves it."""
    total = np.int32(0)
    for x in range(len(changes)):
        hinted[x] = covered[x] != 0
        total = np.int32(total + ((changes[x] != SAME) & (covered[x] == 0)))
    return bool(total < PATCH_ROWS)


@kernel
def _weigh(
    readings: Depth,
    covered: Mask,
    backs: Disparity,
    formers: Disparity,
    drift: Columns,
    changes: Mask,
    leads: Columns,
) -> None:
    """By how much each reading of a row is nearer than it must be; 0 where it has no say."""
    for x in range(len(readings)):
        reading, change, back = f32(readings[x]), changes[x], f32(max(backs[x], formers[x]))
        needed = back + drift[x] + (IF_SHADED if change == SHADED else IF_RECOLORED)
        lead = min(max(f32(TIMES_MILLIMETRES) / max(reading, f32(1)) - needed, -SURE), SURE)
        lead = lead if reading else SURE if change == BLACKENED else f32(0)
        leads[x] = lead if (change != SAME) & (back != 0) & (covered[x] == 0) else f32(0)


@kernel
def _pool(leads: Columns, patches: Columns) -> None:
    sums = np.zeros(len(patches) + PATCH_COLUMNS, f32)
    inner = sums[PATCH_COLUMNS // 2 :]
    for row in range(len(leads)):
        for x in range(len(patches)):
            inner[x] += leads[row, x]
    for x in range(len(patches)):
        total = f32(0)
        for beside in range(PATCH_COLUMNS):
            total += sums[x + beside]
        patches[x] = total


@kernel
def _survey(runs: Runs, total: int, depth: Depth, mask: Mask, last: Mask) -> NDArray[np.int64]:
    """For each region, its pixels: all, those in `mask`, those in `last`, and holes."""
    tally = np.zeros((total, 4), np.int64)
    for row, start, stop, region in runs:
        readings, now, before = depth[row, start:stop], mask[row, start:stop], last[row, start:stop]
        in_mask = in_last = holes = 0
        for column in range(len(readings)):
            in_mask += now[column] != 0
            in_last += before[column] != 0
            holes += readings[column] == 0
        for place, count in enumerate((len(readings), in_mask, in_last, holes)):
            tally[region, place] += count
    return tally
