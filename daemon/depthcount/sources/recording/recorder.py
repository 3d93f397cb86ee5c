"""Takes frames from a live source for as long as a recording should last."""

import logging
import time
from collections.abc import Iterator
from threading import Event

from depthcount.errors import RunError
from depthcount.sources.source import Frame, Source

log = logging.getLogger(__name__)

_GLANCE = 0.1  # seconds between looks at `stop`
_PATIENCE = 5.0  # seconds that a sensor with a fault gets to deliver its first frame


def frames_to_record(source: Source, seconds: float, stop: Event) -> Iterator[Frame]:
    """Until `seconds` of frames have passed, `stop` is set, or the source ends."""
    frame = _first_frame(source, stop)
    deadline = time.monotonic() + seconds
    fault = None
    while frame.offset < seconds if frame else time.monotonic() < deadline:
        if frame:
            yield frame
        if stop.is_set():
            return
        if source.fault != fault and (fault := source.fault):
            log.warning("%s The recording will have a gap.", fault)
        try:
            frame = source.read(_GLANCE)
        except EOFError:
            return


def _first_frame(source: Source, stop: Event) -> Frame | None:
    deadline = time.monotonic() + _PATIENCE
    while not stop.is_set():
        if frame := source.read(_GLANCE):
            return frame
        if source.fault and time.monotonic() > deadline:
            raise RunError(f"Nothing was recorded. {source.fault}")
    return None
