"""Stands in for a Kinect: for its binding, and for what the kernel shows of it."""

from itertools import count

from support.system import CHECKOUT
from support.waiting import wait_until

STAND_IN = CHECKOUT / "tests/sources/kinect/stand_in"
CAMERA, MOTOR, VERSION_2 = "02ae", "02b0", "02c4"


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        (folder / "calls").touch()
        self.behave("well")

    def behave(self, behaviour):
        (self.folder / "next").write_text(behaviour)
        (self.folder / "next").replace(self.folder / "behaviour")

    def callers_of(self, name):
        calls = (self.folder / "calls").read_text().splitlines()
        return [int(call.split()[0]) for call in calls if call.endswith(f" {name}")]

    def await_call(self, name):
        return wait_until(lambda: self.callers_of(name))[-1]


class UsbTree:
    def __init__(self, root):
        self.root = root
        self._numbers = count(2)
        (root / "dev/bus/usb/001").mkdir(parents=True)

    def plug(self, product, vendor="045e", driver=None):
        """Gives the device's node, which is a plain file."""
        number = next(self._numbers)
        folder = self.root / f"sys/bus/usb/devices/1-{number}"
        interface = folder / f"1-{number}:1.0"
        interface.mkdir(parents=True)
        facts = {"idVendor": vendor, "idProduct": product, "busnum": 1, "devnum": number}
        for name, value in facts.items():
            (folder / name).write_text(f"{value}\n")
        if driver:
            (self.root / driver).mkdir(exist_ok=True)
            (interface / "driver").symlink_to(self.root / driver)
        node = self.root / f"dev/bus/usb/001/{number:03}"
        node.touch()
        return node
