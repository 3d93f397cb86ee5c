"""Each fault is named with its cure, and a running daemon is left alone."""

import json
import os
import shutil
from types import SimpleNamespace

import pytest

from depthcount.doctor import broker as broker_check
from depthcount.doctor import libraries, sight
from depthcount.doctor.examination import examine
from depthcount.sources.kinect.claim import claim
from depthcount.sources.simulator import Simulation, demo_scene
from support.daemon import Daemon, write_settings
from support.kinect import CAMERA, MOTOR, VERSION_2
from support.layouts import flat, save_recording
from support.system import DEPTHCOUNT, attempt

SECRET = "0123456789abcdef&#"


@pytest.fixture
def settings(tmp_path, idle_broker):
    """Writes those of a sound box that watches a recorded room, with any section replaced."""
    room = save_recording(tmp_path / "room", [Simulation(demo_scene()).frame_at(0).depth] * 2)
    sound = {
        "device": {"id": "hall"},
        "source": {"kind": "recording", "path": room},
        "mqtt": idle_broker.settings,
    }
    return lambda **sections: write_settings(tmp_path / "config.toml", sound | sections)


def report(file, show_secret=False):
    return "\n".join(map(str, examine(file, show_secret=show_secret)))


def faults(file):
    found = examine(file, show_secret=False)
    return {each.subject: each.text for each in found if each.verdict == "FAULT"}


def test_a_sound_box_passes_and_is_left_as_it_was(broker, settings, state_home):
    done = attempt(DEPTHCOUNT, "doctor", "--config", settings())
    assert (done.returncode, done.stderr) == (0, "")
    assert "2.50 m up and looks 35° down" in done.stdout
    assert not list(state_home.iterdir())


def test_the_exit_status_tells_bad_settings_from_other_faults(settings):
    no_broker = attempt(DEPTHCOUNT, "doctor", "--config", settings())
    assert (no_broker.returncode, "cannot connect" in no_broker.stdout) == (1, True)
    misspelt = attempt(DEPTHCOUNT, "doctor", "--config", settings(mqtt={"hots": "x"}))
    assert (misspelt.returncode, "host" in misspelt.stdout, misspelt.stderr) == (2, True, "")


@pytest.mark.parametrize(("product", "cure"), [(MOTOR, "12 V"), (VERSION_2, "Use a Kinect v1")])
def test_what_is_plugged_in_by_mistake_is_named(settings, stand_in, usb_tree, product, cure):
    usb_tree.plug(product)
    assert cure in faults(settings(source={}))["usb"]


def test_a_kinect_that_is_slow_and_sees_no_floor(settings, stand_in, usb_tree, monkeypatch):
    usb_tree.plug(CAMERA)
    monkeypatch.setattr(sight, "LEAST_FPS", 40)
    monkeypatch.setattr("depthcount.sources.recording.recorder._PATIENCE", 100)
    found = faults(settings(source={}, mount={"height": 9}))
    assert "USB port of its own" in found["frames"]
    assert "Tilt the sensor down" in found["floor"]
    assert "usb" not in found


def test_a_covered_sensor_is_a_fault_though_the_mount_is_given(settings, tmp_path):
    dark = {"kind": "recording", "path": save_recording(tmp_path / "dark", [flat(0, (48, 64))])}
    assert "Uncover it" in faults(settings(source=dark, mount={"height": 2, "pitch": 40}))["floor"]


def test_a_missing_library_is_named(settings, monkeypatch):
    monkeypatch.setattr(libraries, "import_module", lambda name: __import__(f"{name}_gone"))
    assert "numba does not load" in faults(settings())["libraries"]


def test_the_login_is_tried_with_the_credential(idle_broker, settings, tmp_path, monkeypatch):
    idle_broker.start_with_login("hall", "right one")
    file = settings(mqtt=idle_broker.settings | {"username": "hall"})
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    (tmp_path / "mqtt_password").write_text("wrong one\n")
    assert "login refused" in (printed := report(file))
    assert "wrong one" not in printed
    (tmp_path / "mqtt_password").write_text("right one\n")
    assert not faults(file)


def test_a_state_folder_that_cannot_serve(settings, tmp_path, monkeypatch):
    (tmp_path / "file").touch(0o777)
    assert "cannot be written" in faults(settings(device={"state_dir": "file/state"}))["state"]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_000_000))
    assert "only 2 MB free" in faults(settings())["state"]
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anywhere.
    assert "chown" in faults(settings())["state"]


def test_the_secret_shows_only_when_asked_for(settings):
    file = settings(web={"host": "0.0.0.0", "secret": SECRET})
    assert SECRET[:16] not in report(file)
    assert f":8580/?secret={SECRET[:16]}%26%23" in report(file, show_secret=True)
    assert "needs a secret" in faults(settings(web={"host": "0.0.0.0"}))["page"]


def test_a_running_daemon_is_asked_and_not_disturbed(broker, subscribe, stand_in, tmp_path):
    seen = subscribe(broker.port)
    daemon = Daemon(tmp_path / "box", {"mqtt": broker.settings}, {})
    try:
        seen.wait_for("availability", "online")
        assert seen.ask("command/pause")["ok"]
        seen.wait_for_status("paused")
        opened = stand_in.callers_of("init")
        assert "Counting is paused" in report(daemon.settings)
        assert (stand_in.callers_of("init"), seen.texts("availability")) == (opened, ["online"])
    finally:
        daemon.stop()


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ({"state": "no_sensor", "warnings": ["Plug it in."]}, {"frames": "Plug it in."}),
        ({"state": "no_sensor"}, {"frames": "sends no frames"}),
        ({"state": "blocked", "fps": 30}, {"floor": "Uncover it"}),
        ({"state": "running", "fps": 4}, {"frames": "Only 4 a second"}),
        ({"state": "running", "fps": 30, "mount": {"height": 2, "pitch": 9, "roll": 0}}, {}),
        ("not a status", {"frames": "no word from it"}),
    ],
)
def test_a_taken_sensor_is_judged_by_the_status(
    broker, subscribe, settings, stand_in, monkeypatch, status, expected
):
    monkeypatch.setattr(broker_check, "PATIENCE", 3 if "frames" in expected else 100)
    seen = subscribe(broker.port)
    seen.retain("availability", "online")
    seen.retain("status", json.dumps(status))
    with claim():
        found = faults(settings(source={}))
    assert found.keys() == expected.keys()
    assert all(text in found[subject] for subject, text in expected.items())
    assert not stand_in.callers_of("init")


def test_the_status_of_a_first_frame_is_not_taken_for_a_slow_kinect(
    broker, subscribe, settings, stand_in, monkeypatch
):
    seen, read = subscribe(broker.port), broker_check._status_in
    seen.retain("availability", "online")
    seen.retain("status", json.dumps({"state": "running", "fps": 0}))

    def renewed_once_read(heard):
        if status := read(heard):
            seen.retain("status", json.dumps({"state": "running", "fps": 30}))
        return status

    monkeypatch.setattr(broker_check, "_status_in", renewed_once_read)
    with claim():
        assert "30 a second" in report(settings(source={}))


def test_a_missing_broker_is_one_fault_and_the_sensor_is_left_alone(settings, stand_in):
    with claim():
        assert faults(settings(source={})).keys() == {"broker"}
    assert not stand_in.callers_of("init")
