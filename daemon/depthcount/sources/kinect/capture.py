"""The capture process: `python -m depthcount.sources.kinect.capture FORMAT PIPE`.

Any call into libfreenect may hang, some of them while holding the GIL, so nothing here relies on
Python to end the process. It stops the stream when its pipe breaks, and the kernel does the rest.
It must stay small: no numba and no OpenCV.
"""

import ctypes
import os
import signal
import sys
import time
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from depthcount.sources.kinect.disparity import to_millimetres
from depthcount.sources.kinect.wire import HEADER, LONGEST_OPENING, LONGEST_SILENCE, Exit

_PR_SET_PDEATHSIG = 1


class _Sender:
    """The depth callback. Its array is libfreenect's buffer, valid only until it returns."""

    def __init__(self, pipe: BinaryIO, raw: bool) -> None:
        self.unwanted = False
        self._pipe = pipe
        self._raw = raw

    def __call__(self, _device: object, depth: NDArray[np.uint16], ticks: int) -> None:
        header = HEADER.pack(ticks, time.monotonic())
        _die_in(0)  # Waiting for a busy parent is not a hang.
        try:
            self._pipe.write(header)
            self._pipe.write((to_millimetres(depth) if self._raw else depth).data)
            self._pipe.flush()
        except BrokenPipeError:
            self.unwanted = True
        finally:
            _die_in(LONGEST_SILENCE)


def _die_in(seconds: float) -> None:
    """SIGALRM has no handler, so it ends even a hung process. Zero calls it off."""
    signal.setitimer(signal.ITIMER_REAL, seconds)


def capture(raw: bool, pipe: BinaryIO) -> Exit:
    try:
        import freenect
    except ImportError:
        return Exit.NO_LIBRARY
    context = freenect.init()
    if context is None:
        return Exit.NO_USB
    if freenect.num_devices(context) < 1:
        return Exit.NO_DEVICE
    device = freenect.open_device(context, 0)
    if device is None:
        return Exit.CANNOT_OPEN
    try:
        return _stream(freenect, context, device, raw, _Sender(pipe, raw))
    finally:
        freenect.close_device(device)
        freenect.shutdown(context)


def _stream(freenect: Any, context: object, device: object, raw: bool, send: _Sender) -> Exit:
    def stop_when_unwanted(_context: object) -> None:
        if send.unwanted:
            raise freenect.Kill

    mode = freenect.DEPTH_11BIT if raw else freenect.DEPTH_MM
    freenect.set_depth_callback(device, send)
    if freenect.set_depth_mode(device, freenect.RESOLUTION_MEDIUM, mode) < 0:
        return Exit.CANNOT_START
    if freenect.start_depth(device) < 0:
        return Exit.CANNOT_START
    # The projector is lit now, and stays lit unless the stream is stopped. So outlive the
    # SIGTERM that systemd sends to every process of a unit, and wait for the pipe to break.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _die_in(2 * LONGEST_SILENCE)  # The first frame takes longer than the others.
    freenect.base_runloop(context, stop_when_unwanted)
    freenect.stop_depth(device)
    return Exit.STREAM_ENDED


if __name__ == "__main__":
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    _die_in(LONGEST_OPENING)
    sys.exit(capture(sys.argv[1] == "raw", os.fdopen(int(sys.argv[2]), "wb")))
