"""Puts the daemon together, runs it and takes it down in time."""

import logging
import math
import os
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from time import monotonic, time

from depthcount.config import Config
from depthcount.mqtt.link import Link
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time
from depthcount.service.health import Health
from depthcount.service.loop import FrameLoop
from depthcount.service.notifier import systemd_notifier
from depthcount.service.reporter import Reporter
from depthcount.service.signals import Stop
from depthcount.sources.opening import open_source, with_source_facts

log = logging.getLogger(__name__)

POLL = 0.05  # s
LOOP_GRACE = 0.3  # s for the loop to finish its frame after a stop
STOP_GRACE = 0.6  # s for the broker to take the last messages after a stop
END_GRACE = 10.0  # s for the same at a recording's end


def serve(config: Config, stop: Stop, seconds: float = math.inf) -> None:
    """Runs until a stop, the source's end, or `seconds` after its first frame.

    The loop gets a thread of its own, because Python cannot act on a signal in the middle of
    a long compilation, and a stop must not wait for one.
    """
    config = with_source_facts(config)
    notify = systemd_notifier()
    started = iso_time(time())
    outbox = Outbox()
    link = Link(config, outbox, started)
    with closing(open_source(config)) as source:
        health = Health(outbox, source, link, notify, started)
        loop = FrameLoop(config, source, Reporter(config, outbox, time()), health)
        link.start()
        notify("READY=1")
        looping = ThreadPoolExecutor(1, "frames").submit(loop.run, stop, seconds)
        _await_end(looping, stop)
        notify("STOPPING=1")
        link.leave()
        left_at = monotonic()
    _await_delivery(link, stop, left_at)
    _log_last_words(outbox)
    if not looping.done():
        os._exit(0)  # Everything is closed, and a normal exit would wait for the compiler.
    looping.result()


def _await_end(looping: Future[None], stop: Stop) -> None:
    while not (looping.done() or stop.requested):
        wait([looping], POLL)
    wait([looping], LOOP_GRACE)


def _await_delivery(link: Link, stop: Stop, since: float) -> None:
    while not link.has_left(POLL):
        if monotonic() - since > (STOP_GRACE if stop.requested else END_GRACE):
            return


def _log_last_words(outbox: Outbox) -> None:
    if outbox.waiting_events:
        log.warning("%d events never reached the broker", outbox.waiting_events)
    log.info("stopped")
