"""The frame loop. It owns the pipeline and never waits for the network."""

from time import monotonic, time

from depthcount.config import Config
from depthcount.pipeline import Pipeline
from depthcount.service.compiling import on_compiler_progress, rehearse
from depthcount.service.health import Health
from depthcount.service.reporter import Reporter
from depthcount.service.signals import Stop
from depthcount.sources.source import Frame, Source

READ_TIMEOUT = 0.1  # s; how soon a stop or a lost sensor is noticed


class FrameLoop:
    def __init__(self, config: Config, source: Source, reporter: Reporter, health: Health) -> None:
        self._config = config
        self._source = source
        self._reporter = reporter
        self._health = health
        self._pipeline = Pipeline(config)
        self._last_seen: tuple[float, float] | None = None  # offset and arrival, while in sight

    def run(self, stop: Stop, seconds: float) -> None:
        """Until a stop, the source's end, or `seconds` after its first frame."""
        with on_compiler_progress(self._health.note_progress):
            rehearse(self._config)
            while not stop.requested:
                try:
                    frame = self._source.read(READ_TIMEOUT)
                except EOFError:
                    return
                if frame and frame.offset > seconds:
                    return
                self.step(frame)

    def step(self, frame: Frame | None) -> None:
        if frame:
            self._process(frame)
        elif fault := self._source.fault:
            self._lose_sight()
            self._health.note_no_sensor(fault)
        self._health.note_progress()

    def _process(self, frame: Frame) -> None:
        arrival, now = monotonic(), time()
        result = self._pipeline.process(frame.depth, frame.offset, frame.color)
        self._reporter.report(result, now)
        self._health.note_frame(result, began=arrival)
        self._last_seen = (frame.offset, arrival)

    def _lose_sight(self) -> None:
        if self._last_seen:
            last_offset, arrival = self._last_seen
            offset = round(last_offset + monotonic() - arrival, 3)
            self._reporter.report_unknown(self._pipeline.lose_sight(offset), offset, time())
            self._last_seen = None
