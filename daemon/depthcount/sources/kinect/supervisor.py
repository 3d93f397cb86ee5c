"""The Kinect as a source: keeps a capture process running, and holds its newest frame."""

import logging
import time
from collections.abc import Iterator
from importlib.util import find_spec
from threading import Condition, Event, Thread

import numpy as np

from depthcount.errors import InputError
from depthcount.sources.kinect import faults, usb
from depthcount.sources.kinect.child import Child
from depthcount.sources.kinect.claim import claim
from depthcount.sources.kinect.clock import SensorClock
from depthcount.sources.kinect.pairing import Arrival, pair_by_time
from depthcount.sources.kinect.wire import LONGEST_OPENING, LONGEST_SILENCE
from depthcount.sources.source import Frame
from depthseg import Depth

log = logging.getLogger(__name__)

_FAILURES_PER_RESET = 3
# All in seconds.
_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 10.0
_HEALTHY_RUN = 30.0  # A run as long as this resets the pause between attempts.
_CLAIM_RETRY = 0.25
_OVERDUE = 2.5
_LONGEST_REPEAT = 2.0
_LONGEST_CLOSE = 0.9


class FreezeDetector:
    """A live sensor's noise makes every frame differ, unless it is covered and sees nothing."""

    def __init__(self) -> None:
        self._last: Depth = np.zeros((0, 0), np.uint16)
        self._changed = 0.0

    def is_frozen(self, depth: Depth, now: float) -> bool:
        if not np.array_equal(depth, self._last) or np.count_nonzero(depth) < depth.size / 100:
            self._last, self._changed = depth, now
        return now - self._changed > _LONGEST_REPEAT


def _arrivals(child: Child) -> Iterator[Arrival]:
    """Raises TimeoutError when depth stops, even if colour goes on."""
    deadline = time.monotonic() + LONGEST_OPENING
    while True:
        arrival = child.receive(deadline)
        if arrival.is_color and arrival.time > deadline:
            raise TimeoutError
        yield arrival
        if not arrival.is_color:
            deadline = time.monotonic() + LONGEST_SILENCE


def _reset_camera() -> None:
    """Not one that another program has open: that is no fault of the device."""
    camera = usb.find_camera()
    if camera and not camera.is_held:
        try:
            camera.reset()
        except OSError as error:
            log.warning("The Kinect's USB port cannot be reset: %s.", error.strerror)
        else:
            log.info("reset the Kinect's USB port")


class Kinect:
    """`depth_format` is "raw", "mm", or "registered", which alone starts the colour camera."""

    def __init__(self, depth_format: str) -> None:
        if find_spec("freenect") is None:
            raise InputError(faults.NOT_INSTALLED)
        self.dropped = 0
        self._depth_format = depth_format
        self._clock = SensorClock()
        self._freeze = FreezeDetector()
        self._fault: str | None = None
        self._last_heard = time.monotonic()
        self._unread: Frame | None = None
        self._arrived = Condition()
        self._closing = Event()
        self._thread = Thread(target=self._await_claim, name="kinect", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        # A slow opening is reported early, but is given longer to succeed.
        overdue = time.monotonic() - self._last_heard > _OVERDUE
        return self._fault or (faults.SILENT if overdue else None)

    def read(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._unread is not None, timeout)
            frame, self._unread = self._unread, None
        return frame

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_LONGEST_CLOSE)

    def _await_claim(self) -> None:
        """The claim spans the pauses too, so that nobody slips in between two attempts."""
        while not self._closing.is_set():
            with claim() as is_ours:
                if is_ours:
                    self._fault = None
                    self._keep_capturing()
                    return
            self._fault = faults.IN_USE
            self._closing.wait(_CLAIM_RETRY)

    def _keep_capturing(self) -> None:
        pause, failures = _FIRST_PAUSE, 0
        while True:
            started = time.monotonic()
            self._capture_once()
            if time.monotonic() - started > _HEALTHY_RUN:
                pause, failures = _FIRST_PAUSE, 0
            failures += 1
            if failures % _FAILURES_PER_RESET == 0 and not self._closing.is_set():
                _reset_camera()
            if self._closing.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _capture_once(self) -> None:
        try:
            child = Child(self._depth_format, self._closing)
        except OSError as error:
            self._fault = f"The Kinect's capture process cannot start: {error}. Free some memory."
            return
        try:
            self._relay_until_frozen(child)
            self._fault = faults.FROZEN
        except EOFError:
            self._fault = faults.fault_of(child.exit_status())
        except TimeoutError:
            self._fault = faults.SILENT
        finally:
            child.stop()

    def _relay_until_frozen(self, child: Child) -> None:
        self._clock.restart()
        for (depth, ticks, arrival), color in pair_by_time(_arrivals(child)):
            if self._freeze.is_frozen(depth, arrival):
                return
            self._offer(Frame(depth, self._clock.offset_of(ticks, arrival), color))

    def _offer(self, frame: Frame) -> None:
        with self._arrived:
            self.dropped += self._unread is not None
            self._unread = frame
            self._last_heard, self._fault = time.monotonic(), None
            self._arrived.notify()
