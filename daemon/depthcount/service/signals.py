"""Turns SIGTERM and Ctrl-C into a request to stop."""

import signal
from dataclasses import dataclass


@dataclass
class Stop:
    """A plain flag, since a signal handler that takes a lock can deadlock."""

    requested: bool = False

    def request(self, *_signal: object) -> None:
        self.requested = True


def stop_on_signals() -> Stop:
    stop = Stop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop.request)
    return stop
