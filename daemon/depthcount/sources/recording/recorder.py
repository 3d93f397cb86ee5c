"""Takes frames from a live source for as long as a recording should last."""

import logging
import time
from collections.abc import Callable, Iterator

from depthcount.errors import RunError
from depthcount.sources.source import Frame, Source

log = logging.getLogger(__name__)

_GLANCE = 0.1  # seconds between looks at `stopped`
_PATIENCE = 5.0  # seconds that a sensor with a fault gets to deliver its first frame


def frames_to_record(
    source: Source, seconds: float, stopped: Callable[[], bool]
) -> Iterator[Frame]:
    """Until `seconds` of frames have passed, `stopped` says so, or the source ends."""
    frame = _first_frame(source, stopped)
    deadline = time.monotonic() + seconds
    fault = None
    while not (frame and frame.offset >= seconds):
        if frame:
            yield frame
        elif time.monotonic() > deadline:
            return
        if stopped():
            return
        earlier, fault = fault, source.fault
        if fault and fault != earlier:
            log.warning("%s The recording will have a gap.", fault)
        try:
            frame = source.read(_GLANCE)
        except EOFError:
            return


def _first_frame(source: Source, stopped: Callable[[], bool]) -> Frame | None:
    deadline = time.monotonic() + _PATIENCE
    while not stopped():
        if frame := source.read(_GLANCE):
            return frame
        if source.fault and time.monotonic() > deadline:
            raise RunError(f"Nothing was recorded. {source.fault}")
    return None
