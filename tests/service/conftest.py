import numpy as np
import pytest

from depthcount.counting.state import Occupancy
from depthcount.pipeline import Result


@pytest.fixture
def settings():
    return {
        "device": {"id": "hall"},
        "zones": {"Küche": {"polygon": [[0, 0], [1, 0], [1, 1]]}},
        "lines": {"door": {"from": [0, 0], "to": [1, 0], "inside": [0, 1]}},
        "rooms": {"shop": {"doors": ["door"], "capacity": 2}},
    }


@pytest.fixture
def box(make_box, settings):
    return make_box(settings)


@pytest.fixture
def result():
    """Makes what a pipeline gives for an empty room, with any field replaced."""

    def result(offset=0.0, people_count=0, **fields):
        empty = {
            "mask": np.zeros((48, 64), np.uint8),
            "blobs": [],
            "people": [],
            "events": [],
            "occupancy": Occupancy(people_count, False, {"Küche": 0}),
            "sight": "running",
            "camera": None,
            "warnings": (),
        }
        return Result(offset=offset, **empty | fields)

    return result
