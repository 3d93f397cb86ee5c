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
_MODES = {"raw": "DEPTH_11BIT", "mm": "DEPTH_MM", "registered": "DEPTH_REGISTERED"}


class _Sender:
    """The callbacks. Their arrays are libfreenect's buffers, valid only until they return."""

    def __init__(self, pipe: BinaryIO, raw: bool) -> None:
        self.unwanted = False
        self._pipe = pipe
        self._raw = raw

    def depth(self, _device: object, depth: NDArray[np.uint16], ticks: int) -> None:
        header = HEADER.pack(False, ticks, time.monotonic())
        self._send(header, (to_millimetres(depth) if self._raw else depth).data)

    def color(self, _device: object, rgb: NDArray[np.uint8], ticks: int) -> None:
        self._send(HEADER.pack(True, ticks, time.monotonic()), rgb.data)

    def _send(self, header: bytes, picture: memoryview) -> None:
        _die_in(0)  # Waiting for a busy parent is not a hang.
        try:
            self._pipe.write(header)
            self._pipe.write(picture)
            self._pipe.flush()
        except BrokenPipeError:
            self.unwanted = True
        finally:
            _die_in(LONGEST_SILENCE)


def _die_in(seconds: float) -> None:
    """SIGALRM has no handler, so it ends even a hung process. Zero calls it off."""
    signal.setitimer(signal.ITIMER_REAL, seconds)


def capture(depth_format: str, pipe: BinaryIO) -> Exit:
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
        return _stream(
            freenect, context, device, depth_format, _Sender(pipe, depth_format == "raw")
        )
    finally:
        freenect.close_device(device)
        freenect.shutdown(context)


def _stream(
    freenect: Any, context: object, device: object, depth_format: str, send: _Sender
) -> Exit:
    def stop_when_unwanted(_context: object) -> None:
        if send.unwanted:
            raise freenect.Kill

    mode = getattr(freenect, _MODES[depth_format])
    freenect.set_depth_callback(device, send.depth)
    if freenect.set_depth_mode(device, freenect.RESOLUTION_MEDIUM, mode) < 0:
        return Exit.CANNOT_START
    if freenect.start_depth(device) < 0:
        return Exit.CANNOT_START
    filming = depth_format == "registered" and _start_color(freenect, device, send)
    # The projector is lit now, and stays lit unless the stream is stopped. So outlive the
    # SIGTERM that comes with a stop or the parent's death, and wait for the pipe to break.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _die_in(2 * LONGEST_SILENCE)  # The first frame takes longer than the others.
    freenect.base_runloop(context, stop_when_unwanted)
    freenect.stop_depth(device)
    if filming:
        freenect.stop_video(device)
    return Exit.STREAM_ENDED


def _start_color(freenect: Any, device: object, send: _Sender) -> bool:
    """If it fails, depth goes on alone, and the pipeline says so."""
    freenect.set_video_callback(device, send.color)
    if freenect.set_video_mode(device, freenect.RESOLUTION_MEDIUM, freenect.VIDEO_RGB) < 0:
        return False
    return bool(freenect.start_video(device) >= 0)


if __name__ == "__main__":
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    _die_in(LONGEST_OPENING)
    sys.exit(capture(sys.argv[1], os.fdopen(int(sys.argv[2]), "wb")))
