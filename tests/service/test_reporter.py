import json

import cv2
import numpy as np
import pytest

from depthcount.config.schema import Mask
from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy
from depthcount.mqtt.outbox import Outbox
from depthcount.service.reporter import Reporter
from depthseg import find_blobs

NOON = 43200.0


@pytest.fixture
def outbox():
    return Outbox()


@pytest.fixture
def reporter(config, outbox):
    return Reporter(config, outbox, now=0)


def plain_topics(outbox):
    return {topic: text for topic, text in outbox.retained.items() if not text.startswith("{")}


def test_nothing_is_known_at_first(reporter, outbox):
    unknown = ["people", "occupied", "motion", "zones/Küche/people", "zones/Küche/occupied"]
    totals = {"lines/door/in": "0", "lines/door/out": "0"}
    assert plain_topics(outbox) == dict.fromkeys(unknown, "None") | totals
    assert json.loads(outbox.retained["config"])["lines"]["door"]["from"] == [0, 0]


def test_state_and_plain_topics_agree(reporter, outbox, result):
    crossings = [CrossingEvent(1.0, "door", way, 1, 1.8) for way in ("in", "in", "out")]
    reporter.report(result(occupancy=Occupancy(2, True, {"Küche": None}), events=crossings), NOON)
    state = json.loads(outbox.retained["state"])
    assert state.pop("epoch")
    assert state == {
        "time": "1970-01-01T12:00:00.000Z",
        "people": 2,
        "occupied": True,
        "motion": True,
        "zones": {"Küche": {"people": None, "occupied": None}},
        "lines": {"door": {"in": 2, "out": 1}},
    }
    assert plain_topics(outbox) == {
        "people": "2",
        "occupied": "true",
        "motion": "true",
        "zones/Küche/people": "None",
        "zones/Küche/occupied": "None",
        "lines/door/in": "2",
        "lines/door/out": "1",
    }


def test_an_unchanged_frame_publishes_no_state(reporter, outbox, result):
    reporter.report(result(), NOON)
    before = outbox.retained
    reporter.report(result(offset=1), NOON + 1)
    assert outbox.retained is before


def test_a_crossing_alone_changes_the_totals_and_keeps_its_own_time(reporter, outbox, result):
    reporter.report(result(), NOON - 10)
    reporter.report(result(offset=10, events=[CrossingEvent(8.5, "door", "in", 7, 1.8)] * 2), NOON)
    first, second = map(json.loads, outbox.next_events())
    assert outbox.retained["lines/door/in"] == "2"
    assert first.pop("id") != second["id"]
    assert first == {
        "type": "crossing",
        "offset": 8.5,
        "line": "door",
        "direction": "in",
        "track": 7,
        "height": 1.8,
        "device": "hall",
        "time": "1970-01-01T11:59:58.500Z",
        "late": False,
    }


def test_each_run_has_its_own_epoch(config, reporter, outbox):
    epoch = json.loads(outbox.retained["state"])["epoch"]
    Reporter(config, outbox, now=0)
    assert json.loads(outbox.retained["state"])["epoch"] != epoch


def test_a_mask_is_a_one_bit_png_with_its_blobs(reporter, outbox, result):
    mask = np.zeros((48, 64), np.uint8)
    mask[10:21, 30:35] = 255
    blobs = find_blobs(mask, np.full(mask.shape, 2000, np.uint16))
    reporter.report(result(mask=mask, blobs=blobs), NOON)
    snapshot = outbox.take_snapshot()
    assert snapshot["mask"][24] == 1  # the header's bit depth
    assert np.array_equal(cv2.imdecode(np.frombuffer(snapshot["mask"], np.uint8), 0), mask)
    assert json.loads(snapshot["blobs"]) == [
        {"box": [30, 10, 5, 11], "area": 55, "centre": [32, 15], "distance": 2}
    ]


@pytest.mark.parametrize(("interval", "expected"), [(5, [0, 5, 10]), (0, [])])
def test_masks_follow_the_frames_times(config, outbox, result, interval, expected):
    reporter = Reporter(config.model_copy(update={"mask": Mask(interval=interval)}), outbox, 0)
    published = []
    for offset in range(12):
        reporter.report(result(offset), NOON)
        published += [offset] if outbox.take_snapshot() else []
    assert published == expected
