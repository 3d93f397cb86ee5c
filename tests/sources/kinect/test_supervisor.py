import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from depthcount.sources.kinect import child, supervisor
from depthcount.sources.kinect.supervisor import FreezeDetector, Kinect
from depthcount.sources.recording.reader import Recording
from support.fakenect import fakenect_environment
from support.layouts import flat, save_dump
from support.processes import is_gone
from support.waiting import wait_until


def next_frame(kinect):
    return wait_until(lambda: kinect.read(0.1))


def await_fault(kinect, cause):
    wait_until(lambda: cause in (kinect.fault or ""))


@pytest.fixture
def open_kinect(monkeypatch):
    monkeypatch.setattr(supervisor, "_FIRST_PAUSE", 0.2)
    opened = []

    def open_one(depth_format="mm"):
        opened.append(Kinect(depth_format))
        return opened[-1]

    yield open_one
    for kinect in opened:
        kinect.close()


@pytest.mark.parametrize(("depth_format", "millimetres"), [("mm", 2500), ("raw", 1000)])
def test_either_format_arrives_in_millimetres(stand_in, open_kinect, depth_format, millimetres):
    kinect = open_kinect(depth_format)
    depth = next_frame(kinect).depth
    assert (depth.shape, depth.dtype, kinect.fault) == ((480, 640), np.uint16, None)
    assert (depth[1:] == millimetres).all()
    assert not {"numba", "cv2"} & set((stand_in.folder / "modules").read_text().split())


def test_a_late_reader_gets_the_newest_frame_timed_by_the_wrapping_ticks(stand_in, open_kinect):
    kinect = open_kinect()
    wait_until(lambda: kinect.dropped >= 5)
    kinect.close()
    frame = kinect.read(0)
    assert frame.depth[0, 0] == kinect.dropped + 1
    assert frame.offset == pytest.approx(kinect.dropped / 30)
    assert kinect.read(0) is None


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("fail init", "USB cannot be reached"),
        ("fail num_devices", "No Kinect was found"),
        ("fail open_device", "cannot be opened"),
        ("fail start_depth", "refused to start"),
        ("crash in open_device", "crashed with status 99"),
    ],
)
def test_a_failed_opening_is_named_and_retried(stand_in, open_kinect, behaviour, cause):
    stand_in.behave(behaviour)
    kinect = open_kinect()
    await_fault(kinect, cause)
    assert kinect.read(0) is None
    stand_in.behave("well")
    next_frame(kinect)
    assert kinect.fault is None


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("fail process_events", "unplugged"),
        ("hang in process_events", "no frames"),
        ("freeze", "frozen"),
    ],
)
def test_a_lost_stream_is_named_and_replaced(stand_in, open_kinect, behaviour, cause):
    kinect = open_kinect()
    before = next_frame(kinect)
    first_child = stand_in.await_call("init")
    stand_in.behave(behaviour)
    await_fault(kinect, cause)
    before = kinect.read(0) or before
    wait_until(lambda: is_gone(first_child))
    stand_in.behave("well")
    assert next_frame(kinect).offset > before.offset + 0.1
    assert kinect.fault is None


def test_a_hung_opening_is_reported_before_it_is_given_up(stand_in, open_kinect):
    stand_in.behave("hang in open_device")
    kinect = open_kinect()
    hung = stand_in.await_call("open_device")
    await_fault(kinect, "no frames")
    assert not is_gone(hung)
    kinect.close()
    wait_until(lambda: is_gone(hung))


def test_closing_stops_the_stream_even_after_a_sigterm(stand_in, open_kinect, monkeypatch):
    monkeypatch.setattr(child, "_GRACE", 30)  # A loaded machine may be slow to let it stop.
    kinect = open_kinect()
    next_frame(kinect)
    pid = stand_in.await_call("init")
    os.kill(pid, signal.SIGTERM)
    kinect.close()
    wait_until(lambda: is_gone(pid))
    assert stand_in.callers_of("stop_depth") == stand_in.callers_of("shutdown") == [pid]


def test_closing_ends_a_child_that_hangs_while_stopping(stand_in, open_kinect):
    stand_in.behave("hang in stop_depth")
    kinect = open_kinect()
    next_frame(kinect)
    kinect.close()
    wait_until(lambda: is_gone(stand_in.await_call("init")))


@pytest.mark.parametrize(
    ("behaviour", "last_call"),
    [
        ("well", "process_events"),
        ("hang in open_device", "open_device"),
        ("hang in process_events", "process_events"),
    ],
)
def test_the_child_dies_with_a_killed_parent(stand_in, behaviour, last_call):
    stand_in.behave(behaviour)
    script = f"from {Kinect.__module__} import Kinect; Kinect('mm'); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        pid = stand_in.await_call(last_call)
        parent.kill()
    wait_until(lambda: is_gone(pid))
    assert bool(stand_in.callers_of("stop_depth")) == (behaviour == "well")


def test_the_pause_between_attempts_doubles_up_to_a_limit(stand_in, monkeypatch):
    pauses = []

    class Impatient(supervisor.Event):
        def wait(self, timeout):
            pauses.append(timeout)
            return len(pauses) == 6

    monkeypatch.setattr(supervisor, "Event", Impatient)
    monkeypatch.setattr(Kinect, "_capture_once", lambda self: None)
    Kinect("mm")
    wait_until(lambda: len(pauses) == 6)
    assert pauses == [1, 2, 4, 8, 10, 10]


@pytest.mark.parametrize(("millimetres", "frozen"), [(2000, True), (0, False)])
def test_a_covered_sensor_is_not_frozen(millimetres, frozen):
    detector = FreezeDetector()
    assert not detector.is_frozen(flat(millimetres), 0)
    assert detector.is_frozen(flat(millimetres), 60) == frozen


def test_the_real_binding_plays_a_dump_until_it_is_unplugged(open_kinect, tmp_path, monkeypatch):
    for name, value in fakenect_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(supervisor, "_FIRST_PAUSE", 600)  # A retry would play it again.
    raws = np.random.default_rng(0).integers(500, 1100, (6, 480, 640), np.uint16)
    ticks = [(n - 3) * 2_000_000 % 2**32 for n in range(6)]
    save_dump(tmp_path, zip(1 + np.arange(6) / 30, ticks, raws, strict=True))
    stored = Recording(tmp_path).frame(5)
    kinect = open_kinect("raw")
    await_fault(kinect, "unplugged")
    frame = kinect.read(0)
    assert np.array_equal(frame.depth, stored.depth)
    assert frame.offset == pytest.approx(5 / 30)


def test_registered_depth_comes_with_colour_and_outlasts_it(stand_in, open_kinect):
    kinect = open_kinect("registered")
    frame = wait_until(lambda: (frame := kinect.read(0.1)) and frame.color is not None and frame)
    assert (frame.depth[9, 9], frame.color[9, 9].tolist()) == (2400, [0, 100, 200])
    stand_in.behave("no colour")
    wait_until(lambda: next_frame(kinect).color is None)
    assert kinect.fault is None
    kinect.close()
    stand_in.await_call("stop_video")


def test_the_colour_camera_is_not_started_unasked(stand_in, open_kinect):
    assert next_frame(open_kinect("mm")).color is None
    assert not stand_in.callers_of("start_video")


def test_depth_flows_if_colour_cannot_start(stand_in, open_kinect):
    stand_in.behave("fail start_video")
    assert next_frame(open_kinect("registered")).color is None


def test_colour_without_depth_is_a_fault_and_is_retried(stand_in, open_kinect):
    next_frame(open_kinect("registered"))
    stand_in.behave("no depth")
    wait_until(lambda: len(stand_in.callers_of("start_depth")) == 2)
