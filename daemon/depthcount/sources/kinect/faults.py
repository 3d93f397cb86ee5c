"""Why a Kinect gives no frames, and the cure."""

import signal

from depthcount.sources.kinect.wire import Exit

_REPLUG = "Check its USB cable and 12 V supply, or unplug both for ten seconds."

NOT_INSTALLED = (
    "A Kinect needs the freenect package. Install Debian's libfreenect-dev, libsystemd-dev, "
    "pkg-config, gcc and python3-dev, then depthcount with its `box` extra: pip install '.[box]'"
)
SILENT = f"The Kinect sends no frames. {_REPLUG}"
FROZEN = f"The Kinect is frozen: it sends the same frame again and again. {_REPLUG}"

_BY_STATUS: dict[int | None, str] = {
    None: SILENT,
    -signal.SIGALRM: SILENT,
    Exit.STREAM_ENDED: f"The Kinect's stream ended, as when it is unplugged. {_REPLUG}",
    Exit.NO_LIBRARY: "freenect cannot be loaded. Install Debian's libfreenect-dev, "
    "then reinstall the freenect package.",
    Exit.NO_USB: "USB cannot be reached, so no Kinect was found. "
    "In a container or a sandbox, allow access to /dev/bus/usb.",
    Exit.NO_DEVICE: "No Kinect was found. Check its USB cable and 12 V supply. "
    "It must be a Kinect v1 (Xbox 360 or Kinect for Windows); a Kinect v2 does not work.",
    Exit.CANNOT_OPEN: "The Kinect cannot be opened. Stop any other program that uses it, "
    "and give this user access to its USB devices (vendor 045e) with a udev rule.",
    Exit.CANNOT_START: f"The Kinect refused to start its depth stream. {_REPLUG}",
}


def fault_of(status: int | None) -> str:
    """For the capture process's exit status, or None if it hangs."""
    crashed = (
        f"The Kinect's driver crashed with status {status}. {_REPLUG} "
        'If it recurs, set source.depth_format = "raw".'
    )
    return _BY_STATUS.get(status, crashed)
