"""What waits for the broker. The frame loop fills it without waiting; the link empties it."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock
from time import monotonic
from typing import Any

from depthcount.mqtt.payloads import to_json

MOST_EVENTS = 10_000
EVENTS_PER_BATCH = 100
STALE_AFTER = 5.0  # s


@dataclass(frozen=True, slots=True)
class _Waiting:
    since: float
    fields: Mapping[str, Any]


class Outbox:
    """Bounded: the newest value of each retained topic, the newest events and the newest mask."""

    def __init__(self) -> None:
        # Replaced, never changed, so the link reads it without a lock and compares by identity.
        self.retained: Mapping[str, str] = {}
        self.dropped_events = 0
        self._lock = Lock()
        self._events: deque[_Waiting] = deque(maxlen=MOST_EVENTS)
        self._unconfirmed: list[_Waiting] = []
        self._snapshot: _Waiting | None = None
        self._outage_end = float("-inf")

    @property
    def waiting_events(self) -> int:
        with self._lock:
            return len(self._events) + len(self._unconfirmed)

    def retain(self, topics: Mapping[str, str]) -> None:
        self.retained = {**self.retained, **topics}

    def add_event(self, event: Mapping[str, Any]) -> None:
        with self._lock:
            self.dropped_events += len(self._events) == MOST_EVENTS
            self._events.append(_Waiting(monotonic(), event))

    def set_snapshot(self, topics: Mapping[str, bytes | str]) -> None:
        with self._lock:
            self._snapshot = _Waiting(monotonic(), topics)

    def take_snapshot(self) -> Mapping[str, bytes | str]:
        """A mask carries no time, so an old one is dropped."""
        with self._lock:
            snapshot, self._snapshot = self._snapshot, None
        return snapshot.fields if snapshot and monotonic() - snapshot.since < STALE_AFTER else {}

    def next_events(self) -> list[str]:
        """The oldest events' payloads. The same come again until `confirm_events`."""
        with self._lock:
            if not self._unconfirmed:
                count = min(len(self._events), EVENTS_PER_BATCH)
                self._unconfirmed = [self._events.popleft() for _ in range(count)]
        late_before = max(self._outage_end, monotonic() - STALE_AFTER)
        return [
            to_json({**event.fields, "late": event.since < late_before})
            for event in self._unconfirmed
        ]

    def confirm_events(self) -> None:
        self._unconfirmed = []

    def end_outage(self) -> None:
        """Marks every event that waits now as late."""
        self._outage_end = monotonic()
