"""The loop and its health, with a scripted pipeline and a clock that the test moves."""

import json
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.counting.events import CrossingEvent, OccupancyEvent
from depthcount.mqtt.outbox import Outbox
from depthcount.service import health, loop
from depthcount.service.reporter import Reporter
from depthcount.sources.source import Frame


class Rig:
    def __init__(self, config, monkeypatch):
        self.now = 100.0
        self.pipeline = Mock()
        self.pipeline.lose_sight.side_effect = lambda at: [OccupancyEvent(at, None, None, None)]
        monkeypatch.setattr(loop, "Pipeline", lambda _config: self.pipeline)
        monkeypatch.setattr(loop, "monotonic", lambda: self.now)
        monkeypatch.setattr(health, "monotonic", lambda: self.now)
        self.outbox = Outbox()
        self.source = SimpleNamespace(fault=None, dropped=0)
        self.link = SimpleNamespace(fault=None, warnings=())
        self.notes = []
        self._loop = loop.FrameLoop(
            config,
            self.source,
            Reporter(config, self.outbox, now=0),
            health.Health(self.outbox, self.source, self.link, self.notes.append, "noon"),
        )

    def step(self, result=None, seconds=1):
        self.now += seconds
        self.pipeline.process.return_value = result
        self._loop.step(result and Frame(None, result.offset))

    @property
    def status(self):
        return json.loads(self.outbox.retained["status"])


@pytest.fixture
def rig(config, monkeypatch):
    return Rig(config, monkeypatch)


def test_a_lost_sensor_is_unknown_until_it_is_back(rig, result):
    rig.step(result(offset=7, events=[CrossingEvent(6, "door", "in", 1, 1.8)]))
    rig.source.fault = "unplugged"
    rig.step(seconds=2)
    rig.step()
    rig.pipeline.lose_sight.assert_called_once_with(9)
    assert (rig.status["state"], rig.status["warnings"]) == ("no_sensor", ["unplugged"])
    topics = ("occupied", "motion", "zones/Küche/occupied", "lines/door/in")
    assert [rig.outbox.retained[topic] for topic in topics] == ["None", "None", "None", "1"]
    assert json.loads(rig.outbox.next_events()[-1])["occupied"] is None
    rig.step(result(offset=20), seconds=0.01)
    assert (rig.status["state"], rig.status["warnings"]) == ("running", [])
    assert rig.outbox.retained["occupied"] == "false"


def test_a_pause_between_frames_is_no_lost_sensor(rig, result):
    rig.step()
    assert rig.status["state"] == "starting"
    rig.step(result())
    rig.step(seconds=60)
    assert (rig.status["state"], rig.outbox.retained["occupied"]) == ("running", "false")


def test_the_watchdog_is_fed_without_a_sensor_and_the_fault_logged_once(rig, caplog):
    rig.source.fault = "unplugged"
    for _ in range(3):
        rig.step()
    assert rig.notes == ["STATUS=starting", "STATUS=no_sensor; unplugged", *["WATCHDOG=1"] * 3]
    assert caplog.messages.count("unplugged") == 1


def test_the_status_holds_the_pipelines_findings(rig, result):
    camera = Camera(Lens(64, 48, 580), Pose(2.501, 40))
    rig.source.dropped = 4
    rig.step(result())
    rig.step(result(sight="blocked", warnings=("covered",), camera=camera), seconds=0.25)
    expected = {"state": "blocked", "warnings": ["covered"], "fps": 4, "dropped_frames": 4}
    assert rig.status.items() >= expected.items()
    assert rig.status["mount"] == {"height": 2.5, "pitch": 40, "roll": 0}


def test_an_unchanged_status_is_renewed_within_a_minute_but_not_at_every_frame(rig, result):
    statuses = set()
    for second in range(59):
        rig.source.dropped = second
        rig.step(result())
        statuses.add(rig.outbox.retained["status"])
    assert len(statuses) == 2


def test_systemd_hears_of_the_brokers_fault(rig, result):
    rig.link.fault = "login refused"
    rig.step(result())
    assert "STATUS=running; login refused" in rig.notes
