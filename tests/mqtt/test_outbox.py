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
    outbox.add_event(1, {"id": 1})
    assert batch(outbox, "id") == [1]
    outbox.add_event(2, {"id": 2})
    assert batch(outbox, "id") == [1]
    assert outbox.waiting_events == 2
    outbox.confirm_events()
    assert outbox.delivered == 1
    assert batch(outbox, "id") == [2]


def test_it_takes_few_events_and_none_in_an_outage():
    outbox = Outbox()
    outbox.add_event(1, {})
    assert outbox.room_for_events == MOST_EVENTS - 1
    outbox.in_outage = True
    assert outbox.room_for_events == 0


def test_only_the_newest_answers_wait():
    outbox = Outbox()
    for number in range(module.MOST_ANSWERS + 7):
        outbox.add_answer({"request_id": number})
    assert json.loads(outbox.take_answers()[0]) == {"request_id": 7}
    assert outbox.take_answers() == []


def test_an_event_is_late_after_an_outage(clock):
    outbox = Outbox()
    outbox.add_event(1, {})
    clock[0] += 0.1
    outbox.end_outage()
    outbox.add_event(1, {})
    assert batch(outbox, "late") == [True, False]


def test_an_event_is_late_after_a_long_wait(clock):
    outbox = Outbox()
    outbox.add_event(1, {})
    clock[0] += STALE_AFTER + 1
    outbox.add_event(1, {})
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
