import cv2
import numpy as np
import pytest

from depthseg.bitmask import clean, pack
from depthseg.regions import find_regions, overlap, paint


@pytest.mark.parametrize("shape", [(1, 1), (3, 200), (50, 63), (50, 64), (50, 65), (480, 640)])
@pytest.mark.parametrize("share", [0.0, 0.5, 0.75, 0.85, 1.0])
def test_clean_up_equals_opencv(shape, share):
    mask = (np.random.default_rng(1).random(shape) < share).astype(np.uint8) * 255
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    expected = cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_OPEN, cross), 7)
    bits = pack(mask)
    clean(bits, shape[1])
    np.testing.assert_array_equal(paint(find_regions(bits).runs, *shape), expected)


@pytest.mark.parametrize("shares", [(0.0, 0.5), (0.1, 0.9), (0.6, 0.6), (1.0, 0.3)])
def test_overlap_of_runs_equals_that_of_their_masks(shares):
    one, other = np.random.default_rng(2).random((2, 40, 70)) < np.reshape(shares, (2, 1, 1))
    shared = overlap(find_regions(pack(one)).runs, find_regions(pack(other)).runs)
    np.testing.assert_array_equal(paint(shared, 40, 70) != 0, one & other)
