import numpy as np
import pytest

from depthcount.sources.kinect.pairing import Arrival, pair_by_time


def arrivals(script):
    """Such as "c0 d10": colour at 0 ms, then depth at 10 ms. A picture holds its own time."""
    for word in script.split():
        shape = (1, 1, 3) if word[0] == "c" else (1, 1)
        yield Arrival(np.full(shape, int(word[1:])), 0, int(word[1:]) / 1000)


@pytest.mark.parametrize(
    ("script", "pairs"),
    [
        ("c0 d10 c33 d43", [(10, 0), (43, 33)]),
        ("c0 d25 c33 d58 c66", [(25, 33), (58, 66)]),
        ("c0 d20 d53 c66", [(20, 0), (53, 66)]),
        ("c0 d10 d43 d76 d109 d142", [(10, 0), (43, 0), (76, None), (109, None), (142, None)]),
        ("d0 d33", [(0, None), (33, None)]),
    ],
)
def test_each_depth_frame_gets_the_nearest_fresh_colour(script, pairs):
    paired = pair_by_time(arrivals(script))
    found = [
        (depth.picture.max(), None if color is None else color.max()) for depth, color in paired
    ]
    assert found == pairs
