"""Tells systemd how the service is doing."""

import logging
import os
from collections.abc import Callable

log = logging.getLogger(__name__)

Notify = Callable[[str], object]


def systemd_notifier() -> Notify:
    """Does nothing outside systemd, where systemd-python need not be installed."""
    if "NOTIFY_SOCKET" not in os.environ:
        return _ignore
    try:
        from systemd.daemon import notify
    except ImportError:
        log.error(
            "systemd waits for word from this service, but systemd-python is missing; install "
            "libsystemd-dev, pkg-config and gcc, then run `pip install '.[box]'` in the clone"
        )
        return _ignore

    def send(message: str) -> None:
        try:
            notify(message)
        except OSError as error:  # Counting matters more, and the watchdog will judge.
            log.warning("cannot reach systemd at NOTIFY_SOCKET: %s", error.strerror)

    return send


def _ignore(_message: str) -> None:
    return
