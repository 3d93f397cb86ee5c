import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from depthcount.config import Config
from depthcount.counting.events import CrossingEvent
from depthcount.counting.state import Occupancy, Person
from depthcount.mqtt.embedded import LOOPBACK
from depthcount.web import feed
from depthcount.web.server import MOST_CONNECTIONS
from support.waiting import PATIENCE, wait_until

PLACES = {
    "zones": {"Küche Süd": {"polygon": [[0, 2], [1, 2], [1, 3]], "on_delay": 2}},
    "lines": {
        "door": {"from": [-1, 2], "to": [1, 2], "inside": [0, 3]},
        "edge": {"from": [-1, 0.4], "to": [1, 0.4], "inside": [0, 3]},
    },
}


def post(box, topic, body=b""):
    with ThreadPoolExecutor(1) as visitor:
        reply = visitor.submit(box.fetch, f"/api/{topic}", body)
        wait_until(lambda: box.step() or reply.done())
    return reply.result()


def test_health_and_state_are_those_of_mqtt(open_page):
    box = open_page()
    box.see(occupancy=Occupancy(2, True, {}))
    assert box.fetch("/api/state").json == box.state
    assert box.state["people"] == 2
    assert box.fetch("/healthz").status == 200
    box.clock.steady += 60  # in which the loop makes no turn
    assert box.fetch("/healthz").status == 503
    box.see(sight="blocked")
    reply = box.fetch("/healthz")
    assert (reply.status, reply.json["state"]) == (503, "blocked")


def test_requests_are_answered_and_locked_as_over_mqtt(open_page):
    box = open_page({"control": {"locked": ["pause", "mount.height"]}})
    assert post(box, "config/set/mask.interval", b"7").json["ok"]
    assert box.window.config().mask.interval == 7
    refused = post(box, "command/pause")
    assert (refused.status, refused.json) == (400, box.ask("command/pause"))
    fields = box.fetch("/api/form").json["mount"]["fields"]
    assert [field["key"] for field in fields if field["locked"]] == ["height"]


def test_nothing_shows_while_paused(open_page):
    box = open_page()
    assert box.fetch("/api/frame").json["picture"]
    assert box.fetch("/api/plan").json["furniture"]
    post(box, "command/pause")
    assert box.fetch("/api/frame").json is None
    assert box.fetch("/api/plan").json["furniture"] is None
    assert box.fetch("/healthz").status == 200


def test_frames_are_drawn_only_for_viewers_and_once_for_all(open_page, monkeypatch):
    monkeypatch.setattr(feed, "backdrop", drawing := Mock(wraps=feed.backdrop))
    box = open_page()
    for second in range(5):
        box.see(offset=second, people=[Person(1, second, 2, 1.7)])
    assert drawing.call_count == 0
    frames = [box.fetch("/api/frame").json for _ in range(10)]
    assert {frame["offset"] for frame in frames} == {4}
    assert drawing.call_count == 1
    box.see(offset=5, people=[Person(1, 5, 2, 1.7)])
    (person,) = box.fetch(f"/api/frame?after={frames[0]['id']}").json["people"]
    assert person["trail"] == [[4, 2], [5, 2]]


def test_idle_connections_neither_pile_up_nor_lock_others_out(open_page):
    box = open_page()
    with ExitStack() as stack:
        idle = []
        for _ in range(MOST_CONNECTIONS):
            idle.append(stack.enter_context(socket.create_connection((LOOPBACK, box.port))))
            assert box.fetch("/healthz").status == 200
        assert box.fetch("/healthz").status == 200  # By now the last idle one is counted.
        idle[0].settimeout(PATIENCE)
        assert idle[0].recv(1) == b""


def test_a_port_in_use_is_a_warning_until_it_is_free(open_page):
    with socket.create_server((LOOPBACK, 0)) as squatter:
        box = open_page(wait=False, port=squatter.getsockname()[1])
        (warning,) = wait_until(lambda: box.see() or box.status["warnings"])
        assert "port is in use" in warning
        assert box.status["state"] == "running"
    wait_until(lambda: box.see() or not box.status["warnings"])
    assert box.fetch("/").status == 200


def test_the_overview_names_poor_lines_and_footfall_counts_by_hour(open_page):
    box = open_page(PLACES)
    box.see(events=[CrossingEvent(0, "door", "in", 1, 1.7)])
    box.see()
    overview = box.fetch("/api/overview").json
    assert overview["poor_lines"] == ["edge"]
    assert overview["events"][-1]["line"] == "door"
    assert box.fetch("/api/footfall").json[-1]["entered"] == 1


def test_the_toml_is_a_settings_file_with_the_same_places(open_page):
    box = open_page({**PLACES, "mqtt": {"username": "me", "password": "424242"}})
    post(box, "config/set/people.min_height", b"1.2")
    copied = tomllib.loads(box.fetch("/api/settings.toml").body.decode())
    assert copied.keys() == {"people", "zones", "lines"}
    config, running = Config.model_validate(copied), box.window.config()
    assert (config.zones, config.lines) == (running.zones, running.lines)
    assert config.people.min_height == pytest.approx(1.2)
