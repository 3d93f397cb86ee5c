import json

import pytest

from depthcount.mqtt import outbox as module
from depthcount.mqtt.outbox import MOST_EVENTS, STALE_AFTER, Outbox


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


def batch(outbox, field):
    return [json.loads(payload)[field] for payload in outbox.next_events()]


def test_events_come_again_until_confirmed():
    outbox = Outbox()
    outbox.add_event({"id": 1})
    assert batch(outbox, "id") == [1]
    outbox.add_event({"id": 2})
    assert batch(outbox, "id") == [1]
    assert outbox.waiting_events == 2
    outbox.confirm_events()
    assert batch(outbox, "id") == [2]


def test_a_full_outbox_keeps_the_newest_and_counts_the_rest():
    outbox = Outbox()
    for number in range(MOST_EVENTS + 7):
        outbox.add_event({"id": number})
    assert (outbox.waiting_events, outbox.dropped_events) == (MOST_EVENTS, 7)
    assert batch(outbox, "id")[:2] == [7, 8]


def test_an_event_is_late_after_an_outage(clock):
    outbox = Outbox()
    outbox.add_event({})
    clock[0] += 0.1
    outbox.end_outage()
    outbox.add_event({})
    assert batch(outbox, "late") == [True, False]


def test_an_event_is_late_after_a_long_wait(clock):
    outbox = Outbox()
    outbox.add_event({})
    clock[0] += STALE_AFTER + 1
    outbox.add_event({})
    assert batch(outbox, "late") == [True, False]


def test_only_the_newest_mask_waits_and_not_for_long(clock):
    outbox = Outbox()
    outbox.set_snapshot({"mask": b"old"})
    outbox.set_snapshot({"mask": b"new"})
    assert outbox.take_snapshot() == {"mask": b"new"}
    assert outbox.take_snapshot() == {}
    outbox.set_snapshot({"mask": b"stale"})
    clock[0] += STALE_AFTER + 1
    assert outbox.take_snapshot() == {}
