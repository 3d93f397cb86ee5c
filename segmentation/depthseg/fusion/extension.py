"""Adds what depth only hints at and colour confirms: thin things, feet, and black things."""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask
from depthseg.bitmask import clean
from depthseg.compiled import kernel
from depthseg.disparity import STEP, TIMES_MILLIMETRES, Disparity
from depthseg.drift import Columns
from depthseg.fusion.background import BLACKENED, SAME, SHADED
from depthseg.fusion.boxes import BAND, TILE, Boxes, pack_within
from depthseg.model import RepairedModel
from depthseg.regions import Regions, Runs, find_regions
from depthseg.rules import FLICKER, SPECK
from depthseg.segmenter import Segmentation

Flags = NDArray[np.bool_]

# Light never moves a surface. So what has changed colour must also be this much nearer than its
# background: less than one reading's noise, and therefore judged over a patch.
IF_RECOLORED, IF_SHADED = f32(0.35 * STEP), f32(0.55 * STEP)
SURE = f32(0.8 * STEP)  # beyond that, a reading needs no patch, and sways its patch no further
PATCH = 13  # columns of a band
SCOUTED = 8  # hints in one row of a tile, which call for a closer look
ZERO = f32(0)


class Candidates(NamedTuple):
    """With two flags for each region."""

    regions: Regions
    held: Flags  # depth alone sees some of it
    kept: Flags  # it is foreground


def hint(seen: Segmentation, model: RepairedModel, changes: Mask, boxes: Boxes) -> Mask:
    """What may be foreground, though depth alone does not say so. Undefined outside `boxes`."""
    layers = model.layers
    return _hints(seen.depth, seen.mask, layers.back, layers.former, model.drift, changes, boxes)


@kernel
def scouted(hints: Mask, scouts: Boxes) -> Runs:
    """The tiles in which a scouting row has found more than noise."""
    columns = hints.shape[1]
    runs, count = np.zeros((len(scouts) * (columns // TILE + 1), 4), np.int32), 0
    for row in scouts[:, 0]:
        for left in range(0, columns, TILE):
            right, found = min(left + TILE, columns), np.uint8(0)
            for x in range(u64(left), u64(right)):
                found = np.uint8(found + hints[row, x])
            runs[count, 0], runs[count, 1], runs[count, 2] = row, left, right
            count += int(found >= SCOUTED)
    return runs[:count]


def extend(seen: Segmentation, hints: Mask, boxes: Boxes, last: Mask) -> Candidates:
    """The regions of the mask, grown, and those that need colour to be seen at all."""
    known = pack_within(seen.mask, boxes)
    bits = pack_within(hints, boxes) | known
    clean(bits, hints.shape[1])
    regions = find_regions(bits | known)
    return Candidates(regions, *_judge(*regions, seen.depth, seen.mask, last))


@kernel
def _hints(
    depth: Depth,
    mask: Mask,
    backs: Disparity,
    formers: Disparity,
    drift: Columns,
    changes: Mask,
    boxes: Boxes,
) -> Mask:
    hints, columns = np.empty(depth.shape, np.uint8), depth.shape[1]
    leads, patches = np.empty((BAND, columns), f32), np.empty(columns, f32)
    sums = np.empty(columns + PATCH, f32)
    for top, bottom, left, right in boxes:
        sums[left : right + PATCH] = 0
        for row in range(u64(top), u64(bottom)):
            for x in range(u64(left), u64(right)):
                back = f32(max(backs[row, x], formers[row, x]))
                lead = _lead(f32(depth[row, x]), back + drift[x], changes[row, x])
                lead = lead if (back != 0) & (mask[row, x] == 0) else ZERO
                leads[row - u64(top), x] = lead
                sums[x + u64(PATCH // 2)] += lead
        for x in range(u64(left), u64(right)):
            total = ZERO
            for beside in range(u64(PATCH)):
                total += sums[x + beside]
            patches[x] = total
        for row in range(u64(top), u64(bottom)):
            for x in range(u64(left), u64(right)):
                lead = leads[row - u64(top), x]
                with_patch = (lead != 0) & (patches[x] > 0) & (depth[row, x] != 0)
                hints[row, x] = (lead >= SURE) | with_patch
    return hints


@kernel
def _lead(reading: f32, back: f32, change: np.uint8) -> f32:
    """By how much a reading is nearer than it must be; 0 where it has no say."""
    needed = back + (IF_SHADED if change == SHADED else IF_RECOLORED)
    lead = min(max(f32(TIMES_MILLIMETRES) / max(reading, f32(1)) - needed, -SURE), SURE)
    lead = lead if reading else SURE if change == BLACKENED else ZERO
    return lead if change != SAME else ZERO


@kernel
def _judge(runs: Runs, total: int, depth: Depth, mask: Mask, last: Mask) -> tuple[Flags, Flags]:
    """Which regions are held, and which are kept."""
    held = np.zeros(total, np.bool_)
    area, in_last, holes = np.zeros((3, total), np.int64)
    for run in range(len(runs)):
        row, start, stop, region = runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3]
        if held[region]:
            continue
        area[region] += stop - start
        for x in range(start, stop):
            held[region] |= mask[row, x] != 0
            in_last[region] += last[row, x] != 0
            holes[region] += depth[row, x] == 0
    followed = (area >= SPECK * depth.size) & (2 * in_last > area)
    black = (area >= FLICKER * depth.size) & (2 * holes > area)
    return held, held | followed | black
