"""The kernels that skip tiles, against twins that look at every pixel."""

import cv2
import numpy as np
import pytest

from depthseg.bitmask import pack
from depthseg.fusion.boxes import BAND, TILE, boxes_round
from depthseg.fusion.outline import CELL, LEAST_EDGE, RADIUS, paint_bordered, sharpen
from depthseg.regions import find_regions

SHAPES = [(1, 1), (7, 33), (96, 128), (101, 203)]


def blots(shape, seed):
    noise = np.random.default_rng(seed).standard_normal(shape)
    smooth = cv2.GaussianBlur(noise, (0, 0), 9)
    return (smooth >= np.quantile(smooth, 0.9)) * np.uint8(255)


def boxes_of(mask, margin):
    return boxes_round(find_regions(pack(mask)).runs, margin, *mask.shape)


def within(operation, picture, down, across=None):
    return operation(picture, np.ones((2 * down + 1, 2 * (across or down) + 1), np.uint8))


@pytest.mark.parametrize("margin", [3, 12])
@pytest.mark.parametrize("shape", SHAPES)
def test_boxes_hold_the_margin_once_and_little_more(shape, margin):
    mask, times = blots(shape, 0), np.zeros(shape, int)
    for top, bottom, left, right in boxes_of(mask, margin):
        times[top:bottom, left:right] += 1
    assert (times[within(cv2.dilate, mask, margin) != 0] == 1).all()
    assert not times[within(cv2.dilate, mask, margin + 2 * BAND, margin + TILE) == 0].any()


def naive_sharpen(mask, bordered):
    inside = np.s_[RADIUS:-RADIUS, RADIUS:-RADIUS]
    least, most = (within(f, bordered, RADIUS)[inside].astype(int) for f in (cv2.erode, cv2.dilate))
    opinion = np.where(2 * bordered[inside].astype(int) > least + most, 255, 0)
    inner, outer, sure, possible = (
        within(f, mask, radius) for radius in (RADIUS, 1) for f in (cv2.erode, cv2.dilate)
    )
    has_say = (inner != outer) & (most > 2 * least + LEAST_EDGE)
    judged = has_say & (sure == possible)
    snapped = np.pad(mask, 1, "edge")
    for row, column in np.argwhere(has_say):
        top, left = row // CELL * CELL, column // CELL * CELL
        cells = np.s_[max(top - CELL, 0) : top + 2 * CELL, max(left - CELL, 0) : left + 2 * CELL]
        if 100 * (judged & (opinion != mask))[cells].sum() <= 12 * judged[cells].sum():
            snapped[row + 1, column + 1] = opinion[row, column]
    return cv2.medianBlur(snapped, 3)[1:-1, 1:-1] != 0


@pytest.mark.parametrize("shift", [1, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_outlines_move_as_in_the_naive_twin(shape, shift):
    mask = blots(shape, shift)
    colored = np.pad(np.roll(mask, shift, axis=1), RADIUS) // 4
    distances = colored + np.random.default_rng(0).integers(0, 12, colored.shape, np.uint8)
    bordered = paint_bordered(find_regions(pack(mask)).runs, *shape)
    assert np.array_equal(bordered, np.pad(mask, RADIUS, "edge"))
    sharp = sharpen(bordered, distances, boxes_of(mask, RADIUS + 1))
    assert np.array_equal(sharp, pack(naive_sharpen(mask, distances)))
