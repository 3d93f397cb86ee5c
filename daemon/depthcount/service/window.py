"""What another thread, such as a web page's, may see of the daemon and ask of it."""

import json
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from time import time
from typing import Any

from depthcount.config import Config
from depthcount.control.requests import Answer
from depthcount.mqtt.link import Link
from depthcount.mqtt.outbox import Outbox
from depthcount.pipeline import Result
from depthcount.service.desk import Desk
from depthcount.service.health import Health
from depthcount.service.reporter import Reporter
from depthcount.storage.hours import Footfall, every_hour, span_of
from depthcount.storage.store import Store
from depthseg import Depth


@dataclass(frozen=True)
class Window:
    """Safe from any thread, and costs the frame loop nothing. Only `footfall_today` may wait."""

    _desk: Desk
    _outbox: Outbox
    _reporter: Reporter
    _store: Store
    _link: Link
    _health: Health

    def submit(self, topic: str, payload: bytes) -> Future[Answer]:
        """As over MQTT: `config/set`, `config/set/<dotted.key>` or `command/<name>`."""
        return self._desk.submit(topic, payload)

    def config(self) -> Config:
        """The settings in force. Show only their `without_secrets()`."""
        return self._reporter.config

    def origins(self) -> dict[str, str]:
        """For each dotted key, `default`, `file` or `remote`."""
        return self._retained("config/origins")

    def state(self) -> dict[str, Any]:
        return self._retained("state")

    def status(self) -> dict[str, Any]:
        return self._retained("status")

    def is_stuck(self) -> bool:
        return self._health.is_stuck

    def broker_fault(self) -> str | None:
        """Not in the status, which has no way out while there is one."""
        return self._link.fault

    def recent_events(self) -> tuple[Mapping[str, Any], ...]:
        """Oldest first."""
        return self._reporter.recent_events

    def latest(self) -> tuple[Depth, Result] | None:
        """The last frame's depth and result; None while paused or without a sensor."""
        return self._reporter.latest

    def footfall_today(self) -> list[Footfall]:
        """Each local hour up to now. Reads the disk."""
        now = time()
        today = date.fromtimestamp(now)
        span = span_of(today, today, now)
        return every_hour(self._store.read(lambda stored: stored.footfall(*span)), *span)

    def _retained(self, topic: str) -> dict[str, Any]:
        """Empty until it is first published."""
        return dict(json.loads(self._outbox.retained.get(topic, "{}")))
