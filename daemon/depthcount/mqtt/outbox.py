"""What waits for the broker. The frame loop fills it without waiting; the link empties it."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from threading import Lock
from time import monotonic
from typing import Any

from depthcount.config import Config
from depthcount.mqtt.bell import Bell
from depthcount.mqtt.payloads import to_json

MOST_EVENTS = 1000  # The rest wait in the store.
MOST_ANSWERS = 256
EVENTS_PER_BATCH = 100
STALE_AFTER = 5.0  # s


@dataclass(frozen=True, slots=True)
class _Waiting:
    since: float
    fields: Mapping[str, Any]
    number: int = 0


class Outbox:
    """Bounded: the newest value of each retained topic, the next events and the newest mask."""

    def __init__(self) -> None:
        # Replaced, never changed, so the link reads it without a lock and compares by identity.
        self.retained: Mapping[str, str] = {}
        self.config: Config | None = None  # decides what is announced and subscribed to
        self.in_outage = False
        self.delivered = 0  # the number of the last event that the broker took
        self.bell = Bell()  # rung whenever there is something new to send
        self._lock = Lock()
        self._events: deque[_Waiting] = deque()
        self._answers: deque[Mapping[str, Any]] = deque(maxlen=MOST_ANSWERS)
        self._unconfirmed: list[_Waiting] = []
        self._snapshot: _Waiting | None = None
        self._outage_end = float("-inf")

    @property
    def waiting_events(self) -> int:
        with self._lock:
            return len(self._events) + len(self._unconfirmed)

    @property
    def room_for_events(self) -> int:
        return 0 if self.in_outage else MOST_EVENTS - self.waiting_events

    def retain(self, topics: Mapping[str, str], instead_of: Iterable[str] = ()) -> None:
        with self._lock:
            gone = set(instead_of) - set(topics)
            kept = {topic: text for topic, text in self.retained.items() if topic not in gone}
            self.retained = {**kept, **topics}
        self.bell.ring()

    def announce(self, config: Config) -> None:
        self.config = config
        self.bell.ring()

    def add_event(self, number: int, event: Mapping[str, Any], *, late: bool = False) -> None:
        """Only while there is `room_for_events`."""
        with self._lock:
            self._events.append(_Waiting(float("-inf") if late else monotonic(), event, number))
        self.bell.ring()

    def add_answer(self, answer: Mapping[str, Any]) -> None:
        with self._lock:
            self._answers.append(answer)
        self.bell.ring()

    def take_answers(self) -> list[str]:
        with self._lock:
            answers = [self._answers.popleft() for _ in range(len(self._answers))]
        return [to_json(answer) for answer in answers]

    def set_snapshot(self, topics: Mapping[str, bytes | str]) -> None:
        with self._lock:
            self._snapshot = _Waiting(monotonic(), topics)
        self.bell.ring()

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
        if self._unconfirmed:
            self.delivered = self._unconfirmed[-1].number
        self._unconfirmed = []

    def end_outage(self) -> None:
        """Marks every event that waits now as late."""
        self._outage_end, self.in_outage = monotonic(), False
