"""What goes on each topic, as users see it."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from depthcount.config import Config
from depthcount.control.counts import Figures
from depthcount.counting.state import Occupancy

# Topics under these are named by the settings, so an earlier run may have left others.
NAMED_BRANCHES = ("zones", "lines", "rooms")


def topic_root(config: Config) -> str:
    return f"{config.mqtt.prefix}/{config.device.id}/"


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def iso_time(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def state_values(config: Config, occupancy: Occupancy, figures: Figures) -> dict[str, Any]:
    """The settings decide which places appear, since the counts may lag a change by a moment."""
    return {
        **_count(occupancy.people),
        "motion": occupancy.motion,
        "zones": {name: _count(occupancy.zones.get(name)) for name in config.zones},
        "lines": {name: figures.totals.get(name, {"in": 0, "out": 0}) for name in config.lines},
        "rooms": {
            name: _room(figures.rooms.get(name), room.capacity)
            for name, room in config.rooms.items()
        },
    }


def state_topics(values: Mapping[str, Any], epoch: str, time: float) -> dict[str, str]:
    """The `state` topic, and a plain topic for each of its values."""
    return {**_plain(values), "state": to_json({"time": iso_time(time), "epoch": epoch, **values})}


def _room(people: int | None, capacity: int | None) -> dict[str, int | None]:
    full = None if people is None else capacity is not None and people >= capacity
    return {"people": people, "full": full}


def _count(people: int | None) -> dict[str, int | None]:
    return {"people": people, "occupied": None if people is None else people > 0}


def _plain(values: Mapping[str, Any], branch: str = "") -> dict[str, str]:
    topics = {}
    for name, value in values.items():
        if isinstance(value, Mapping):
            topics.update(_plain(value, f"{branch}{name}/"))
        else:  # Home Assistant reads `None` as unknown, and raises on `null`.
            topics[branch + name] = "None" if value is None else to_json(value)
    return topics
