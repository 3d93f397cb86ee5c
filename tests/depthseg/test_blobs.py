import cv2
import numpy as np
import pytest

from depthseg import Blob, find_blobs


def test_measures_a_blob_and_leaves_holes_out_of_its_distance():
    mask, depth = np.zeros((40, 60), np.uint8), np.full((40, 60), 2500, np.uint16)
    mask[10:20, 30:50] = 255
    depth[10:15] = 0
    assert find_blobs(mask, depth) == [Blob((30, 10, 20, 10), 200, (39.5, 14.5), 2.5)]
    assert find_blobs(mask > 0, depth * 0)[0].distance is None
    assert find_blobs(mask * 0, depth) == []


@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (60, 64), (45, 150)])
@pytest.mark.parametrize("share", [0.1, 0.4, 0.6, 1.0])
def test_equals_opencv_and_comes_largest_first(shape, share):
    mask = (np.random.default_rng(2).random(shape) < share).astype(np.uint8)
    blobs = find_blobs(mask, np.ones(shape, np.uint16))
    _, _, stats, centres = cv2.connectedComponentsWithStats(mask)
    np.testing.assert_allclose(
        sorted([*blob.box, blob.area, *blob.centre] for blob in blobs),
        sorted(np.hstack([stats, centres])[1:].tolist()),
    )
    assert [blob.area for blob in blobs] == sorted(stats[1:, 4], reverse=True)


def test_refuses_a_mask_that_does_not_fit():
    depth = np.ones((4, 6), np.uint16)
    with pytest.raises(ValueError, match="the mask is 4x6 but the frames are 6x4"):
        find_blobs(np.ones((6, 4), np.uint8), depth)
    with pytest.raises(TypeError, match="uint8 or bool array, not float64"):
        find_blobs(np.ones((4, 6)), depth)
