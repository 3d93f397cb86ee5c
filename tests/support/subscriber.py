import json
from itertools import count
from threading import Event

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from depthcount.config.schema import Mqtt
from depthcount.mqtt.client import new_client
from depthcount.mqtt.embedded import LOOPBACK
from support.waiting import PATIENCE, wait_until


class Subscriber:
    """Records every message of one box, by its topic under the box's root."""

    def __init__(self, port, box="hall", session=None, **login):
        """With a `session`, the broker keeps its messages while it is away."""
        self.messages = []
        self._root = root = f"depthcount/{box}/"
        self._request_ids = count()
        subscribed = Event()
        if session:
            self._client = Client(CallbackAPIVersion.VERSION2, session, clean_session=False)
        else:
            self._client = new_client(Mqtt(**login), client_id="")
        self._client.reconnect_delay_set(1, 1)
        self._client.on_connect = lambda client, *_: client.subscribe(root + "#", qos=1)
        self._client.on_subscribe = lambda *_: subscribed.set()
        self._client.on_message = lambda _client, _data, message: self.messages.append(
            (message.topic.removeprefix(root), bytes(message.payload))
        )
        self._client.connect(LOOPBACK, port)
        self._client.loop_start()
        assert subscribed.wait(PATIENCE)

    def payloads(self, topic):
        return [payload for name, payload in list(self.messages) if name == topic]

    def texts(self, topic):
        return [payload.decode() for payload in self.payloads(topic)]

    def json(self, topic):
        return [json.loads(payload) for payload in self.payloads(topic)]

    def wait_for(self, topic, text):
        """Until that is the topic's latest value."""
        wait_until(lambda: self.texts(topic)[-1:] == [text], lambda: self.texts(topic))

    def wait_for_status(self, state):
        def latest():
            return [status for status in self.json("status")[-1:] if status["state"] == state]

        return wait_until(latest, lambda: self.texts("status"))[0]

    def retain(self, topic, payload):
        self.send(topic, payload, qos=1, retain=True).wait_for_publish(PATIENCE)

    def send(self, topic, payload="", **options):
        return self._client.publish(self._root + topic, payload, **options)

    def ask(self, topic, **body):
        """Sends a request, and gives its answer."""
        request_id = f"{id(self)}-{next(self._request_ids)}"
        self.send(topic, json.dumps({**body, "request_id": request_id}), qos=1)

        def answers():
            return [each for each in self.json("result") if each["request_id"] == request_id]

        return wait_until(answers)[0]

    def latest(self, topic):
        """As JSON; empty before the first message."""
        return json.loads([b"{}", *self.payloads(topic)][-1])

    def retained(self):
        """What a subscriber that has just connected was given."""
        self.send("end-of-replay", "here", qos=1)
        self.wait_for("end-of-replay", "here")
        return {
            topic: payload.decode(errors="replace")
            for topic, payload in list(self.messages)
            if topic != "end-of-replay"
        }

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
