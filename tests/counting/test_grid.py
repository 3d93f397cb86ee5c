import cv2
import numpy as np
import pytest

from depthcount.counting.grid import grow


@pytest.mark.parametrize("points", [1, 2])
def test_growing_equals_opencv_s_dilation(points):
    chosen = np.random.default_rng(0).random((23, 41)) < 0.03
    square = np.ones((2 * points + 1,) * 2, np.uint8)
    np.testing.assert_array_equal(grow(chosen, points), cv2.dilate(chosen.view(np.uint8), square))
