"""Requests through the daemon's real parts."""

import json

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as profile
from hypothesis import strategies as st

from depthcount.config.keys import tables
from depthcount.config.schema import COMMANDS
from depthcount.counting.events import CrossingEvent
from depthcount.errors import InputError
from depthcount.service import desk, sensor

ENTRY = CrossingEvent(0, "door", "in", 1, 1.8)


def test_a_change_is_applied_published_and_outlives_a_power_cut(box, make_box, settings):
    answer = box.ask("config/set", {"people": {"min_height": 1.3}, "request_id": "a"})
    assert answer == {"ok": True, "request": "config/set", "request_id": "a", "saved": True}
    assert box.pipeline.reconfigure.call_args.args[0].people.min_height == 1.3
    assert len(box.sources) == 1
    box = make_box(settings)
    assert json.loads(box.retained["config"])["people"]["min_height"] == 1.3
    assert box.window.origins()["people.min_height"] == "remote"
    assert box.ask("command/reset_config")["ok"]
    assert make_box(settings).window.config().people.min_height == 1.0


def test_a_removed_place_loses_its_topics_and_a_line_keeps_its_totals(box, result, settings):
    box.step(result(events=[ENTRY]))
    assert box.ask("config/set", {"zones": None, "lines": None, "rooms": None})["ok"]
    assert not [topic for topic in box.retained if topic.startswith(("zones", "lines", "rooms"))]
    box.ask("config/set", {"lines": settings["lines"]})
    assert box.retained["lines/door/in"] == "1"


def test_pause_closes_the_sensor_and_outlives_a_power_cut(box, make_box, settings, result):
    box.step(result(people_count=1))
    assert box.ask("command/pause")["ok"]
    assert (box.source.closed, box.status["state"], box.state["people"]) == (True, "paused", None)
    assert box.window.latest() is None
    assert "resume first" in box.ask("command/snapshot")["error"]
    box = make_box(settings)
    box.ask("config/set/source.fps", "10")
    assert (box.sources, box.status["state"]) == ([], "paused")
    box.ask("command/resume")
    box.step(result())
    assert (box.status["state"], box.state["people"]) == ("running", 0)


def test_offsets_run_on_over_a_pause(box, result):
    box.step(result(offset=50))
    box.ask("command/pause")
    box.ask("command/resume")
    box.step(result(offset=0), seconds=8)
    assert box.pipeline.process.call_args.args[1] == 60


@pytest.mark.parametrize(("topic", "payload"), [("resume", ""), ("set_paused", "false")])
def test_a_locked_command_is_refused(make_box, topic, payload):
    box = make_box({"control": {"locked": ["resume"]}})
    box.ask("command/pause")
    assert "resume is locked" in box.ask(f"command/{topic}", payload)["error"]
    assert box.status["state"] == "paused"


def test_commands_reach_the_pipeline_and_the_books(box, result):
    box.step(result(events=[ENTRY]))
    epoch = box.state["epoch"]
    box.outbox.take_snapshot()
    for command in ("relearn", "recalibrate", "snapshot"):
        assert box.ask(f"command/{command}")["ok"]
    assert box.pipeline.relearn.call_count == box.pipeline.recalibrate.call_count == 1
    assert box.outbox.take_snapshot()
    assert "no such room" in box.ask("command/set_room", {"room": "x", "people": 3})["error"]
    box.ask("command/set_room", {"room": "shop", "people": 3})
    assert box.state["rooms"]["shop"]["people"] == 3
    box.ask("command/reset_counts")
    assert box.state["epoch"] != epoch
    assert (box.retained["lines/door/in"], box.retained["rooms/shop/people"]) == ("0", "0")


def test_a_source_that_cannot_be_reopened_refuses_the_whole_change(box, monkeypatch):
    working = sensor.open_source

    def open_source(config):
        if config.source.depth_format == "raw":
            raise InputError("raw will not do")
        return working(config)

    monkeypatch.setattr(sensor, "open_source", open_source)
    answer = box.ask("config/set", {"source": {"depth_format": "raw"}, "mask": {"interval": 1}})
    assert answer["error"] == "raw will not do"
    assert box.window.config().mask.interval == 5
    assert [source.closed for source in box.sources] == [True, False]


def test_a_reload_takes_what_it_can_and_says_what_it_cannot(make_box, tmp_path):
    file = tmp_path / "config.toml"
    file.write_text("mask.interval = 1")
    box = make_box(file)
    box.ask("config/set", {"mask": {"interval": 2}, "people": {"min_height": 1.3}})
    file.write_text("mask.interval = 3\nmqtt.port = 1")
    box.reload()
    config = box.window.config()
    assert (config.mask.interval, config.people.min_height, config.mqtt.port) == (3, 1.3, 1883)
    assert "Restart the service for the new mqtt.port" in box.status["warnings"][0]
    file.write_text("mask.interval = -1")
    box.reload()
    assert box.window.config() is config
    assert "mask.interval: is too small" in box.status["warnings"][0]


def test_a_flood_is_refused_and_takes_only_its_share_of_the_loop(box):
    def slow_change(_config):
        box.clock.steady += 0.015

    box.pipeline.reconfigure.side_effect = slow_change
    answers = [box.window.submit("config/set/mask.interval", b"1") for _ in range(1000)]
    assert all("too many" in each.result(0)["error"] for each in answers[desk.MOST_WAITING :])
    box.step()
    assert box.pipeline.reconfigure.call_count == 2
    for _ in range(desk.MOST_WAITING):
        box.step()
    assert all(each.result(0)["ok"] for each in answers[: desk.MOST_WAITING])


WORDS = sorted(
    {"door", "shop", "Küche", *tables(), *(k for t in tables().values() for k in t.keys)}
)
keys = st.sampled_from(WORDS) | st.text(max_size=4)
points = st.lists(st.integers(-3, 3), min_size=2, max_size=2)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.floats(0.5, 2) | keys
values = st.recursive(
    scalars | points,
    lambda part: st.lists(part, max_size=4) | st.dictionaries(keys, part, max_size=3),
)


def table_patches(name, table):
    changes = st.dictionaries(st.sampled_from(list(table.keys)), scalars | values, max_size=2)
    places = st.dictionaries(keys, st.none() | changes, max_size=2)
    return st.tuples(st.just(name), places if "<name>" in table.heading else changes)


patches = st.lists(st.one_of(table_patches(*item) for item in tables().items()), max_size=2)
requests = st.one_of(
    st.tuples(st.just("config/set"), st.binary(max_size=20) | values.map(json.dumps)),
    st.tuples(st.just("config/set"), patches.map(lambda p: {"mask": {"interval": 77}} | dict(p))),
    st.tuples(st.lists(keys, max_size=4).map(lambda k: "config/set/" + ".".join(k)), values),
    st.tuples(st.sampled_from([f"command/{name}" for name in COMMANDS]), st.just("") | values),
)


@pytest.mark.parametrize("examples", [300, pytest.param(5000, marks=pytest.mark.acceptance)])
def test_random_requests_are_applied_whole_or_not_at_all(make_box, settings, examples):
    settings["mqtt"] = {"username": "hall", "password": "sesame-424242"}
    box, outcomes = make_box(settings), set()
    closed = ("device", "mqtt", "control", "home_assistant")

    @given(requests)
    @profile(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    def check(request):
        box.ask("config/set/mask.interval", "5")
        before, retained = box.window.config(), box.retained["config"]
        answer = box.ask(*request)
        after = box.window.config()
        outcomes.add(answer["ok"])
        assert b"sesame" not in json.dumps([answer, box.retained], ensure_ascii=False).encode()
        assert all(getattr(after, name) == getattr(before, name) for name in closed)
        assert box.pipeline.reconfigure.call_args.args[0] is after
        if not answer["ok"]:
            assert (after, box.retained["config"]) == (before, retained)

    check()
    assert outcomes == {True, False}
    assert make_box(settings).window.config() == box.window.config()


def test_settings_that_are_sent_back_do_not_pin_the_colour_lens(box):
    def focal_length():
        return box.pipeline.reconfigure.call_args.args[0].focal_length

    box.ask("config/set/segmentation.model", "fusion")
    assert box.ask("config/set", box.retained["config"])["ok"]
    assert (focal_length(), box.window.config().source.focal_length) == (525, None)
    box.ask("config/set/segmentation.model", "depth")
    assert focal_length() == 580
