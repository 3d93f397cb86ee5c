"""The access list and the script that are shipped."""

import os
import signal
import subprocess

from depthcount.config.schema import Mqtt
from depthcount.mqtt.embedded import LOOPBACK
from depthcount.mqtt.subscriber import subscription
from support.recordings import line_across_passer
from support.system import CHECKOUT, program
from support.waiting import wait_until


def login(name):
    return {"username": name, "password": "secret"}


def test_the_access_list_admits_what_is_needed_and_no_more(idle_broker, subscribe, launch, passer):
    users = dict.fromkeys(["hall", "back", "homeassistant", "dashboard"], "secret")
    idle_broker.start_with_logins(users, f"acl_file {CHECKOUT}/deploy/mosquitto.acl")
    assistant, dashboard, back = (
        subscribe(idle_broker.port, **login(name))
        for name in ("homeassistant", "dashboard", "back")
    )
    launch(login("back"), **passer, **{"lines.door": line_across_passer(0)}, device={"id": "back"})
    launch(login("hall"), **{"rooms.shop": {"doors": ["back/door"]}})
    wait_until(lambda: set(assistant.texts("rooms/shop/people")) - {"None", "0"})

    for sender, topic in [(dashboard, "command/pause"), (back, "command/pause"), (back, "people")]:
        sender.send(topic, "99", qos=1).wait_for_publish()
    assert assistant.ask("command/snapshot")["ok"]
    assert (len(assistant.json("result")), "99" in assistant.texts("people")) == (1, False)
    assert {topic for topic, _ in dashboard.messages} <= {
        "availability",
        "state",
        "occupied",
        "event",
    }
    assert back.messages == []

    announced, settings = set(), Mqtt(**idle_broker.settings, **login("homeassistant"))
    with subscription(settings, "homeassistant/device/#", lambda topic, _: announced.add(topic)):
        wait_until(lambda: len(announced) == 2)


def test_the_script_never_takes_a_dead_boxs_word(broker, subscribe, tmp_path, monkeypatch):
    monkeypatch.setenv("SILENCE", "4")
    program("mosquitto_sub", "mosquitto-clients")
    box, printed = subscribe(broker.port), tmp_path / "printed"
    box.retain("occupied", "false")
    box.retain("availability", "offline")
    command = [CHECKOUT / "deploy/examples/occupancy.sh", "hall", "-h", LOOPBACK, "-p"]
    with printed.open("w") as output:
        script = subprocess.Popen([*command, str(broker.port)], stdout=output, process_group=0)
    try:
        wait_until(lambda: printed.read_text())
        for message in ["occupied true", "availability online", "occupied None", "occupied false"]:
            box.retain(*message.split())
        wait_until(lambda: len(printed.read_text().split()) >= 4)
        broker.stop()
        wait_until(lambda: len(printed.read_text().split()) >= 5)
        assert printed.read_text().split() == ["unknown", "occupied", "unknown", "empty", "unknown"]
    finally:
        os.killpg(script.pid, signal.SIGTERM)
        script.wait()
