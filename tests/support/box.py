import json
from copy import deepcopy
from unittest.mock import Mock

import numpy as np

from depthcount.config.file import SettingsFile
from depthcount.counting.events import OccupancyEvent
from depthcount.mqtt import outbox
from depthcount.pipeline import Pipeline
from depthcount.service import assembly, bulletin, desk, health, keeper, sensor, watcher, window
from depthcount.service.assembly import assemble
from depthcount.sources.source import Frame
from depthcount.storage.store import Store

MIDNIGHT = 1_800_057_600.0  # 2027-01-16, UTC


class Clock:
    def __init__(self, monkeypatch):
        self.steady, self.jump = 100.0, 0.0
        for module in (desk, health, keeper, outbox, sensor, watcher):
            monkeypatch.setattr(module, "monotonic", lambda: self.steady)
        for module in (assembly, bulletin, health, keeper, watcher, window):
            monkeypatch.setattr(module, "time", lambda: self.wall)

    @property
    def wall(self):
        return MIDNIGHT + self.steady - 100 + self.jump


class FedSource:
    fault, dropped, frame, closed = None, 0, None, False

    def read(self, _timeout):
        return self.frame

    def close(self):
        self.closed = True


def scripted_pipeline():
    pipeline = Mock(Pipeline)
    pipeline.lose_sight.side_effect = lambda at: [OccupancyEvent(at, None, None, None)]
    flat = np.ones((8, 8), np.int16)
    scene = {"people": np.zeros((0, 6)), "background.back": flat, "background.former": flat}
    pipeline.export_state.return_value = scene
    return pipeline


class Workshop:
    """Making a box cuts the power of the one before."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._monkeypatch = folder, monkeypatch
        self._clock = Clock(monkeypatch)
        self._store = None

    def make(self, settings, scripted=True):
        """`settings` is a file's path or a document."""
        self.cut_power()
        self._store = Store(self._folder)
        is_document = isinstance(settings, dict)
        file = SettingsFile(deepcopy(settings)) if is_document else SettingsFile.read(settings)
        pipeline = scripted_pipeline() if scripted else None
        return Box(file, self._store, self._clock, pipeline, self._monkeypatch)

    def cut_power(self):
        if self._store:
            self._store.close()


class Box:
    """The daemon's real parts, driven from the test's thread, with no broker."""

    def __init__(self, file, store, clock, pipeline, monkeypatch):
        self.store, self.clock, self.pipeline = store, clock, pipeline
        self.sources, self.notes = [], []
        monkeypatch.setattr(sensor, "open_source", self._open)
        monkeypatch.setattr(watcher, "Pipeline", (lambda _: pipeline) if pipeline else Pipeline)
        self._sensor = sensor.Sensor()
        self.parts = assemble(file, store, self._sensor, self.notes.append)
        self.window, self.outbox = self.parts.window, self.parts.outbox

    def _open(self, _config):
        self.sources.append(FedSource())
        return self.sources[-1]

    @property
    def source(self):
        return self.sources[-1]

    @property
    def retained(self):
        return self.outbox.retained

    @property
    def state(self):
        return self.window.state()

    @property
    def status(self):
        return self.window.status()

    def step(self, result=None, seconds=1):
        """One turn of the loop, in which the scripted pipeline gives `result`."""
        if result:
            self.pipeline.process.return_value = result
        self.show(result and Frame(None, result.offset), seconds)

    def show(self, frame, seconds):
        self.clock.steady += seconds
        if frame:
            self.source.frame = Frame(frame.depth, frame.offset)
        self.parts.loop.step(frame and self._sensor.read(0))
        self.parts.keeper.work()

    def ask(self, topic, payload=""):
        text = payload if isinstance(payload, str | bytes) else json.dumps(payload)
        answered = self.window.submit(topic, text.encode() if isinstance(text, str) else text)
        self.step()
        return answered.result(0)

    def reload(self):
        self.parts.steward.reread_file()
        self.step()

    def deliver(self):
        """Plays the broker: takes every event that waits."""
        events = []
        while batch := self.outbox.next_events():
            events += map(json.loads, batch)
            self.outbox.confirm_events()
            self.parts.keeper.work()
        return events
