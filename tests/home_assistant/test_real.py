"""The daemon, Mosquitto and the real Home Assistant. One story, since it is slow to start."""

import json

import pytest

from support.daemon import Daemon
from support.home_assistant import HomeAssistant
from support.recordings import EVERYWHERE, line_across_passer, write_passer_recording
from support.waiting import wait_until

OCCUPANCY, STATUS = "binary_sensor.hall_occupancy", "sensor.hall_status"
CROSSING, TOTAL = "event.hall_tur_1_crossing", "sensor.hall_tur_1_in"
PLACES = {
    'lines."Tür 1"': line_across_passer(0),
    "zones.all": EVERYWHERE,
    'rooms."Café"': {"doors": ["Tür 1"], "capacity": 50},
}


class Home:
    def __init__(self, folder, broker, subscribe):
        self.assistant = HomeAssistant(folder / "assistant", broker.port)
        self.seen = subscribe(broker.port)
        self.folder, self.daemons = folder, []
        device = {"state_dir": folder / "state"}
        passer = write_passer_recording(folder / "passer")
        self.settings = {**passer, **PLACES, "device": device, "mqtt": broker.settings}

    def launch(self, **sections):
        folder = self.folder / f"run{len(self.daemons)}"
        self.daemons.append(Daemon(folder, self.settings | sections, {}))
        return self.daemons[-1]


@pytest.fixture
def home(tmp_path, broker, subscribe):
    home = Home(tmp_path, broker, subscribe)
    yield home
    for running in (*home.daemons, home.assistant):
        running.stop()


def test_home_assistant(home, stand_in):
    home.launch()
    home.assistant.start()
    follows_a_visit(home.assistant)
    never_fires_on_a_late_event(home)
    changes_settings_and_pauses(home)
    gains_and_loses_a_zone(home)
    survives_its_own_restart(home.assistant)
    notices_a_lost_process_and_a_lost_sensor(home, stand_in)
    assert home.assistant.warnings == []


def fired(assistant):
    states = (each["attributes"] for each in assistant.history(CROSSING))
    return [attributes for attributes in states if attributes.get("event_type")]


def follows_a_visit(assistant):
    assistant.wait_for(STATUS, "running")
    for entity, visit in [
        (OCCUPANCY, ["off", "on", "off"]),
        ("sensor.hall_all_people", ["0", "1", "0"]),
    ]:
        for state in visit:
            assistant.wait_for(entity, state)
    wait_until(lambda: any(each["event_type"] == "in" for each in fired(assistant)))
    wait_until(lambda: assistant.states["sensor.hall_cafe_count"] == assistant.states[TOTAL] != "0")
    wait_until(lambda: {"light": "turn_on"} in assistant.news)  # by the example's automation
    assert "image.hall_mask" not in assistant.states


def never_fires_on_a_late_event(home):
    for height, line, late in [(7, "Tür 1", True), (8, "other", False), (9, "Tür 1", False)]:
        event = {"type": "crossing", "line": line, "direction": "out", "height": height}
        home.seen.send("event", json.dumps({**event, "late": late}), qos=1)

    def heights():
        return [each["height"] for each in fired(home.assistant) if each["event_type"] == "out"]

    assert wait_until(heights) == [9]


def changes_settings_and_pauses(home):
    assistant = home.assistant
    assistant.call("set_value", "number.hall_minimum_height", value=1.25)
    assistant.wait_for("number.hall_minimum_height", "1.25")
    assistant.call("set_value", "number.hall_cafe_correction", value=50)
    assistant.wait_for("binary_sensor.hall_cafe_full", "on")
    assistant.call("select_option", "select.hall_model", option="depth")
    assistant.call("press", "button.hall_find_floor")
    assistant.call("turn_on", "switch.hall_pause")
    for entity, state in [("switch.hall_pause", "on"), (OCCUPANCY, "unavailable")]:
        assistant.wait_for(entity, state)
    assistant.call("turn_off", "switch.hall_pause")
    assistant.wait_for(OCCUPANCY, "on")
    wait_until(lambda: len(home.seen.json("result")) == 6)
    assert all(answer["ok"] for answer in home.seen.json("result"))
    assert home.seen.latest("config")["people"]["min_height"] == 1.25


def gains_and_loses_a_zone(home):
    home.seen.ask("config/set", zones={"new": EVERYWHERE}, mask={"interval": 0.5})
    home.assistant.wait_for("binary_sensor.hall_new_occupancy", "on")
    home.seen.ask("config/set", zones={"new": None})
    home.assistant.wait_for("binary_sensor.hall_new_occupancy", None)


def survives_its_own_restart(assistant):
    assistant.stop()
    assistant.start()
    for entity in (OCCUPANCY, "binary_sensor.hall_motion"):
        assistant.wait_for(entity, "on")
    wait_until(lambda: assistant.states.get("image.hall_mask", "").startswith("20"))
    wait_until(lambda: assistant.states.get("sensor.hall_frame_rate", "").isdigit())


def notices_a_lost_process_and_a_lost_sensor(home, stand_in):
    assistant = home.assistant
    home.daemons[-1].kill()

    def alive():
        states = assistant.states.items()
        return [e for e, state in states if state != "unavailable" and "automation." not in e]

    wait_until(lambda: not alive(), alive)

    home.settings.pop("zones.all")
    home.launch(source={"kind": "kinect"}, mount={"height": 2.5, "pitch": 90})
    assistant.wait_for(OCCUPANCY, "off")
    assistant.wait_for("sensor.hall_all_people", None)  # It went while the box was down.
    totals = [int(each["state"]) for each in assistant.history(TOTAL) if each["state"].isdigit()]
    assert totals == sorted(totals)

    stand_in.behave("fail process_events")
    assistant.wait_for(STATUS, "no_sensor")
    for entity in (OCCUPANCY, "sensor.hall_cafe_count"):
        assistant.wait_for(entity, "unavailable")
    assistant.wait_for("binary_sensor.hall_problem", "on")
    stand_in.behave("well")
    assistant.wait_for(OCCUPANCY, "off")
