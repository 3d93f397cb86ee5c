"""What shows on USB, the reset, and the claim."""

import os
from contextlib import closing

import pytest

from depthcount.sources.kinect import faults, supervisor, usb
from depthcount.sources.kinect.claim import claim
from depthcount.sources.kinect.supervisor import Kinect
from depthcount.sources.kinect.wire import Exit
from support.kinect import CAMERA, MOTOR, VERSION_2
from support.system import DEPTHCOUNT, attempt
from support.waiting import wait_until


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(supervisor, "_FIRST_PAUSE", 0.01)


@pytest.fixture
def resets(monkeypatch, stand_in):
    """Each one, with the attempts that went before it. A reset cures the stand-in."""
    resets = []

    def ioctl(node, request):
        resets.append((node.name, request, len(stand_in.callers_of("init"))))
        stand_in.behave("well")

    monkeypatch.setattr(usb.fcntl, "ioctl", ioctl)
    return resets


@pytest.mark.parametrize(
    ("product", "vendor", "cause"),
    [
        (MOTOR, "045e", "motor shows"),
        (VERSION_2, "045e", "This is a Kinect v2"),
        (MOTOR, "1234", "No Kinect was found"),
        ("0745", "045e", "No Kinect was found"),
    ],
)
def test_no_device_is_explained_by_what_is_there(usb_tree, product, vendor, cause):
    usb_tree.plug(product, vendor)
    assert cause in faults.fault_of(Exit.NO_DEVICE)


def test_a_closed_node_is_told_from_a_busy_one(usb_tree, monkeypatch):
    usb_tree.plug(CAMERA, driver="usbfs")
    assert faults.fault_of(Exit.CANNOT_OPEN) == faults.HELD
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may open any file.
    assert "plugdev" in faults.fault_of(Exit.CANNOT_OPEN)


def test_a_camera_that_stays_busy_is_reset_after_three_attempts(usb_tree, stand_in, resets):
    usb_tree.plug(MOTOR)
    node = usb_tree.plug(CAMERA, driver="gspca_kinect")
    stand_in.behave("fail open_device")
    with closing(Kinect("mm")) as kinect:
        wait_until(lambda: kinect.read(0.1))
    assert resets == [(str(node), ord("U") << 8 | 20, 3)]


def test_a_camera_that_another_program_holds_is_not_reset(usb_tree, stand_in, resets):
    usb_tree.plug(CAMERA, driver="usbfs")
    stand_in.behave("fail open_device")
    with closing(Kinect("mm")):
        wait_until(lambda: len(stand_in.callers_of("init")) > 3)
    assert not resets


def test_a_reset_that_fails_does_not_end_the_attempts(usb_tree, stand_in, caplog):
    usb_tree.plug(CAMERA)  # A plain file refuses the request.
    stand_in.behave("fail open_device")
    with closing(Kinect("mm")):
        wait_until(lambda: len(stand_in.callers_of("init")) > 3)
    assert "cannot be reset" in caplog.text


def test_a_second_user_waits_its_turn(stand_in):
    with claim() as is_ours:
        kinect = Kinect("mm")
        wait_until(lambda: kinect.fault == faults.IN_USE)
        assert (is_ours, stand_in.callers_of("init")) == (True, [])
    with closing(kinect):
        wait_until(lambda: kinect.read(0.1))


def test_record_leaves_the_sensor_to_the_service(stand_in, tmp_path):
    with claim():
        done = attempt(DEPTHCOUNT, "record", tmp_path / "clip")
    assert (done.returncode, stand_in.callers_of("init")) == (1, [])
    assert "systemctl stop depthcount" in done.stderr
