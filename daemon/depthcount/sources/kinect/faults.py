"""Why a Kinect gives no frames, and the cure."""

import os
import signal

from depthcount.sources.kinect import usb
from depthcount.sources.kinect.wire import Exit

_REPLUG = "Check its USB cable and 12 V supply, or unplug both for ten seconds."

NOT_INSTALLED = (
    "A Kinect needs the freenect package. Install Debian's libfreenect-dev, libsystemd-dev, "
    "pkg-config, gcc and python3-dev, then depthcount with its `box` extra: pip install '.[box]'"
)
SILENT = f"The Kinect sends no frames. {_REPLUG}"
FROZEN = f"The Kinect is frozen: it sends the same frame again and again. {_REPLUG}"
IN_USE = (
    "Another depthcount, such as the service, is using the Kinect. "
    "Stop that first: sudo systemctl stop depthcount"
)
NO_POWER = (
    "The Kinect's motor shows on USB, but its camera does not. "
    "Plug in its 12 V supply, or try another."
)
WRONG_MODEL = (
    "This is a Kinect v2 (Xbox One), which does not work. "
    "Use a Kinect v1: Xbox 360 or Kinect for Windows, model 1414, 1473 or 1517."
)
HELD = "Another program has the Kinect open. Stop it; `sudo fuser -v /dev/bus/usb/*/*` names it."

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
    if status in (Exit.NO_DEVICE, Exit.CANNOT_OPEN) and (cause := usb_fault()):
        return cause
    crashed = (
        f"The Kinect's driver crashed with status {status}. {_REPLUG} "
        'If it recurs, set source.depth_format = "raw".'
    )
    return _BY_STATUS.get(status, crashed)


def usb_fault() -> str | None:
    """What is wrong with a Kinect that shows on USB, where libfreenect would only say "none"."""
    if camera := usb.find_camera():
        if os.access(camera.node, os.R_OK | os.W_OK):
            return HELD if camera.is_held else None
        return (
            "This user may not open the Kinect. Run deploy/install, which adds the udev rule, "
            "and put the user in the group plugdev."
        )
    products = {device.product for device in usb.microsoft_devices()}
    if products.intersection(usb.OTHER_PARTS):
        return NO_POWER
    return WRONG_MODEL if products.intersection(usb.VERSION_2) else None
