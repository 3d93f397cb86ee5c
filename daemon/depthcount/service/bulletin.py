"""Joins the settings, the live counts and the committed ones into the retained topics.

The live counts go straight out, so that a slow disk never delays a light.
"""

from threading import Lock
from time import time
from typing import Any

from depthcount.config import Config
from depthcount.control.counts import Figures
from depthcount.counting.state import Occupancy
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import state_topics, state_values, to_json


class Bulletin:
    """Any thread may post. Nothing is said until there are committed figures."""

    def __init__(self, config: Config, outbox: Outbox) -> None:
        self._config = config
        self._outbox = outbox
        self._occupancy = Occupancy(None, None, {})
        self._figures: Figures | None = None
        self._told: tuple[str, dict[str, Any]] | None = None
        self._topics: dict[str, str] = {}
        self._lock = Lock()

    def post_settings(self, config: Config, origins: dict[str, str]) -> None:
        with self._lock:
            self._config = config
            self._publish()
            self._outbox.retain(
                {"config": to_json(config.without_secrets()), "config/origins": to_json(origins)}
            )
            self._outbox.announce(config)

    def post_occupancy(self, occupancy: Occupancy) -> None:
        with self._lock:
            self._occupancy = occupancy
            self._publish()

    def post_figures(self, figures: Figures) -> None:
        with self._lock:
            if figures != self._figures:
                self._figures = figures
                self._publish()

    def _publish(self) -> None:
        if not self._figures:
            return
        epoch = self._figures.epoch
        values = state_values(self._config, self._occupancy, self._figures)
        if (epoch, values) != self._told:
            before, self._topics = self._topics, state_topics(values, epoch, time())
            self._outbox.retain(self._topics, instead_of=before)
            self._told = (epoch, values)
