"""What is on disk after a power cut, an outage, or a fault of the disk."""

import sqlite3
from contextlib import closing

import pytest

from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy
from depthcount.service import keeper
from depthcount.storage import database
from depthcount.storage.store import Store


@pytest.fixture
def file(tmp_path):
    return tmp_path / "state/state.sqlite"


@pytest.fixture
def enter(result):
    def enter(box, *tracks):
        box.step(result(events=[CrossingEvent(0, "door", "in", track, 1.8) for track in tracks]))

    return enter


def limit_pages(box, most):
    box.store.read(lambda stored: stored._sql.execute(f"PRAGMA max_page_count = {most}"))


def test_totals_rooms_and_unsent_events_outlive_a_power_cut(box, make_box, settings, enter):
    enter(box, 1, 2)
    sent, before = box.deliver(), box.state
    enter(box, 3)
    box = make_box(settings)
    enter(box, 4)
    events = box.deliver()
    assert [(event["track"], event["late"]) for event in events] == [(3, True), (4, False)]
    assert len({event["id"] for event in sent + events}) == 4
    assert box.state["epoch"] == before["epoch"]
    assert (box.retained["lines/door/in"], box.retained["rooms/shop/people"]) == ("4", "4")


def test_the_newest_hundred_thousand_events_wait_in_order(box, make_box, settings, enter):
    box.outbox.in_outage = True
    enter(box, *range(100_005))
    box.step(seconds=30)
    assert (box.status["waiting_events"], box.status["dropped_events"]) == (100_000, 5)
    events = make_box(settings).deliver()
    assert [event["track"] for event in events] == list(range(5, 100_005))
    assert {(event["late"], event["time"]) for event in events} == {
        (True, "2027-01-16T00:00:01.000Z")
    }
    assert make_box(settings).deliver() == []


def test_a_full_disk_starts_an_epoch_in_memory_and_is_left_when_it_can_be(
    box, make_box, settings, enter
):
    enter(box, 1)
    first = box.state["epoch"]
    limit_pages(box, 1)
    enter(box, *range(2, 102))
    second = box.state["epoch"]
    assert second != first
    assert (box.retained["lines/door/in"], box.retained["rooms/shop/people"]) == ("100", "101")
    assert box.ask("command/pause")["saved"] is False
    assert "disk is full" in box.status["warnings"][0]
    assert [event["track"] for event in box.deliver() if "line" in event] == list(range(1, 102))

    box.step(seconds=keeper.FIRST_RETRY)
    box.step()
    assert box.status["warnings"] == []
    box = make_box(settings)
    assert (box.state["epoch"], box.retained["lines/door/in"]) == (second, "100")
    assert box.status["state"] == "paused"


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 1000),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: run_sql(file, "UPDATE records SET content = '{' WHERE name = 'counts'"),
        lambda file: run_sql(file, "UPDATE events SET json = '{'"),
        lambda file: run_sql(file, "DROP TABLE hours"),
    ],
    ids=["garbage", "cut short", "a record", "an event", "a table"],
)
def test_a_damaged_file_is_kept_and_reported(box, make_box, settings, enter, file, damage):
    enter(box, 1)
    first = box.state["epoch"]
    damage(file)
    box = make_box(settings)
    enter(box, 2)
    second = box.state["epoch"]
    assert (second != first, box.retained["lines/door/in"]) == (True, "1")
    assert f"kept as {file}.damaged-1" in box.status["warnings"][0]
    assert file.with_suffix(".sqlite.damaged-1").stat().st_size
    assert box.deliver()[-1]["track"] == 2
    box.step(seconds=keeper.FIRST_RETRY)
    assert make_box(settings).state["epoch"] == second


def test_a_pause_is_saved_from_a_file_that_is_damaged_elsewhere(box, make_box, settings, file):
    box.ask("command/pause")
    run_sql(file, "DROP TABLE hours")
    assert make_box(settings).status["state"] == "paused"


def test_a_damaged_background_costs_only_itself(box, make_box, settings, enter, file, caplog):
    enter(box, 1)
    run_sql(file, "UPDATE records SET content = substr(content, 1, 99) WHERE name = 'background'")
    box = make_box(settings)
    assert (box.pipeline.restore_state.called, box.retained["lines/door/in"]) == (False, "1")
    assert "saved background is damaged" in caplog.text


@pytest.mark.parametrize(("hours_off", "used"), [(20, True), (30, False)])
def test_the_background_is_not_used_after_a_day_off(
    box, make_box, settings, enter, hours_off, used
):
    enter(box, 1)
    box.clock.jump = 3600 * hours_off
    assert make_box(settings).pipeline.restore_state.called == used


def test_the_background_on_a_failing_disk_is_not_used(box, make_box, settings, enter, file):
    enter(box, 1)
    file.with_name("state.sqlite-journal").unlink()
    file.with_name("state.sqlite-journal").symlink_to("absent/journal")
    box = make_box(settings)
    assert "Cannot keep state" in box.status["warnings"][0]
    assert not box.pipeline.restore_state.called


def test_a_newer_format_is_left_alone(box, make_box, settings, enter, file):
    run_sql(file, f"PRAGMA user_version = {database.FORMAT + 1}")
    content = file.read_bytes()
    box = make_box(settings)
    enter(box, 1)
    box.step(seconds=keeper.LAST_RETRY)
    assert "it has format 2" in box.status["warnings"][0]
    assert file.read_bytes() == content


def test_a_file_that_was_out_of_reach_is_not_written_over(box, make_box, settings, enter, file):
    enter(box, 1)
    content, folder, away = file.read_bytes(), file.parent, file.parent.with_name("away")
    folder.rename(away)
    folder.symlink_to("unmounted")
    box = make_box(settings)
    folder.unlink()
    away.rename(folder)
    box.step(seconds=keeper.LAST_RETRY)
    assert "then restart" in box.status["warnings"][0]
    assert file.read_bytes() == content


def test_a_folder_serves_one_daemon(box, file):
    with closing(Store(file.parent)) as second:
        second.recover()
        assert "Another depthcount is using" in second.warnings[0]


def test_only_what_was_seen_is_in_the_history(box, result, monkeypatch):
    monkeypatch.setattr("depthcount.service.window.span_of", lambda *_: (start, start + 3 * 3600))
    start = int(box.clock.wall)
    for second in range(0, 101, 5):
        box.step(result(second, people_count=2 * (second == 50)), seconds=5)
    box.step(result(105, events=[CrossingEvent(104, "door", "out", 1, 1.8)]), seconds=5)
    for second in range(110, 4000, 10):
        box.step(result(second, occupancy=Occupancy(None, None, {}), sight="blocked"), seconds=10)
    hours = [hour[1:] for hour in box.window.footfall_today()]
    assert hours[:2] == [(0, 1, 2, 110), (None, None, None, 0)]
