"""Notices another box that uses this box's id."""

import json
from time import monotonic

REMEMBERED_FOR = 120.0  # s


class TwinWatch:
    """Two such boxes evict each other, and each finds the other's status on coming back."""

    def __init__(self, started: str) -> None:
        self._started = started
        self._has_written = False
        self._seen_at = float("-inf")

    @property
    def seen(self) -> bool:
        return monotonic() - self._seen_at < REMEMBERED_FOR

    def read_status(self, payload: bytes) -> None:
        try:
            status = json.loads(payload)
            is_own, is_recent = status["started"] == self._started, status["time"] > self._started
        except (ValueError, LookupError, TypeError, RecursionError):
            return
        # This box's earlier run is found too: at the first connection, where the clock may have
        # stepped back since, and on a broker that was restored from an old copy.
        if is_own:
            self._has_written = True
        elif self._has_written and is_recent:
            self._seen_at = monotonic()
