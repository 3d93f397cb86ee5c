"""Passes the pipeline's results on: adds ids and clock times, and publishes the masks."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import count
from typing import Any

import cv2

from depthcount.config import Config
from depthcount.counting.events import Event
from depthcount.counting.state import Occupancy
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time, to_json
from depthcount.pipeline import Result
from depthcount.service.books import Books
from depthcount.service.bulletin import Bulletin
from depthcount.service.keeper import Keeper
from depthseg import Depth

RECENT_EVENTS = 100
OBSERVATION = 5.0  # s of unchanged frames that are passed on together
UNKNOWN = Occupancy(None, None, {})


class Reporter:
    """`now` is always the clock time at which the frame at `offset` was read."""

    def __init__(self, config: Config, outbox: Outbox, bulletin: Bulletin, keeper: Keeper) -> None:
        self.config = config
        # Both are replaced, never changed, so other threads read them without a lock.
        self.latest: tuple[Depth, Result] | None = None
        self.recent_events: tuple[Mapping[str, Any], ...] = ()
        self._outbox, self._bulletin, self._keeper = outbox, bulletin, keeper
        self._run = secrets.token_hex(8)
        self._event_numbers = count(1)
        self._occupancy = UNKNOWN
        self._observed_until = 0.0
        self._mask_at = float("-inf")

    def report(self, depth: Depth, result: Result, now: float) -> None:
        self.latest = (depth, result)
        self._publish(result.occupancy, result.events, result.offset, now)
        interval = self.config.mask.interval
        if interval and result.offset >= self._mask_at + interval:
            self._mask_at = result.offset
            self.publish_mask(result)

    def report_unknown(self, events: Sequence[Event], offset: float, now: float) -> None:
        if self.latest:
            self._observe(self._occupancy, self.latest[1].offset, now)
        self.latest, self._observed_until = None, offset
        self._publish(UNKNOWN, events, offset, now)

    def finish(self, now: float) -> None:
        if self.latest:
            self._observe(self._occupancy, self.latest[1].offset, now)

    def publish_mask(self, result: Result) -> None:
        _, png = cv2.imencode(".png", result.mask, [cv2.IMWRITE_PNG_BILEVEL, 1])
        blobs = to_json([blob._asdict() for blob in result.blobs])
        self._outbox.set_snapshot({"mask": png.tobytes(), "blobs": blobs})

    def _publish(
        self, occupancy: Occupancy, events: Sequence[Event], offset: float, now: float
    ) -> None:
        if occupancy != self._occupancy:
            occupancy = replace(occupancy, zones=dict(occupancy.zones))
            self._bulletin.post_occupancy(occupancy)
            self._observe(occupancy, offset, now)
        elif offset - self._observed_until >= OBSERVATION:
            self._observe(self._occupancy, offset, now)
        if events:
            stamped = [self._stamped(event, now - (offset - event.offset)) for event in events]
            self._keeper.post(partial(Books.add_events, events=stamped))
            recent = (*self.recent_events, *(fields for _, fields in stamped))
            self.recent_events = recent[-RECENT_EVENTS:]

    def _observe(self, occupancy: Occupancy, offset: float, now: float) -> None:
        seconds = 0 if self._occupancy.people is None else offset - self._observed_until
        self._occupancy, self._observed_until = occupancy, offset
        self._keeper.post(partial(Books.observe, occupancy=occupancy, seconds=seconds, now=now))

    def _stamped(self, event: Event, moment: float) -> tuple[float, Mapping[str, Any]]:
        return moment, {
            **asdict(event),
            "id": f"{self._run}-{next(self._event_numbers)}",
            "device": self.config.device.id,
            "time": iso_time(moment),
        }
