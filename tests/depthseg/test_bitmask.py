import cv2
import numpy as np
import pytest

from depthseg.bitmask import clean, pack
from depthseg.regions import find_regions, paint


@pytest.mark.parametrize("shape", [(1, 1), (3, 200), (50, 63), (50, 64), (50, 65), (480, 640)])
@pytest.mark.parametrize("share", [0.0, 0.5, 0.75, 0.85, 1.0])
def test_clean_up_equals_opencv(shape, share):
    mask = (np.random.default_rng(1).random(shape) < share).astype(np.uint8) * 255
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    expected = cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_OPEN, cross), 7)
    bits = pack(mask)
    clean(bits, shape[1])
    np.testing.assert_array_equal(paint(find_regions(bits).runs, *shape), expected)
