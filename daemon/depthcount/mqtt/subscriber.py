"""An ordinary subscriber, such as a user's automation would be."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from depthcount.config.schema import Mqtt
from depthcount.errors import RunError
from depthcount.mqtt.client import new_client

PATIENCE = 30.0  # s


@contextmanager
def subscription(
    settings: Mqtt, topics: str, receive: Callable[[str, str], None]
) -> Iterator[None]:
    """Has `receive` called with each topic and payload, from another thread."""
    subscribed = Event()
    client = new_client(settings, client_id="")
    client.on_subscribe = lambda *_: subscribed.set()
    client.on_message = lambda _client, _data, message: receive(
        message.topic, message.payload.decode(errors="replace")
    )
    client.connect(settings.host, settings.port)
    client.subscribe(topics, qos=1)
    client.loop_start()
    try:
        if not subscribed.wait(PATIENCE):
            raise RunError(f"broker {settings.host}:{settings.port} did not take a subscription")
        yield
    finally:
        client.disconnect()
        client.loop_stop()
