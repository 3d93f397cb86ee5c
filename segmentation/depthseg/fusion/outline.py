"""Moves depth's ragged outlines onto the edges in colour, where the two nearly agree."""

import cv2
import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Mask
from depthseg.compiled import kernel

LEAST_EDGE = 16  # levels, summed over the channels
TILE = 16  # pixels; a tile is judged together with its eight neighbours
MOST_DISSENT = 0.12  # of the pixels that depth is sure of; late or shadowed colour exceeds it


def sharpen(mask: Mask, distances: Mask, radius: int) -> Mask:
    """An edge lies halfway between the least and the most change nearby, however blurred it is."""
    near, far = (np.ones((2 * pixels + 1,) * 2, np.uint8) for pixels in (radius // 2, radius))
    least, most = _range_within(distances, far)
    opinions = _opinions(np.ascontiguousarray(distances), least, most)
    inner, outer = _range_within(mask, far)
    judged, dissent = _tally(opinions, *_range_within(mask, near), inner, outer)
    excess = cv2.blur((dissent - MOST_DISSENT * judged).astype(np.float32), (3, 3))
    return np.asarray(cv2.medianBlur(_snap(mask, opinions, inner, outer, excess <= 0), 3), np.uint8)


def _range_within(picture: Mask, square: Mask) -> tuple[Mask, Mask]:
    least, most = cv2.erode(picture, square), cv2.dilate(picture, square)
    return np.asarray(least, np.uint8), np.asarray(most, np.uint8)


@kernel
def _opinions(distances: Mask, least: Mask, most: Mask) -> Mask:
    """255 on the changed side of an edge, 0 on the other, and 1 where there is no edge."""
    opinions = np.empty_like(distances)
    for row in range(len(distances)):
        for column in range(distances.shape[1]):
            low, high = np.int16(least[row, column]), np.int16(most[row, column])
            side = 255 if 2 * np.int16(distances[row, column]) > low + high else 0
            opinions[row, column] = side if high > 2 * low + LEAST_EDGE else 1
    return opinions


@kernel
def _tally(
    opinions: Mask, sure: Mask, possible: Mask, inner: Mask, outer: Mask
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each tile: colour's opinions at the band's two rims, and those against depth."""
    rows, columns = opinions.shape
    judged = np.zeros((-(-rows // TILE), -(-columns // TILE)), np.int32)
    dissent = np.zeros_like(judged)
    sums = np.zeros((2, columns), np.uint8)
    for top in range(0, rows, TILE):
        sums[:] = 0
        for row in range(top, min(top + TILE, rows)):
            for x in range(columns):
                counts = (inner[row, x] != outer[row, x]) & (sure[row, x] == possible[row, x])
                counts &= opinions[row, x] != 1
                sums[0, x] += counts
                sums[1, x] += counts & (opinions[row, x] != sure[row, x])
        for x in range(columns):
            judged[top // TILE, x // TILE] += sums[0, x]
            dissent[top // TILE, x // TILE] += sums[1, x]
    return judged, dissent


@kernel
def _snap(mask: Mask, opinions: Mask, inner: Mask, outer: Mask, trusted: NDArray[np.bool_]) -> Mask:
    snapped, trusts = np.empty_like(opinions), np.empty(opinions.shape[1], np.bool_)
    for row in range(len(snapped)):
        if row % TILE == 0:
            for x in range(len(trusts)):
                trusts[x] = trusted[row // TILE, x // TILE]
        for x in range(len(trusts)):
            opinion, before = opinions[row, x], mask[row, x]
            yields = trusts[x] & (opinion != 1) & (inner[row, x] != outer[row, x])
            snapped[row, x] = opinion if yields else before
    return snapped
