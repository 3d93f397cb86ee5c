"""One run of the capture process, seen from its parent."""

import fcntl
import os
import select
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event

import numpy as np

from depthcount.sources.kinect.disparity import COLUMNS, ROWS
from depthcount.sources.kinect.wire import FRAME_BYTES, HEADER
from depthseg import Depth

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
            fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, FRAME_BYTES)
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

    def receive(self, timeout: float) -> tuple[Depth, int, float]:
        """Depth, ticks and arrival. Raises EOFError if the child ended, else TimeoutError."""
        deadline = time.monotonic() + timeout
        message = np.empty(FRAME_BYTES, np.uint8)
        missing = message.data
        while missing:
            self._wait_until_readable(deadline)
            count = self._pipe.readinto(missing)
            if not count:
                raise EOFError
            missing = missing[count:]
        ticks, arrival = HEADER.unpack_from(message.data)
        return message[HEADER.size :].view(np.uint16).reshape(ROWS, COLUMNS), ticks, arrival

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

    def _wait_until_readable(self, deadline: float) -> None:
        while not self._closing.is_set():
            if self._readable.poll(1000 * _GLANCE):
                return
            if time.monotonic() > deadline:
                break
        raise TimeoutError
