"""Feeds committed events to the outbox, in order, as fast as the broker takes them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import to_json
from depthcount.storage import database
from depthcount.storage.database import Database
from depthcount.storage.store import Store

Event = Mapping[str, Any]


class Backlog:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self.dropped = 0
        self._store = store
        self._outbox = outbox
        first, self._last = store.read(Database.event_range)
        self._handed = outbox.delivered = first - 1

    @property
    def waiting(self) -> int:
        return self._last - self._handed + self._outbox.waiting_events

    def rows(self, events: Sequence[Event]) -> list[tuple[int, str]]:
        return list(enumerate(map(to_json, events), self._last + 1))

    def add(self, events: Sequence[Event]) -> None:
        """Their `rows` have been committed."""
        for event in events:
            self._last += 1
            if self._handed == self._last - 1 and self._outbox.room_for_events:
                self._handed = self._last
                self._outbox.add_event(self._last, event)
        self._skip_to(self._last - database.MOST_EVENTS)

    def feed(self) -> None:
        """An event that has to be read back has waited out an outage or a restart."""
        if self._handed == self._last or not (room := self._outbox.room_for_events):
            return
        waiting = self._store.read(lambda stored: _parsed(stored, self._handed, room))
        for number, event in waiting:
            self._skip_to(number - 1)
            self._handed = number
            self._outbox.add_event(number, event, late=True)
        if not waiting:  # They went with a damaged file.
            self._skip_to(self._last)

    def _skip_to(self, number: int) -> None:
        self.dropped += max(number - self._handed, 0)
        self._handed = max(number, self._handed)


def _parsed(stored: Database, after: int, most: int) -> list[tuple[int, Event]]:
    return [(number, json.loads(text)) for number, text in stored.events_after(after, most)]
