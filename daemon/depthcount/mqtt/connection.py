"""One connection to the broker, from login to loss.

Each has a paho client of its own, driven by the calling thread. So paho replays no old value
after an outage, and has no thread that could die unseen or block a stop. A batch is sent only
when the last one has been acknowledged, so nothing piles up before a stalled broker.
"""

import socket
import ssl
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from select import select
from time import monotonic
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import MQTTErrorCode

from depthcount.config import Config
from depthcount.control.requests import Answer
from depthcount.mqtt import faults
from depthcount.mqtt.client import log_in, new_client
from depthcount.mqtt.home_assistant.discovery import Discovery
from depthcount.mqtt.inbox import Inbox, peer_topics
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import NAMED_BRANCHES, topic_root

KEEPALIVE = 15  # s; a broker sends the will after one and a half times this
TICK = 1.0  # s between looks at the keep-alive
LONGEST_SILENCE = 30.0  # s without any acknowledgement


class Connection:
    def __init__(
        self, config: Config, outbox: Outbox, inbox: Inbox, on_status: Callable[[bytes], None]
    ) -> None:
        self._settings = config.mqtt
        self._root = topic_root(config)
        self._outbox = outbox
        self._inbox = inbox
        self._on_status = on_status
        self._discovery = Discovery(config) if config.home_assistant.discovery else None
        self._followed: Config | None = None
        self._peer_topics: set[str] = set()
        self._unacknowledged: set[int] = set()
        self._published: Mapping[str, str] = {}
        self._leftovers: set[str] = set()
        # The same at every start, so that the broker drops a dead connection, and sends its
        # will, before this one says `online` and not after.
        self._client = new_client(config.mqtt, f"{config.mqtt.prefix}-{config.device.id}")
        self._client.will_set(self._root + "availability", "offline", qos=1, retain=True)
        self._client.on_socket_open = _send_without_delay
        self._client.on_publish = self._note_acknowledgement
        self._client.on_message = self._note_message

    def log_in(self) -> None:
        log_in(self._client, self._settings, KEEPALIVE)

    def go_online(self) -> None:
        """Replaces or clears every retained value first, so that no old one passes as current."""
        watched = [
            "status",
            "config/set/#",
            "command/+",
            *(f"{branch}/#" for branch in NAMED_BRANCHES),
        ]
        self._client.subscribe([(self._root + topic, 0) for topic in watched])
        if self._discovery:
            self._client.subscribe([(self._discovery.topic, 0), (self._discovery.birth_topic, 0)])
        self._send_retained()
        self._settle()  # By now the broker has also replayed what it had retained.
        if self._discovery:
            self._client.unsubscribe(self._discovery.topic)
        self._follow_settings()
        self._send_retained()
        self._send("availability", "online", retain=True)
        self._settle()

    def exchange(self) -> bool:
        """Sends one batch from the outbox, and returns when the broker has it. False if none."""
        # Taken first, so that the values that they speak of go out before them.
        events, answers = self._outbox.next_events(), self._outbox.take_answers()
        self._follow_settings()
        self._send_retained()
        for payload in answers:
            self._send("result", payload)
        for payload in events:
            self._send("event", payload)
        if not self._client.want_write():  # paho would queue QoS 0 without bound.
            for topic, content in self._outbox.take_snapshot().items():
                self._client.publish(self._root + topic, content)
        has_sent = bool(self._unacknowledged)
        self._settle()
        self._outbox.confirm_events()
        return has_sent

    def await_news(self) -> None:
        """From the broker or the outbox. paho's own wait can be woken only by a `publish`."""
        bell, line = self._outbox.bell, self._client.socket()
        if line and not (isinstance(line, ssl.SSLSocket) and line.pending()):
            select([line.fileno(), bell.fileno()], [line] * self._client.want_write(), [], TICK)
        bell.silence()
        self._poll(0)

    def go_offline(self) -> None:
        """A clean disconnect sends no will, so this says `offline` itself."""
        self.exchange()
        while self._outbox.waiting_events:
            self.exchange()
        self._send("availability", "offline", retain=True)
        self._settle()
        self._client.disconnect()

    def close(self) -> None:
        if open_socket := self._client.socket():
            open_socket.close()
        del self._client  # Its callbacks point back here, and a cycle would keep its sockets open.

    def _follow_settings(self) -> None:
        config = self._outbox.config
        if config is None or config is self._followed:
            return
        self._followed = config
        self._follow_peers(peer_topics(config))
        if self._discovery:
            for payload in self._discovery.messages(config):
                self._publish(self._discovery.topic, payload, retain=True)

    def _follow_peers(self, wanted: set[str]) -> None:
        if gone := self._peer_topics - wanted:
            self._client.unsubscribe(sorted(gone))
        if wanted:  # Subscribing again replays the retained values, which a new room needs.
            self._client.subscribe([(topic, 1) for topic in sorted(wanted)])
        self._peer_topics = wanted

    def _send_retained(self) -> None:
        retained = self._outbox.retained
        if retained is not self._published:
            for topic, payload in retained.items():
                if self._published.get(topic) != payload:
                    self._send(topic, payload, retain=True)
            self._leftovers |= self._published.keys() - retained.keys()
            self._leftovers -= retained.keys()
            self._published = retained
        while self._leftovers:
            topic = self._leftovers.pop()
            self._send(topic, "None", retain=True)  # Many subscribers ignore an empty payload.
            self._send(topic, "", retain=True)

    def _send(self, topic: str, payload: str, retain: bool = False) -> None:
        self._publish(self._root + topic, payload, retain)

    def _publish(self, whole_topic: str, payload: str, retain: bool) -> None:
        message = self._client.publish(whole_topic, payload, qos=1, retain=retain)
        self._unacknowledged.add(message.mid)

    def _settle(self) -> None:
        """A broker may answer pings and yet ignore a message, which would freeze every value."""
        while waiting := len(self._unacknowledged):
            deadline = monotonic() + LONGEST_SILENCE
            while len(self._unacknowledged) == waiting:
                if monotonic() > deadline:
                    raise faults.BrokerError("it does not acknowledge messages; see its log")
                self._poll(TICK)

    def _poll(self, timeout: float) -> None:
        if self._client.loop(timeout) != MQTTErrorCode.MQTT_ERR_SUCCESS:
            raise faults.BrokerError("connection lost: it was closed or stopped answering")

    def _note_acknowledgement(self, _client: Client, _data: Any, mid: int, *_: Any) -> None:
        self._unacknowledged.discard(mid)

    def _note_message(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        topic, payload = message.topic, bytes(message.payload)
        if topic in self._peer_topics:
            *_, box, name = topic.split("/")
            self._inbox.hear_peer(box, name, payload)
        elif topic.startswith(self._root):
            self._note_own(topic.removeprefix(self._root), payload, message.retain)
        elif self._discovery and topic == self._discovery.topic and message.retain:
            self._discovery.note_retained(payload)
        elif self._discovery and (topic, payload) == (self._discovery.birth_topic, b"online"):
            self._discovery.note_birth()
            self._followed, self._published = None, dict.fromkeys(self._published, "")

    def _note_own(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic == "status":
            self._on_status(payload)
        elif topic.startswith(("config/set", "command/")):
            if not retained:  # It would be obeyed again at every connection.
                self._inbox.submit(topic, payload).add_done_callback(self._reply)
        elif retained and payload and self._is_leftover(topic):
            self._leftovers.add(topic)

    def _reply(self, answered: Future[Answer]) -> None:
        self._outbox.add_answer(answered.result())

    def _is_leftover(self, topic: str) -> bool:
        # Some brokers replay retained topics that nobody asked for.
        return topic.partition("/")[0] in NAMED_BRANCHES and topic not in self._outbox.retained


def _send_without_delay(_client: Client, _data: Any, opened: Any) -> None:
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
