"""Notices another box that uses this box's id."""

import json
from time import monotonic

REMEMBERED_FOR = 120.0  # s


class TwinWatch:
    """Two such boxes evict each other, and each finds the other's status on coming back."""

    def __init__(self, started: str) -> None:
        self._started = started
        self._seen_at = float("-inf")

    @property
    def seen(self) -> bool:
        return monotonic() - self._seen_at < REMEMBERED_FOR

    def read_status(self, payload: bytes) -> None:
        try:
            status = json.loads(payload)
            # An earlier run of this box wrote its last status before this run started.
            is_twin = status["started"] != self._started and status["time"] > self._started
        except (ValueError, LookupError, TypeError, RecursionError):
            return
        if is_twin:
            self._seen_at = monotonic()
