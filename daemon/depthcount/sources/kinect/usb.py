"""The Kinect as the kernel sees it. Nothing here needs libfreenect."""

import fcntl
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

MICROSOFT = "045e"
CAMERAS = ("02ae", "02bf")
# The motor or its hub, then the microphones, which libfreenect opens on models 1473 and 1517.
OTHER_PARTS = ("02b0", "02c2", "02ad", "02bb", "02be", "02c3")
VERSION_2 = ("02c4", "02d8", "02d9")
USBDEVFS_RESET = 0x5514


@dataclass(frozen=True)
class Device:
    product: str
    node: Path
    is_held: bool  # by a living program, through libusb

    def reset(self) -> None:
        """Like unplugging it, except that its power stays on."""
        with self.node.open("r+b", buffering=0) as node:
            fcntl.ioctl(node, USBDEVFS_RESET)


def nodes_folder() -> Path:
    return _root() / "dev/bus/usb"


def microsoft_devices() -> list[Device]:
    devices = []
    for vendor in sorted(_root().glob("sys/bus/usb/devices/*/idVendor")):
        with suppress(OSError, ValueError):  # It may be unplugged while we read.
            if vendor.read_text().strip() == MICROSOFT:
                devices.append(_device_at(vendor.parent))
    return devices


def find_camera() -> Device | None:
    return next((device for device in microsoft_devices() if device.product in CAMERAS), None)


def _device_at(folder: Path) -> Device:
    bus, number = (int((folder / name).read_text()) for name in ("busnum", "devnum"))
    drivers = {link.readlink().name for link in folder.glob("*:*/driver")}
    product = (folder / "idProduct").read_text().strip()
    return Device(product, nodes_folder() / f"{bus:03}/{number:03}", "usbfs" in drivers)


def _root() -> Path:
    """Tests name a folder of their own, so that they never touch a real Kinect."""
    return Path(os.environ.get("DEPTHCOUNT_USB_ROOT", "/"))
