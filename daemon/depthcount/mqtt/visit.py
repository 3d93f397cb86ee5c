"""A short, read-only visit to the broker, which does not disturb a running daemon."""

from time import monotonic
from typing import Any, Self

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import MQTTErrorCode

from depthcount.config import Config
from depthcount.mqtt.client import log_in, new_client
from depthcount.mqtt.faults import BrokerError, garbled
from depthcount.mqtt.payloads import topic_root

KEEPALIVE = 5  # s; also how long a silent peer is waited for


class Visit:
    """Raises BrokerError. `heard` has the latest payload of each of the box's `topics`."""

    def __init__(self, config: Config, topics: tuple[str, ...]) -> None:
        self.heard: dict[str, bytes] = {}
        self._settings, self._root, self._topics = config.mqtt, topic_root(config), topics
        # Not the daemon's id, which would evict it and set off its will.
        self._client = new_client(config.mqtt, f"{config.mqtt.prefix}-{config.device.id}-doctor")
        self._client.on_message = self._note

    def __enter__(self) -> Self:
        try:
            log_in(self._client, self._settings, KEEPALIVE)
        except BrokerError:
            raise
        except Exception as error:
            raise garbled(error) from None
        self._client.subscribe([(self._root + topic, 0) for topic in self._topics])
        return self

    def __exit__(self, *_error: object) -> None:
        self._client.disconnect()

    def listen(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            if self._client.loop(0.1) != MQTTErrorCode.MQTT_ERR_SUCCESS:
                raise BrokerError("it closed the connection after the login; see its log")

    def _note(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        self.heard[message.topic.removeprefix(self._root)] = bytes(message.payload)
