"""Turns the pipeline's results into messages: adds ids and clock times, and sums the totals."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import count

import cv2

from depthcount.config import Config
from depthcount.counting.events import CrossingEvent, Event
from depthcount.counting.state import Occupancy
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time, state_topics, to_json
from depthcount.pipeline import Result


class Reporter:
    """`now` is always the clock time at which the frame at `offset` was read."""

    def __init__(self, config: Config, outbox: Outbox, now: float) -> None:
        self._config = config
        self._outbox = outbox
        self._epoch = secrets.token_hex(8)  # Totals live in memory, so each run has its own.
        self._event_numbers = count(1)
        self._totals = {line: {"in": 0, "out": 0} for line in config.lines}
        self._unknown = Occupancy(None, None, dict.fromkeys(config.zones))
        self._mask_due = 0.0
        outbox.retain({"config": to_json(config.without_secrets())})
        self._publish_state(self._unknown, now)

    def report(self, result: Result, now: float) -> None:
        self._publish(result.occupancy, result.events, result.offset, now)
        if self._config.mask.interval and result.offset >= self._mask_due:
            self._mask_due = result.offset + self._config.mask.interval
            self._publish_mask(result)

    def report_unknown(self, events: Sequence[Event], offset: float, now: float) -> None:
        self._publish(self._unknown, events, offset, now)

    def _publish(
        self, occupancy: Occupancy, events: Sequence[Event], offset: float, now: float
    ) -> None:
        crossings = [event for event in events if isinstance(event, CrossingEvent)]
        for crossing in crossings:
            self._totals[crossing.line][crossing.direction] += 1
        if crossings or occupancy != self._occupancy:
            self._publish_state(occupancy, now)
        for event in events:
            self._publish_event(event, time=now - (offset - event.offset))

    def _publish_state(self, occupancy: Occupancy, now: float) -> None:
        self._occupancy: Occupancy = replace(occupancy, zones=dict(occupancy.zones))
        self._outbox.retain(state_topics(occupancy, self._totals, self._epoch, now))

    def _publish_event(self, event: Event, time: float) -> None:
        self._outbox.add_event(
            {
                **asdict(event),
                "id": f"{self._epoch}-{next(self._event_numbers)}",
                "device": self._config.device.id,
                "time": iso_time(time),
            }
        )

    def _publish_mask(self, result: Result) -> None:
        _, png = cv2.imencode(".png", result.mask, [cv2.IMWRITE_PNG_BILEVEL, 1])
        blobs = to_json([blob._asdict() for blob in result.blobs])
        self._outbox.set_snapshot({"mask": png.tobytes(), "blobs": blobs})
