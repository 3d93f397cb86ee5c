"""The one retained message that announces a box, and how its entities are taken back."""

import json
import re
from importlib.metadata import version

from depthcount.config import Config
from depthcount.config.schema import Mqtt
from depthcount.mqtt.home_assistant.entities import Entity, entities, short_hash
from depthcount.mqtt.payloads import to_json, topic_root

VERSION = version("depthcount")


class Discovery:
    """Lives as long as one connection."""

    def __init__(self, config: Config) -> None:
        self._node = _node_of(config)
        self._device_id = config.device.id
        self.topic = f"{config.home_assistant.prefix}/device/{self._node}/config"
        self.birth_topic = f"{config.home_assistant.prefix}/status"
        self._platforms: dict[str, str] = {}  # of what the broker holds
        self._announced: dict[str, Entity] | None = None

    def note_retained(self, payload: bytes) -> None:
        """An earlier run may have announced places that are gone."""
        try:
            components = json.loads(payload)["components"]
            self._platforms = {key: str(entity["platform"]) for key, entity in components.items()}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return

    def note_birth(self) -> None:
        self._announced = None

    def messages(self, config: Config) -> list[str]:
        """What to publish, in order, to bring Home Assistant up to date."""
        wanted = {
            key: entity | {"unique_id": f"depthcount_{self._node}_{key}"}
            for key, entity in entities(config).items()
        }
        if wanted == self._announced:
            return []
        gone = {
            key: {"platform": kind} for key, kind in self._platforms.items() if key not in wanted
        }
        self._announced = wanted
        self._platforms = {key: entity["platform"] for key, entity in wanted.items()}
        return [self._message(each) for each in ([wanted | gone] if gone else []) + [wanted]]

    def _message(self, components: dict[str, Entity]) -> str:
        device = {
            "identifiers": [f"depthcount_{self._node}"],
            "name": self._device_id,
            "model": "depthcount",
            "sw_version": VERSION,
        }
        origin = {"name": "depthcount", "sw_version": VERSION}
        return to_json({"device": device, "origin": origin, "components": components})


def _node_of(config: Config) -> str:
    """The device id if Home Assistant allows it in a topic, and nothing else can share it."""
    plain = re.sub(r"[^a-zA-Z0-9_-]", "_", config.device.id)
    if plain == config.device.id and config.mqtt.prefix == Mqtt().prefix:
        return plain
    return f"{plain}-{short_hash(topic_root(config))}"
