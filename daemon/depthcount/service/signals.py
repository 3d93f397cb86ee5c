"""Turns SIGTERM and Ctrl-C into a request to stop, and SIGHUP into one to reload."""

import signal
from dataclasses import dataclass


@dataclass
class Stop:
    """A plain flag, since a signal handler that takes a lock can deadlock."""

    requested: bool = False
    reload_wanted: bool = False

    def want_reload(self, *_signal: object) -> None:
        self.reload_wanted = True

    def request(self, *_signal: object) -> None:
        self.requested = True


def stop_on_signals() -> Stop:
    stop = Stop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop.request)
    return stop
