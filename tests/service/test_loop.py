"""The loop and its health, with a scripted pipeline and a clock that the test moves."""

import pytest

from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.counting.events import CrossingEvent
from depthcount.service import keeper


def test_a_lost_sensor_is_unknown_until_it_is_back(box, result):
    box.step(result(offset=7, events=[CrossingEvent(6, "door", "in", 1, 1.8)]))
    box.source.fault = "unplugged"
    box.step(seconds=2)
    box.step()
    box.pipeline.lose_sight.assert_called_once_with(9)
    assert (box.status["state"], box.status["warnings"]) == ("no_sensor", ["unplugged"])
    topics = ("occupied", "motion", "zones/Küche/occupied", "lines/door/in")
    assert [box.retained[topic] for topic in topics] == ["None", "None", "None", "1"]
    assert box.deliver()[-1]["occupied"] is None
    box.step(result(offset=20), seconds=0.01)
    assert (box.status["state"], box.status["warnings"]) == ("running", [])
    assert box.retained["occupied"] == "false"


def test_a_pause_between_frames_is_no_lost_sensor(box, result):
    box.step()
    assert box.status["state"] == "starting"
    box.step(result())
    box.step(seconds=60)
    assert (box.status["state"], box.retained["occupied"]) == ("running", "false")


def test_the_watchdog_is_fed_without_a_sensor_and_the_fault_logged_once(box, caplog):
    box.source.fault = "unplugged"
    for _ in range(3):
        box.step()
    assert box.notes == ["STATUS=starting", "STATUS=no_sensor; unplugged", *["WATCHDOG=1"] * 3]
    assert caplog.messages.count("unplugged") == 1


def test_the_status_holds_the_pipelines_findings(box, result):
    camera = Camera(Lens(64, 48, 580), Pose(2.501, 40))
    box.source.dropped = 4
    box.step(result())
    box.step(result(sight="blocked", warnings=("covered",), camera=camera), seconds=0.25)
    expected = {"state": "blocked", "warnings": ["covered"], "fps": 4, "dropped_frames": 4}
    assert box.status.items() >= expected.items()
    assert box.status["mount"] == {"height": 2.5, "pitch": 40, "roll": 0}


def test_an_unchanged_status_is_renewed_within_a_minute_but_not_at_every_frame(box, result):
    statuses = set()
    for second in range(59):
        box.source.dropped = second
        box.step(result())
        statuses.add(box.retained["status"])
    assert len(statuses) == 2


def test_systemd_hears_of_the_brokers_fault(box, result):
    box.parts.link.fault = "login refused"
    box.step(result())
    assert "STATUS=running; login refused" in box.notes


def test_a_hung_disk_holds_up_totals_but_not_occupancy(box, result, monkeypatch):
    box.step(result())
    monkeypatch.setattr(box.parts.keeper, "work", lambda: None)
    crossing = CrossingEvent(1, "door", "in", 1, 1.8)
    box.step(result(1, people_count=1, events=[crossing]), seconds=keeper.STALLED_AFTER + 1)
    assert (box.retained["people"], box.retained["lines/door/in"]) == ("1", "0")
    assert box.deliver() == []
    assert box.status["warnings"] == [keeper.STALLED]


def test_a_crashed_keeper_ends_the_loop(box):
    box.parts.keeper.post(lambda _books: 1 / 0)
    box.parts.keeper.start()
    box.parts.keeper.close(timeout=60)
    with pytest.raises(ZeroDivisionError):
        box.step()
