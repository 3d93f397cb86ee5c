"""Where the link leaves what it receives."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from depthcount.config import Config
from depthcount.control.requests import Answer


class Inbox(NamedTuple):
    """Called from the link's thread. None of them waits."""

    submit: Callable[[str, bytes], Future[Answer]]  # a request's topic and payload
    hear_peer: Callable[[str, str, bytes], None]  # another box's id, topic and payload
    lose_peers: Callable[[], None]


def peer_topics(config: Config) -> set[str]:
    """What this box's rooms need from other boxes."""
    boxes = {door.box for room in config.rooms for door in config.doors_of(room)}
    return {
        f"{config.mqtt.prefix}/{box}/{topic}"
        for box in boxes - {config.device.id}
        for topic in ("availability", "state")
    }
