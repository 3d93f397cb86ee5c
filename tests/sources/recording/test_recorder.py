import math

import pytest

from depthcount.errors import RunError
from depthcount.sources.recording import recorder
from depthcount.sources.source import Frame
from support.layouts import flat


class Scripted:
    """A source, and the clock. Each read takes a second; None is a second with a fault."""

    def __init__(self, offsets):
        self.offsets = iter(offsets)
        self.now = 0
        self.fault = None

    def monotonic(self):
        return self.now

    def read(self, timeout):
        self.now += 1
        offset = next(self.offsets, None)
        self.fault = "Unplugged." if offset is None else None
        return None if offset is None else Frame(flat(1), offset)


@pytest.fixture
def recorded(monkeypatch):
    def record(offsets, seconds):
        source = Scripted(offsets)
        monkeypatch.setattr(recorder, "time", source)
        return [frame.offset for frame in recorder.frames_to_record(source, seconds, lambda: False)]

    return record


def test_seconds_are_those_of_the_frames(recorded):
    assert recorded([None, 0, 0.1, 0.2, 0.3, 0.4], 0.3) == [0, 0.1, 0.2]


def test_a_gap_is_reported_once_and_outlived(recorded, caplog):
    assert recorded([0, None, None, 3, 9], 8) == [0, 3]
    assert caplog.text.count("Unplugged.") == 1


def test_seconds_end_it_though_the_sensor_is_gone(recorded):
    assert recorded([0, 1], 8) == [0, 1]


def test_a_sensor_that_never_delivers_is_an_error(recorded):
    with pytest.raises(RunError, match=r"Nothing was recorded\. Unplugged"):
        recorded([], math.inf)
