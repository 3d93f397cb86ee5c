"""Each fault gets a message that names its cause, and only bad input ends the daemon."""

import cv2
import numpy as np
import pytest

from support.waiting import wait_until


def test_an_absent_broker_never_stops_the_daemon(idle_broker, subscribe, launch):
    daemon = launch()
    daemon.wait_for_log("cannot connect (Connection refused); check that it runs")
    daemon.wait_for_log("status: starting\n")
    wait_until(lambda: daemon.log.count("status: ") > 1)  # Frames flow meanwhile.
    idle_broker.start()
    subscribe(idle_broker.port).wait_for("availability", "online")
    assert daemon.log.count("cannot connect") == 1

    idle_broker.stop()
    idle_broker.start()
    subscribe(idle_broker.port).wait_for("availability", "online")
    assert {"status", "state", "config", "people"} <= set(subscribe(idle_broker.port).retained())


def test_a_wrong_password_is_named_once_and_never_shown(idle_broker, subscribe, launch):
    idle_broker.start_with_login("hall", "right")
    daemon = launch(login={"username": "hall", "password": "424242"})
    wait_until(lambda: idle_broker.connections >= 3)
    assert daemon.log.count("login refused (Not authorized); check mqtt.username") == 1

    idle_broker.admit("hall", "424242")
    seen = subscribe(idle_broker.port, username="hall", password="424242")
    seen.wait_for("availability", "online")
    assert "424242" not in daemon.log + str(seen.retained())


def test_two_boxes_with_one_id_both_say_so(broker, subscribe, launch):
    seen = subscribe(broker.port)
    for daemon in [launch(), launch()]:
        daemon.wait_for_log("another box also uses the id hall")
    wait_until(lambda: "another box" in "".join(seen.texts("status")))


def test_a_missing_recording(launch, tmp_path):
    daemon = launch(source={"kind": "recording", "path": tmp_path / "absent"})
    assert daemon.exit_status() == 2
    assert f"{tmp_path}/absent" in daemon.log


def png(shape, dtype):
    return cv2.imencode(".png", np.full(shape, 200, dtype))[1].tobytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(png((120, 160), np.uint16)[:60], "corrupt", id="corrupt"),
        pytest.param(png((120, 160), np.uint8), "8-bit", id="8-bit"),
        pytest.param(png((60, 80), np.uint16), "80x60", id="another size"),
    ],
)
def test_a_bad_frame_is_named(broker, subscribe, launch, wall, content, cause):
    (wall / "depth/2.png").write_bytes(content)
    daemon = launch(source={"kind": "recording", "path": wall})
    assert daemon.exit_status() == 2
    assert "2.png" in daemon.log
    assert cause in daemon.log.replace(str(wall), "")
    assert subscribe(broker.port).retained().get("availability") != "online"


def test_stray_files_are_ignored(broker, subscribe, launch, wall):
    for name in ("notes.txt", "depth/Thumbs.db", "depth/._1.png", "depth/.DS_Store"):
        (wall / name).write_text("stray")
    seen = subscribe(broker.port)
    assert launch(source={"kind": "recording", "path": wall}).exit_status() == 0
    seen.wait_for("availability", "offline")
    assert seen.json("status")[-1]["state"] != "starting"
