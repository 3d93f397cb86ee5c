import numpy as np

from depthcount.sources.kinect.disparity import to_millimetres


def test_readings_grow_with_distance_and_then_are_holes():
    millimetres = to_millimetres(np.arange(2**16, dtype=np.uint16))
    assert millimetres[[0, 759, 1000]].tolist() == [300, 1000, 3848]
    assert (np.diff(millimetres[:1053].astype(int)) >= 0).all()
    assert not millimetres[1053:].any()
