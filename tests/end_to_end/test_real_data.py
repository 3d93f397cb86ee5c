"""`depthcount run` on real depth, with a real Mosquitto."""

import tomllib
from itertools import groupby

import cv2
import numpy as np
import pytest

from support.fakenect import fakenect_environment
from support.waiting import wait_until


def masks(subscriber):
    return [cv2.imdecode(np.frombuffer(png, np.uint8), 0) for png in subscriber.payloads("mask")]


def changes(values):
    return [value for value, _ in groupby(values)]


@pytest.fixture
def lab_queue(real_data, tmp_path):
    """Its settings, with its last frame held for 2 s."""
    frames = sorted((real_data / "lab-queue/depth").glob("*.png"))
    (tmp_path / "queue").mkdir()
    for number, frame in enumerate(frames + frames[-1:] * 6):
        (tmp_path / f"queue/{number}.png").symlink_to(frame)
    settings = tomllib.loads((real_data / "lab-queue/config.toml").read_text())
    source = settings["source"] | {"kind": "recording", "path": tmp_path / "queue"}
    return {"source": source, "lines.aisle": settings["lines"]["aisle"]}


def test_a_queue_comes_and_goes(broker, subscribe, launch, lab_queue):
    seen = subscribe(broker.port)
    daemon = launch(**lab_queue, mask={"interval": 2})
    assert daemon.exit_status() == 0
    seen.wait_for("availability", "offline")

    events = seen.json("event")
    counts = [event for event in events if event["type"] == "occupancy"]
    occupied = changes(event["occupied"] for event in counts)
    assert occupied[-3:] == [False, True, False]
    assert None not in occupied
    assert changes(seen.texts("occupied"))[-3:] == ["false", "true", "false"]
    assert seen.texts("occupied")[0] == "None"
    assert [event["id"].rpartition("-")[2] for event in events] == [
        str(number + 1) for number in range(len(events))
    ]
    directions = [event["direction"] for event in events if event["type"] == "crossing"]
    totals = {"in": directions.count("in"), "out": directions.count("out")}
    assert seen.json("state")[-1]["lines"] == {"aisle": totals}
    assert {mask.shape for mask in masks(seen)} == {(480, 640)}
    assert max(mask.mean() / 255 for mask in masks(seen)) > 0.05
    assert any(seen.json("blobs"))


def test_a_kinect_that_stops_is_no_empty_room(real_data, broker, subscribe, launch):
    seen = subscribe(broker.port)
    daemon = launch(
        source={"kind": "kinect", "depth_format": "raw"},
        mask={"interval": 0.2},
        environment=fakenect_environment(real_data / "kinect-dump"),
    )
    wait_until(lambda: any(mask.any() for mask in masks(seen)), lambda: daemon.log)
    assert seen.wait_for_status("no_sensor")["warnings"]
    seen.wait_for("motion", "None")
    assert seen.texts("occupied")[-1] == "None"

    # Each new attempt plays the dump again, like a sensor that was plugged back in.
    before = len(seen.payloads("mask"))
    wait_until(lambda: len(seen.payloads("mask")) > before + 1, lambda: daemon.log)
    assert seen.texts("availability") == ["online"]
    assert daemon.stop() == 0
