import json
from threading import Event

from depthcount.config.schema import Mqtt
from depthcount.mqtt.client import new_client
from depthcount.mqtt.embedded import LOOPBACK
from support.waiting import PATIENCE, wait_until

ROOT = "depthcount/hall/"


class Subscriber:
    """Records every message of the box `hall`, by its topic under the box's root."""

    def __init__(self, port, **login):
        self.messages = []
        subscribed = Event()
        self._client = new_client(Mqtt(**login), client_id="")
        self._client.on_subscribe = lambda *_: subscribed.set()
        self._client.on_message = lambda _client, _data, message: self.messages.append(
            (message.topic.removeprefix(ROOT), bytes(message.payload))
        )
        self._client.connect(LOOPBACK, port)
        self._client.subscribe(ROOT + "#", qos=1)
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
        self._client.publish(ROOT + topic, payload, qos=1, retain=True).wait_for_publish(PATIENCE)

    def retained(self):
        """What a subscriber that has just connected was given."""
        self._client.publish(ROOT + "end-of-replay", "here", qos=1)
        self.wait_for("end-of-replay", "here")
        return {
            topic: payload.decode(errors="replace")
            for topic, payload in list(self.messages)
            if topic != "end-of-replay"
        }

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
