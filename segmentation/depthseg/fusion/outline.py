"""Moves depth's ragged outlines onto the edges in colour, where the two nearly agree."""

import numpy as np
from numpy import uint8 as u8
from numpy import uint64 as u64
from numpy.typing import NDArray

from depthseg.arrays import Mask
from depthseg.bitmask import Bits
from depthseg.compiled import kernel
from depthseg.fusion.boxes import Boxes, pack_within
from depthseg.regions import Runs

RADIUS = 2  # pixels by which an outline may move
SIDE = 2 * RADIUS + 1
LEAST_EDGE = u8(16)  # levels, summed over the channels
CELL = 16  # pixels; a cell is judged together with its eight neighbours
# Colour is trusted while it dissents at no more than 12% of the pixels that depth is sure of.
# Late or shadowed colour exceeds that.
ASSENT, DISSENT = np.int8(3), np.int8(-22)


def sharpen(bordered: Mask, distances: Mask, boxes: Boxes) -> Bits:
    """Both pictures have a border of `RADIUS`, and the first is altered. `boxes` hold the mask
    and a pixel more than that round it."""
    proposed, trust = _propose(bordered, distances, boxes)
    _accept(proposed, trust, boxes, bordered)
    _median(bordered, boxes, proposed)
    return pack_within(proposed, boxes)


@kernel
def paint_bordered(runs: Runs, rows: int, columns: int) -> Mask:
    """What reaches the picture's edge goes on through the border."""
    mask = np.zeros((rows + 2 * RADIUS, columns + 2 * RADIUS), u8)
    for run in range(len(runs)):
        row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
        left, right = start + RADIUS * (start > 0), stop + RADIUS * (1 + (stop == columns))
        for painted in range(row + RADIUS * (row > 0), row + 1 + RADIUS * (1 + (row == rows - 1))):
            mask[painted, left:right] = 255
    return mask


@kernel
def _propose(mask: Mask, distances: Mask, boxes: Boxes) -> tuple[Mask, NDArray[np.int32]]:
    """The mask as colour would have it, and for each cell whether it agrees at the band's rims.

    An edge lies halfway between the least and the most change nearby, however blurred it is.
    """
    rows, columns = mask.shape[0] - 2 * RADIUS, mask.shape[1] - 2 * RADIUS
    proposed, scores = np.empty((rows, columns), u8), np.empty(columns, np.int16)
    trust = np.zeros((rows // CELL + 3, columns // CELL + 3), np.int32)  # with a border
    for top, bottom, left, right in boxes:
        scores[left:right] = 0
        for row in range(u64(top), u64(bottom)):
            for x in range(u64(left), u64(right)):
                least, most, inner, outer = u8(255), u8(0), u8(255), u8(0)
                sure, possible = inner, outer
                for down in range(u64(SIDE)):
                    for across in range(u64(SIDE)):
                        level = distances[row + down, x + across]
                        least, most = min(least, level), max(most, level)
                for down in range(u64(SIDE)):
                    for across in range(u64(SIDE)):
                        level = mask[row + down, x + across]
                        inner, outer = min(inner, level), max(outer, level)
                for down in range(u64(1), u64(SIDE - 1)):
                    for across in range(u64(1), u64(SIDE - 1)):
                        level = mask[row + down, x + across]
                        sure, possible = min(sure, level), max(possible, level)
                middle = row + u64(RADIUS), x + u64(RADIUS)
                distance, before = distances[middle], mask[middle]
                opinion = u8(255) if u8(distance - least) > u8(most - distance) else u8(0)
                has_say = (inner != outer) & (np.int16(most - 2 * least) > LEAST_EDGE)
                proposed[row, x] = opinion if has_say else before
                score = ASSENT if opinion == before else DISSENT
                scores[x] += score if has_say & (sure == possible) else np.int8(0)
        for start in range(left, right, CELL):
            for x in range(u64(start), u64(min(start + CELL, right))):
                trust[top // CELL + 1, start // CELL + 1] += scores[x]
    return proposed, trust


@kernel
def _accept(proposed: Mask, trust: NDArray[np.int32], boxes: Boxes, mask: Mask) -> None:
    trusts = np.empty(proposed.shape[1], np.bool_)
    for top, bottom, left, right in boxes:
        for start in range(left, right, CELL):
            around = 0
            for down in range(3):
                for across in range(3):
                    around += trust[top // CELL + down, start // CELL + across]
            trusts[start : start + CELL] = around >= 0
        for row in range(top, bottom):
            line, offers = mask[row + RADIUS, RADIUS:], proposed[row]
            for x in range(u64(left), u64(right)):
                offer, before = offers[x], line[x]
                line[x] = offer if trusts[x] else before


@kernel
def _median(mask: Mask, boxes: Boxes, smooth: Mask) -> None:
    """Of 3x3 pixels, as 0 or 1, without the border."""
    for top, bottom, left, right in boxes:
        for row in range(u64(top), u64(bottom)):
            for x in range(u64(left), u64(right)):
                count = u8(0)
                for down in range(RADIUS - 1, RADIUS + 2):
                    for across in range(RADIUS - 1, RADIUS + 2):
                        count = u8(count + (mask[row + u64(down), x + u64(across)] & 1))
                smooth[row, x] = count > 4
