"""The entities that a box offers, as components of a discovery message."""

import hashlib
from collections.abc import Iterator
from typing import Any

from depthcount.config import Config
from depthcount.config.keys import tables
from depthcount.config.schema import MOST_PEOPLE
from depthcount.control.documents import is_under
from depthcount.mqtt.payloads import to_json, topic_root

Entity = dict[str, Any]

STATES = ["starting", "calibrating", "running", "paused", "no_sensor", "no_floor", "blocked"]
BUTTONS = {
    "relearn": "Relearn background",
    "recalibrate": "Find floor",
    "snapshot": "Publish mask",
    "reset_counts": "Reset counts",
    "reset_config": "Reset remote settings",
}
_PEOPLE = {"unit_of_measurement": "people"}
_TRUTH = {"payload_on": "true", "payload_off": "false"}
_DIAGNOSTIC = {"entity_category": "diagnostic"}
_SETTING = {"entity_category": "config"}
# Each new value is a row in Home Assistant's database, and these change all day.
_CHATTY = {"enabled_by_default": False}


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def entities(config: Config) -> dict[str, Entity]:
    """By a key that stays the same for as long as the entity's place keeps its name."""
    groups = {"view": _view(), "health": _health(), "control": _controls(config)}
    groups |= {f"zone_{short_hash(name)}": _zone(name) for name in config.zones}
    groups |= {f"line_{short_hash(name)}": _line(name) for name in config.lines}
    groups |= {f"room_{short_hash(name)}": _room(name, config) for name in config.rooms}
    root = topic_root(config)
    return {
        f"{group}_{key}": _rooted(entity, root)
        for group, members in groups.items()
        for key, entity in members
    }


def _rooted(entity: Entity, root: str) -> Entity:
    """Gives the topics their root, and ties the entity to the process and to its own count."""
    availability = [{"topic": root + "availability"}]
    if count := entity.pop("known_by", None):
        template = "{{ 'offline' if value in ('None', '') else 'online' }}"
        availability.append({"topic": root + count, "value_template": template})
    topics = {key: root + topic for key, topic in entity.items() if key.endswith("_topic")}
    return entity | topics | {"availability": availability, "availability_mode": "all"}


def _entity(platform: str, name: str, topic: str, **more: object) -> Entity:
    return {"platform": platform, "name": name, "state_topic": topic, **more}


def _count(name: str, topic: str) -> Entity:
    return _entity("sensor", name, topic, known_by=topic, state_class="measurement", **_PEOPLE)


def _flag(name: str, topic: str, **more: object) -> Entity:
    return _entity("binary_sensor", name, topic, known_by=topic, **_TRUTH, **more)


def _view() -> Iterator[tuple[str, Entity]]:
    yield "people", _count("People", "people")
    yield "occupied", _flag("Occupancy", "occupied", device_class="occupancy")
    yield "motion", _flag("Motion", "motion", device_class="motion", **_CHATTY)
    mask = {"platform": "image", "name": "Mask", "image_topic": "mask", "content_type": "image/png"}
    yield "mask", mask | _CHATTY


def _zone(name: str) -> Iterator[tuple[str, Entity]]:
    yield "people", _count(f"{name} people", f"zones/{name}/people")
    yield "occupied", _flag(f"{name} occupancy", f"zones/{name}/occupied", device_class="occupancy")


def _line(name: str) -> Iterator[tuple[str, Entity]]:
    for way in ("in", "out"):
        total = _entity("sensor", f"{name} {way}", f"lines/{name}/{way}", **_PEOPLE)
        yield way, total | {"state_class": "total_increasing"}
    template = (
        "{% if value_json.type == 'crossing' and not value_json.late"
        f" and value_json.line == {to_json(name)} %}}"
        "{{ {'event_type': value_json.direction, 'height': value_json.height} | to_json }}"
        "{% endif %}"
    )
    event = _entity("event", f"{name} crossing", "event", event_types=["in", "out"])
    yield "crossing", event | {"value_template": template}


def _room(name: str, config: Config) -> Iterator[tuple[str, Entity]]:
    topic = f"rooms/{name}/people"
    yield "people", _count(f"{name} count", topic)
    if config.rooms[name].capacity:
        yield "full", _flag(f"{name} full", f"rooms/{name}/full")
    if "set_room" not in config.control.locked:
        template = f"{{{{ {{'room': {to_json(name)}, 'people': value | int}} | to_json }}}}"
        number = _entity("number", f"{name} correction", topic, min=0, max=MOST_PEOPLE, mode="box")
        command = {"command_topic": "command/set_room", "command_template": template}
        yield "set", number | command | _SETTING


def _health() -> Iterator[tuple[str, Entity]]:
    def from_status(platform: str, name: str, value: str, **more: object) -> Entity:
        template = f"{{{{ {value} }}}}"
        return _entity(platform, name, "status", value_template=template, **_DIAGNOSTIC, **more)

    state = from_status("sensor", "Status", "value_json.state", device_class="enum")
    yield "state", state | {"options": STATES}
    problem = from_status("binary_sensor", "Problem", "'ON' if value_json.warnings else 'OFF'")
    details = {
        "device_class": "problem",
        "json_attributes_topic": "status",
        "json_attributes_template": "{{ {'warnings': value_json.warnings} | to_json }}",
    }
    yield "problem", problem | details
    rate = from_status("sensor", "Frame rate", "value_json.fps | round", unit_of_measurement="fps")
    yield "fps", rate | _CHATTY


def _controls(config: Config) -> Iterator[tuple[str, Entity]]:
    locked = config.control.locked
    if not {"pause", "resume"} <= set(locked):
        template = "{{ 'true' if value_json.state == 'paused' else 'false' }}"
        switch = _entity("switch", "Pause", "status", value_template=template, **_TRUTH)
        yield "pause", switch | {"command_topic": "command/set_paused"}
    for command, name in BUTTONS.items():
        if command not in locked:
            button = {"platform": "button", "name": name, "command_topic": f"command/{command}"}
            yield command, button | {"payload_press": "{}"} | _SETTING
    for section, key, entity in _settings():
        if not is_under((section, key), locked):
            yield f"{section}_{key}", entity


def _settings() -> Iterator[tuple[str, str, Entity]]:
    yield _setting("people", "min_height", "Minimum height", unit_of_measurement="m", step=0.01)
    yield _setting("mask", "interval", "Mask interval", unit_of_measurement="s", step=0.1)
    yield _setting("segmentation", "model", "Model")


def _setting(section: str, key: str, name: str, **more: object) -> tuple[str, str, Entity]:
    schema = tables()[section].keys[key]
    if "minimum" in schema:
        limits = {"min": schema["minimum"], "max": schema["maximum"], "mode": "box"}
        entity = _entity("number", name, "config", **limits)
    else:
        entity = _entity("select", name, "config", options=schema["enum"])
    entity["value_template"] = f"{{{{ value_json.{section}.{key} }}}}"
    entity["command_topic"] = f"config/set/{section}.{key}"
    return section, key, entity | _SETTING | more
