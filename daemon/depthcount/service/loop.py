"""The frame loop. It owns the pipeline and never waits for the network or the disk."""

from depthcount.service.compiling import on_compiler_progress, rehearse
from depthcount.service.health import Health
from depthcount.service.interpreter import set_kernels_aside
from depthcount.service.keeper import Keeper
from depthcount.service.sensor import Sensor
from depthcount.service.signals import Stop
from depthcount.service.steward import Steward
from depthcount.service.watcher import Watcher
from depthcount.sources.source import Frame

READ_TIMEOUT = 0.04  # s; how soon a request, a stop or a lost sensor is noticed


class FrameLoop:
    def __init__(
        self, sensor: Sensor, watcher: Watcher, steward: Steward, health: Health, keeper: Keeper
    ) -> None:
        self._sensor, self._watcher, self._steward = sensor, watcher, steward
        self._health, self._keeper = health, keeper
        self._rehearsed: set[str] = set()

    def run(self, stop: Stop, seconds: float) -> None:
        """Until a stop, the source's end, or `seconds` after its first frame."""
        with on_compiler_progress(self._health.note_progress):
            while not stop.requested:
                self._rehearse()
                try:
                    frame = self._sensor.read(READ_TIMEOUT)
                except EOFError:
                    break
                if (frame.offset if frame else self._sensor.offset) > seconds:
                    break
                self.step(frame)
        self._watcher.finish()

    def step(self, frame: Frame | None) -> None:
        if frame:
            self._watcher.process(frame)
        elif fault := self._sensor.fault:
            self._watcher.lose_sight(self._sensor.offset)
            self._health.note_no_sensor(fault)
        self._steward.attend()
        if self._keeper.crash:
            raise self._keeper.crash
        self._health.note_progress()

    def _rehearse(self) -> None:
        config = self._steward.config
        if config.segmentation.model not in self._rehearsed:
            self._rehearsed.add(config.segmentation.model)
            rehearse(config)
            set_kernels_aside()
