import pytest

from depthcount.sources.kinect.clock import SensorClock


def test_ticks_are_followed_over_many_wraps_whatever_the_host_does():
    clock = SensorClock()
    offsets = [clock.offset_of(n * 30_000_000 % 2**32, n * 0.4 + n % 2) for n in range(1000)]
    assert offsets == pytest.approx([n / 2 for n in range(1000)])


@pytest.mark.parametrize("ticks", [500, 499], ids=["stuck", "stepped back"])
def test_impossible_ticks_give_way_to_the_host(ticks):
    clock = SensorClock()
    clock.offset_of(500, 10.0)
    assert clock.offset_of(ticks, 10.25) == 0.25


def test_a_restart_counts_the_time_away():
    clock = SensorClock()
    clock.offset_of(0, 10.0)
    clock.restart()
    assert clock.offset_of(60_000_000, 310.0) == 300
    assert clock.offset_of(120_000_000, 311.5) == 301
