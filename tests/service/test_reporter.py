import json

import cv2
import numpy as np
import pytest

from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy
from depthcount.service.reporter import RECENT_EVENTS
from depthseg import find_blobs


def plain_topics(box):
    return {topic: text for topic, text in box.retained.items() if not text.startswith("{")}


def test_nothing_is_known_at_first(box):
    unknown = ["people", "occupied", "motion", "zones/Küche/people", "zones/Küche/occupied"]
    unknown += ["rooms/shop/people", "rooms/shop/full"]
    totals = {"lines/door/in": "0", "lines/door/out": "0"}
    assert plain_topics(box) == dict.fromkeys(unknown, "None") | totals
    assert json.loads(box.retained["config"])["lines"]["door"]["from"] == [0, 0]


def test_state_and_plain_topics_agree(box, result):
    crossings = [CrossingEvent(1.0, "door", way, 1, 1.8) for way in ("in", "in", "in", "out")]
    box.step(result(occupancy=Occupancy(2, True, {"Küche": None}), events=crossings), 43200)
    state = box.state
    assert state.pop("epoch")
    assert state == {
        "time": "2027-01-16T12:00:00.000Z",
        "people": 2,
        "occupied": True,
        "motion": True,
        "zones": {"Küche": {"people": None, "occupied": None}},
        "lines": {"door": {"in": 3, "out": 1}},
        "rooms": {"shop": {"people": 2, "full": True}},
    }
    assert plain_topics(box) == {
        "people": "2",
        "occupied": "true",
        "motion": "true",
        "zones/Küche/people": "None",
        "zones/Küche/occupied": "None",
        "lines/door/in": "3",
        "lines/door/out": "1",
        "rooms/shop/people": "2",
        "rooms/shop/full": "true",
    }


def test_an_unchanged_frame_publishes_no_state(box, result):
    box.step(result())
    before = box.retained
    box.step(result(offset=10), seconds=10)
    assert box.retained is before


def test_a_crossing_alone_changes_the_totals_and_keeps_its_own_time(box, result):
    box.step(result(), seconds=0)
    box.step(result(offset=10, events=[CrossingEvent(8.5, "door", "in", 7, 1.8)] * 2), seconds=10)
    first, second = box.deliver()
    assert box.retained["lines/door/in"] == "2"
    assert first.pop("id") != second["id"]
    assert first == {
        "type": "crossing",
        "offset": 8.5,
        "line": "door",
        "direction": "in",
        "track": 7,
        "height": 1.8,
        "device": "hall",
        "time": "2027-01-16T00:00:08.500Z",
        "late": False,
    }


def test_the_window_shows_the_newest_events_and_the_last_frame(box, result):
    last = result(events=[CrossingEvent(0, "door", "in", n, 1.8) for n in range(150)])
    box.step(last)
    assert [event["track"] for event in box.window.recent_events()] == [
        *range(150 - RECENT_EVENTS, 150)
    ]
    assert box.window.latest()[1] is last


def test_a_mask_is_a_one_bit_png_with_its_blobs(box, result):
    mask = np.zeros((48, 64), np.uint8)
    mask[10:21, 30:35] = 255
    box.step(result(mask=mask, blobs=find_blobs(mask, np.full(mask.shape, 2000, np.uint16))))
    snapshot = box.outbox.take_snapshot()
    assert snapshot["mask"][24] == 1  # the header's bit depth
    assert np.array_equal(cv2.imdecode(np.frombuffer(snapshot["mask"], np.uint8), 0), mask)
    assert json.loads(snapshot["blobs"]) == [
        {"box": [30, 10, 5, 11], "area": 55, "centre": [32, 15], "distance": 2}
    ]


@pytest.mark.parametrize(("interval", "expected"), [(5, [0, 5, 10]), (0, [])])
def test_masks_follow_the_frames_times(make_box, result, interval, expected):
    box = make_box({"mask": {"interval": interval}})
    published = []
    for offset in range(12):
        box.step(result(offset), seconds=0)
        published += [offset] if box.outbox.take_snapshot() else []
    assert published == expected
