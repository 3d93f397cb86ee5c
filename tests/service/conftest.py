import numpy as np
import pytest

from depthcount import Config
from depthcount.counting.state import Occupancy
from depthcount.pipeline import Result


@pytest.fixture
def config():
    return Config.model_validate(
        {
            "device": {"id": "hall"},
            "zones": {"Küche": {"polygon": [[0, 0], [1, 0], [1, 1]]}},
            "lines": {"door": {"from": [0, 0], "to": [1, 0], "inside": [0, 1]}},
        }
    )


@pytest.fixture
def result():
    """Makes what a pipeline gives for an empty room, with any field replaced."""

    def result(offset=0.0, **fields):
        empty = {
            "mask": np.zeros((48, 64), np.uint8),
            "blobs": [],
            "people": [],
            "events": [],
            "occupancy": Occupancy(0, False, {"Küche": 0}),
            "sight": "running",
            "camera": None,
            "warnings": (),
        }
        return Result(offset=offset, **empty | fields)

    return result
