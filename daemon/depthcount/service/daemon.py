"""Runs the daemon, and takes it down in time."""

import logging
import math
import os
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from time import monotonic

from depthcount.config.file import SettingsFile
from depthcount.mqtt.link import Link
from depthcount.service.assembly import Parts, assemble
from depthcount.service.interpreter import favour_the_loop
from depthcount.service.notifier import systemd_notifier
from depthcount.service.sensor import Sensor
from depthcount.service.signals import Stop
from depthcount.storage.folder import state_folder
from depthcount.storage.store import Store

log = logging.getLogger(__name__)

POLL = 0.25  # s; how soon a reload is noticed, or a stop while the loop compiles
HEAD_START = 1.0  # s in which loading the page's server would hold up the first frame
LOOP_GRACE = 0.3  # s for the loop to finish its frame after a stop
DISK_GRACE = 0.4  # s for each of the last two commits after a stop
STOP_GRACE = 0.6  # s for the broker to take the last messages after a stop
END_GRACE = 10.0  # s for the disk and the broker at a recording's end


def serve(
    file: SettingsFile,
    stop: Stop,
    seconds: float = math.inf,
    *,
    durable: bool = True,
    any_port: bool = False,
) -> None:
    """Runs until a stop, the source's end, or `seconds` after its first frame.

    The loop gets a thread of its own, because Python cannot act on a signal in the middle of
    a long compilation, and a stop must not wait for one.
    """
    favour_the_loop()
    notify = systemd_notifier()
    store = Store(state_folder(file.config_of(file.document)) if durable else None)
    with closing(Sensor()) as sensor:
        parts = assemble(file, store, sensor, notify)
        parts.keeper.start()
        parts.link.start()
        parts.page.start(any_port=any_port, after=HEAD_START)
        notify("READY=1")
        looping = ThreadPoolExecutor(1, "frames").submit(parts.loop.run, stop, seconds)
        _await_end(looping, stop, parts)
        notify("STOPPING=1")
        parts.page.close()
        disk_grace = DISK_GRACE if stop.requested else END_GRACE
        parts.keeper.catch_up(disk_grace)
        parts.link.leave()
        left_at = monotonic()
    _await_delivery(parts.link, stop, left_at)
    parts.keeper.close(disk_grace)
    _log_last_words(parts)
    if not looping.done():
        os._exit(0)  # Everything is closed, and a normal exit would wait for the compiler.
    looping.result()


def _await_end(looping: Future[None], stop: Stop, parts: Parts) -> None:
    while not (looping.done() or stop.requested):
        if stop.reload_wanted:
            stop.reload_wanted = False
            parts.steward.reread_file()
        wait([looping], POLL)
    wait([looping], LOOP_GRACE)


def _await_delivery(link: Link, stop: Stop, since: float) -> None:
    while (left := since + (STOP_GRACE if stop.requested else END_GRACE) - monotonic()) > 0:
        if link.has_left(min(left, POLL)):
            return


def _log_last_words(parts: Parts) -> None:
    if waiting := parts.keeper.backlog.waiting:
        fate = "wait for the next start" if parts.keeper.is_durable else "are lost"
        log.warning("%d events have not reached the broker, and %s", waiting, fate)
    log.info("stopped")
