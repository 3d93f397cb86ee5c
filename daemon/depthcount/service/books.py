"""All that is to be kept, as it stands before the next commit. Only the keeper touches it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from depthcount.control.counts import Counts, Figures
from depthcount.control.decisions import Orders
from depthcount.control.rooms import Rooms
from depthcount.counting.state import Occupancy
from depthcount.storage.hours import Tally


def new_epoch() -> str:
    return secrets.token_hex(8)


class Books:
    def __init__(self, counts: Counts | None, orders: Orders) -> None:
        self.counts = counts or Counts(epoch=new_epoch())
        self.orders = orders
        self.rooms = Rooms(self.counts, orders.settings.config)
        self.events: list[Mapping[str, Any]] = []
        self.tally = Tally()

    def figures(self) -> Figures:
        totals = {line: dict(ways) for line, ways in self.counts.totals.items()}
        return Figures(self.counts.epoch, totals, self.rooms.people)

    def observe(self, occupancy: Occupancy, seconds: float, now: float) -> None:
        """The view has been watched for another `seconds`, and now shows this."""
        self.rooms.see(occupancy)
        if occupancy.people is not None or seconds:
            self.tally.observe(now, seconds, occupancy.people or 0)

    def add_events(self, events: Sequence[tuple[float, Mapping[str, Any]]]) -> None:
        for moment, event in events:
            self.events.append(event)
            if event["type"] == "crossing":
                line, direction = event["line"], event["direction"]
                self.counts.add_crossing(line, direction)
                self.rooms.cross(line, direction)
                self.tally.cross(moment, line, direction)

    def follow(self, orders: Orders) -> None:
        if orders.settings is not self.orders.settings:
            self.rooms.reconfigure(orders.settings.config)
        self.orders = orders

    def reset_counts(self) -> None:
        self.counts.epoch, self.counts.totals = new_epoch(), {}
        for room in self.counts.rooms:
            self.rooms.set(room, 0)
