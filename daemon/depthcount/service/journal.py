"""Sends the daemon's log to systemd's journal, with priorities and fields to search by."""

import logging
import os
import sys

from depthcount.service.repeats import RepeatFilter


def set_up_log() -> None:
    root = logging.getLogger()
    if _is_journal(sys.stderr.fileno()) and (journal := _journal_handler()):
        root.handlers = [journal]
    for handler in root.handlers:
        handler.addFilter(RepeatFilter())


def _is_journal(descriptor: int) -> bool:
    """The variable alone is not enough: a child with other output inherits it."""
    stream = os.fstat(descriptor)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


def _journal_handler() -> logging.Handler | None:
    try:
        from systemd.journal import JournalHandler
    except ImportError:
        return None
    handler: logging.Handler = JournalHandler(SYSLOG_IDENTIFIER="depthcount")
    return handler
