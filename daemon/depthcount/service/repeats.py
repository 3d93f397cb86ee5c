"""Keeps a fault that comes and goes from filling the journal."""

import logging
from collections import Counter
from time import monotonic

MOST_REPEATS = 3
PERIOD = 3600.0  # s
MOST_MESSAGES = 1000  # that are remembered; more begin a new period
MUTED = "(Repeats of this line are left out for up to an hour.)"


class RepeatFilter(logging.Filter):
    """Passes each message a few times a period."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: Counter[str] = Counter()
        self._period_start = monotonic()

    def filter(self, record: logging.LogRecord) -> bool:
        if monotonic() - self._period_start > PERIOD or len(self._counts) >= MOST_MESSAGES:
            self._counts.clear()
            self._period_start = monotonic()
        message = record.getMessage()
        self._counts[message] += 1
        if self._counts[message] == MOST_REPEATS:
            record.msg, record.args = f"{message} {MUTED}", None
        return self._counts[message] <= MOST_REPEATS
