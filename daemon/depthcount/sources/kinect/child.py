"""One run of the capture process, seen from its parent."""

import fcntl
import os
import select
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event

import cv2
import numpy as np

from depthcount.sources.kinect.disparity import COLUMNS, ROWS
from depthcount.sources.kinect.pairing import Arrival
from depthcount.sources.kinect.wire import HEADER, LARGEST_MESSAGE

_GLANCE = 0.1  # seconds between looks at `closing`
_GRACE = 0.6  # seconds in which to stop the stream before being killed


class Child:
    def __init__(self, depth_format: str, closing: Event) -> None:
        self._closing = closing
        ours, theirs = os.pipe()
        self._pipe = os.fdopen(ours, "rb", buffering=0)
        self._readable = select.poll()
        self._readable.register(ours, select.POLLIN)
        # With room for a whole frame, the child goes back to USB without waiting for us.
        with suppress(PermissionError):
            fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, LARGEST_MESSAGE)
        module = "depthcount.sources.kinect.capture"
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, depth_format, str(theirs)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,  # libfreenect prints a line for each lost packet.
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for the parent, which then stops the stream.
            )
        finally:
            os.close(theirs)

    def receive(self, deadline: float) -> Arrival:
        """The next picture. Raises EOFError if the child ended, else TimeoutError."""
        header = bytearray(HEADER.size)
        self._fill(memoryview(header), deadline)
        is_color, ticks, arrival = HEADER.unpack(header)
        if is_color:
            rgb = np.empty((ROWS, COLUMNS, 3), np.uint8)
            self._fill(rgb.data.cast("B"), deadline)
            return Arrival(
                np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8), ticks, arrival
            )
        depth = np.empty((ROWS, COLUMNS), np.uint16)
        self._fill(depth.data.cast("B"), deadline)
        return Arrival(depth, ticks, arrival)

    def exit_status(self) -> int | None:
        """How a child that is ending by itself has ended, or None if it hangs instead."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        return self._process.returncode

    def stop(self) -> None:
        """Returns once it is gone, so that children that are stuck in the kernel cannot pile up."""
        self._pipe.close()
        self._process.terminate()  # Ignored once the stream runs; the broken pipe stops that.
        self.exit_status()
        self._process.kill()
        self._process.wait()

    def _fill(self, missing: memoryview, deadline: float) -> None:
        while missing:
            self._wait_until_readable(deadline)
            count = self._pipe.readinto(missing)
            if not count:
                raise EOFError
            missing = missing[count:]

    def _wait_until_readable(self, deadline: float) -> None:
        while not self._closing.is_set():
            if self._readable.poll(1000 * _GLANCE):
                return
            if time.monotonic() > deadline:
                break
        raise TimeoutError
