"""The link against a real Mosquitto."""

import time
from functools import partial
from unittest.mock import Mock

import pytest

from depthcount import Config
from depthcount.mqtt import connection, link
from depthcount.mqtt.inbox import Inbox
from depthcount.mqtt.link import Link
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time
from support.certificates import make_authority, make_certificate
from support.waiting import PATIENCE, wait_until


@pytest.fixture
def outbox():
    outbox = Outbox()
    outbox.retain({"people": "None", "zones/sofa/people": "None"})
    return outbox


@pytest.fixture
def connect(outbox, idle_broker, monkeypatch):
    monkeypatch.setattr(link, "SHORTEST_PAUSE", 0.05)
    monkeypatch.setattr(link, "LONGEST_PAUSE", 0.05)
    links = []

    def connect(**mqtt):
        settings = {"device": {"id": "hall"}, "mqtt": idle_broker.settings | mqtt}
        inbox = Inbox(Mock(), Mock(), Mock())
        links.append(Link(Config.model_validate(settings), outbox, inbox, iso_time(time.time())))
        links[-1].start()
        return links[-1]

    yield connect
    for each in links:
        each.leave()
        assert each.has_left(PATIENCE)


def add_events(outbox, numbers):
    for number in numbers:
        outbox.add_event(number, {"id": number})


def test_leaving_at_once_still_delivers_everything_in_order(broker, subscribe, connect, outbox):
    seen = subscribe(broker.port)
    add_events(outbox, range(250))
    connect().leave()
    seen.wait_for("availability", "offline")
    assert [event["id"] for event in seen.json("event")] == list(range(250))
    assert seen.texts("availability") == ["online", "offline"]
    assert subscribe(broker.port).retained()["availability"] == "offline"


def test_an_earlier_runs_values_are_gone_before_online(broker, subscribe, connect):
    seen = subscribe(broker.port)
    for topic in ("people", "zones/sofa/people", "zones/old/people", "lines/old/in"):
        seen.retain(topic, "3")
    connect()
    seen.wait_for("availability", "online")
    assert seen.messages[-1] == ("availability", b"online")
    assert seen.texts("zones/old/people") == seen.texts("lines/old/in") == ["3", "None", ""]
    assert subscribe(broker.port).retained() == {
        "availability": "online",
        "people": "None",
        "zones/sofa/people": "None",
    }


def test_only_changes_are_published(broker, subscribe, connect, outbox):
    seen = subscribe(broker.port)
    connect()
    seen.wait_for("availability", "online")
    outbox.retain({"zones/sofa/people": "None", "people": "1"})
    seen.wait_for("people", "1")
    add_events(outbox, [1])
    wait_until(lambda: seen.json("event"))
    assert seen.texts("people") == ["None", "1"]
    assert seen.texts("zones/sofa/people") == ["None"]


def test_news_wakes_the_link_at_once(broker, subscribe, connect, outbox, monkeypatch):
    monkeypatch.setattr(connection, "TICK", 2 * PATIENCE)
    monkeypatch.setattr(connection, "KEEPALIVE", 2 * PATIENCE)
    seen = subscribe(broker.port)
    connect()
    seen.wait_for("availability", "online")
    for topic, post in [
        ("motion", lambda: outbox.retain({"motion": "true"})),
        ("event", lambda: add_events(outbox, [1])),
        ("result", lambda: outbox.add_answer({"ok": True})),
        ("mask", lambda: outbox.set_snapshot({"mask": b"png"})),
    ]:
        time.sleep(0.05)
        post()
        wait_until(partial(seen.payloads, topic))


def test_a_restarted_broker_gets_everything_retained_again(broker, subscribe, connect, outbox):
    running = connect()
    subscribe(broker.port).wait_for("availability", "online")
    broker.stop()
    wait_until(lambda: running.fault)
    outbox.retain({"people": "2"})
    broker.start()
    wait_until(lambda: not running.fault)
    assert subscribe(broker.port).retained() == {
        "availability": "online",
        "people": "2",
        "zones/sofa/people": "None",
    }


def test_events_wait_out_an_outage_and_arrive_late(idle_broker, subscribe, connect, outbox):
    idle_broker.start_with_login("panel", "secret")
    seen = subscribe(idle_broker.port, username="panel", password="secret")
    running = connect(username="hall", password="pässword")
    wait_until(lambda: running.fault)
    add_events(outbox, [1, 2])
    outbox.retain({"people": "1"})
    outbox.retain({"people": "0"})
    idle_broker.admit("hall", "pässword")
    wait_until(lambda: not running.fault)
    add_events(outbox, [3])
    wait_until(lambda: len(seen.json("event")) == 3)
    assert [event["id"] for event in seen.json("event")] == [1, 2, 3]
    assert [event["late"] for event in seen.json("event")] == [True, True, False]
    assert seen.texts("people") == ["0"]


def test_nothing_piles_up_before_a_stalled_broker(broker, subscribe, connect, outbox):
    seen = subscribe(broker.port)
    connect()
    seen.wait_for("availability", "online")
    broker.stall()
    for number in range(40):
        outbox.retain({"people": str(number)})
        outbox.set_snapshot({"mask": bytes(1000)})
        add_events(outbox, [number])
        time.sleep(0.02)
    broker.resume()
    seen.wait_for("people", "39")
    wait_until(lambda: len({event["id"] for event in seen.json("event")}) == 40)
    assert len(seen.payloads("people")) <= 4
    assert len(seen.payloads("mask")) <= 3


def test_masks_alone_do_not_pile_up_either(broker, subscribe, connect, outbox):
    seen = subscribe(broker.port)
    connect()
    seen.wait_for("availability", "online")
    broker.stall()
    for _ in range(40):
        outbox.set_snapshot({"mask": bytes(2_000_000)})
        time.sleep(0.04)
    broker.resume()
    outbox.retain({"people": "1"})
    seen.wait_for("people", "1")
    assert 0 < len(seen.payloads("mask")) < 15  # The sockets' own buffers hold a few.


@pytest.mark.parametrize("limit", ["KEEPALIVE", "LONGEST_SILENCE"])
def test_a_stalled_broker_is_given_up_and_its_events_sent_again(
    broker, subscribe, connect, outbox, monkeypatch, limit
):
    for name in ("KEEPALIVE", "LONGEST_SILENCE"):
        monkeypatch.setattr(connection, name, 1 if name == limit else int(2 * PATIENCE))
    seen = subscribe(broker.port)
    running = connect()
    seen.wait_for("availability", "online")
    broker.stall()
    add_events(outbox, [1])
    wait_until(lambda: running.fault)
    broker.resume()
    wait_until(lambda: {"id": 1, "late": True} in seen.json("event"))
    seen.wait_for("availability", "online")


def test_a_callback_that_raises_costs_only_the_connection(broker, subscribe, connect, monkeypatch):
    monkeypatch.setattr(link.TwinWatch, "read_status", lambda *_: 1 / 0)
    seen = subscribe(broker.port)
    seen.retain("status", "{}")
    running = connect()
    assert "ZeroDivisionError" in wait_until(lambda: running.fault)
    seen.retain("status", "")
    seen.wait_for("availability", "online")


@pytest.fixture
def certified_address():
    return "127.0.0.1"


@pytest.fixture
def tls(idle_broker, tmp_path, certified_address):
    """Starts a broker that asks for a client certificate, and gives settings that it accepts."""
    authority = make_authority(tmp_path, "authority")
    server = make_certificate(tmp_path, "server", authority, certified_address)
    box = make_certificate(tmp_path, "box", authority)
    idle_broker.start(
        f"cafile {authority}",
        f"certfile {server}",
        f"keyfile {server.with_suffix('.key')}",
        "require_certificate true",
        "use_identity_as_username true",
    )
    return {
        "tls": True,
        "ca_file": authority,
        "cert_file": box,
        "key_file": box.with_suffix(".key"),
    }


def test_tls_with_a_client_certificate(idle_broker, subscribe, connect, tls):
    connect(**tls)
    subscribe(idle_broker.port, **tls).wait_for("availability", "online")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ca_file": None}, "TLS failed: its certificate is not trusted"),
        ({"cert_file": None, "key_file": None}, "if it asks for a client certificate"),
        ({"tls": False, "ca_file": None, "cert_file": None, "key_file": None}, "mqtt.tls"),
    ],
)
def test_a_tls_fault_is_named_once(idle_broker, connect, tls, caplog, change, cause):
    connect(**tls | change)
    wait_until(lambda: idle_broker.connections > 3)
    (message,) = caplog.messages
    assert cause in message


@pytest.mark.parametrize("certified_address", ["127.0.0.2"])
def test_a_certificate_for_another_host_is_refused(connect, tls):
    running = connect(**tls)
    assert "IP address mismatch" in wait_until(lambda: running.fault)


@pytest.mark.parametrize("key", ["ca_file", "cert_file"])
def test_an_unreadable_certificate_is_named(connect, tmp_path, key):
    running = connect(tls=True, **{key: tmp_path / "absent.pem"})
    assert f"mqtt.{key} ({tmp_path}/absent.pem)" in wait_until(lambda: running.fault)


def test_tls_to_a_plain_port_is_named(broker, connect):
    running = connect(tls=True)
    assert "check that mqtt.port is its TLS port" in wait_until(lambda: running.fault)
