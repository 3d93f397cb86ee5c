import json

import pytest

from depthcount.mqtt.twin import TwinWatch

EARLY, START, LATE = (f"2026-03-01T0{hour}:00:00.000Z" for hour in (1, 2, 3))


@pytest.mark.parametrize(
    ("status", "is_twin"),
    [
        pytest.param({"started": EARLY, "time": LATE}, True, id="another box"),
        pytest.param({"started": START, "time": LATE}, False, id="this run"),
        pytest.param({"started": EARLY, "time": EARLY}, False, id="an earlier run"),
        ({"started": 1, "time": 2}, False),
        ({}, False),
        ([], False),
    ],
)
def test_only_a_status_that_another_wrote_since_the_start_is_a_twin(status, is_twin):
    watch = TwinWatch(START)
    watch.read_status(json.dumps({"started": START, "time": START}).encode())
    watch.read_status(b"\xff not JSON")
    watch.read_status(json.dumps(status).encode())
    assert watch.seen == is_twin


def test_an_earlier_run_is_no_twin_though_the_clock_stepped_back():
    watch = TwinWatch(START)
    watch.read_status(json.dumps({"started": EARLY, "time": LATE}).encode())
    assert not watch.seen
