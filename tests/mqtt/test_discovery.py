import json
import re

from depthcount import Config
from depthcount.mqtt.home_assistant.discovery import Discovery

TRIANGLE = {"polygon": [[0, 0], [1, 0], [1, 1]]}


def components(**settings):
    config = Config.model_validate(settings)
    (message,) = Discovery(config).messages(config)
    return json.loads(message)["components"]


def test_similar_names_get_entities_of_their_own():
    names = ["a b", "a_b", "A b", "台所", "居間"]
    added = components(zones=dict.fromkeys(names, TRIANGLE)).keys() - components().keys()
    assert len(added) == 2 * len(names)


def test_any_device_id_gives_a_legal_topic_of_its_own():
    boxes = [{"device": {"id": name}} for name in ("a.b", "a_b", "a{b")]
    boxes.append({"device": {"id": "a_b"}, "mqtt": {"prefix": "other"}})
    topics = {Discovery(Config.model_validate(box)).topic for box in boxes}
    assert len(topics) == len(boxes)
    assert all(re.fullmatch(r"homeassistant/device/[\w-]+/config", topic) for topic in topics)


def test_what_is_locked_has_no_control():
    locked = components(control={"locked": ["reset_counts", "people"]})
    assert components().keys() - locked.keys() == {
        "control_reset_counts",
        "control_people_min_height",
    }


def test_nothing_is_announced_twice_unless_home_assistant_restarts():
    discovery = Discovery(config := Config())
    discovery.note_retained(b'{"components": 5}')
    first = discovery.messages(config)
    assert discovery.messages(config) == []
    discovery.note_birth()
    assert discovery.messages(config) == first
