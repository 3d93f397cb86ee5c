"""For `make hardware`, with a Kinect that looks at a floor, and the service stopped."""

import time
from contextlib import closing

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.doctor.sight import look
from depthcount.sources.kinect import faults, usb
from depthcount.sources.kinect.supervisor import Kinect
from depthcount.sources.recording.recorder import frames_to_record
from support.waiting import wait_until

pytestmark = pytest.mark.hardware


@pytest.fixture(autouse=True)
def _real_usb(usb_tree, monkeypatch):
    monkeypatch.delenv("DEPTHCOUNT_USB_ROOT")
    assert faults.usb_fault() is None
    assert usb.find_camera(), "no Kinect is plugged in"


def frames_of(depth_format, seconds):
    with closing(Kinect(depth_format)) as kinect:
        return list(frames_to_record(kinect, seconds, lambda: False))


def test_the_doctor_sees_frames_and_a_floor():
    findings = list(look(Config()))
    print(*findings, sep="\n")
    assert "FAULT" not in {finding.verdict for finding in findings}


def test_both_depth_formats_agree():
    factory, ours = (frames_of(name, 1)[-1].depth for name in ("mm", "raw"))
    both = (factory > 0) & (ours > 0)
    assert np.median(factory[both] / ours[both]) == pytest.approx(1, abs=0.1)


def test_colour_comes_with_registered_depth():
    assert np.mean([frame.color is not None for frame in frames_of("registered", 3)]) > 0.5


def test_offsets_keep_time_across_the_wrap_of_the_timestamps():
    with closing(Kinect("mm")) as kinect:
        timed = [(each.offset, time.monotonic()) for each in frames_to_record(kinect, 80, bool)]
    offsets, arrivals = np.transpose(timed)
    assert np.ptp(arrivals - offsets) < 1
    assert len(offsets) / 80 > 25


def test_frames_return_after_a_usb_reset():
    usb.find_camera().reset()
    wait_until(usb.find_camera)
    assert frames_of("mm", 1)


def test_an_unplug_is_reported_and_survived():
    with closing(Kinect("mm")) as kinect:
        wait_until(lambda: kinect.read(0.1))
        print("\nUnplug the Kinect's USB cable.")
        wait_until(lambda: not usb.find_camera())
        time.sleep(3)
        assert kinect.fault
        kinect.read(0)
        print("Plug it in again.")
        wait_until(lambda: kinect.read(0.1))
