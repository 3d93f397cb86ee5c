"""The thread that keeps the broker supplied from the outbox, through any outage."""

import logging
import random
from contextlib import closing
from threading import Event, Thread
from time import monotonic, sleep

from depthcount.config import Config
from depthcount.mqtt.connection import Connection
from depthcount.mqtt.faults import BrokerError, garbled
from depthcount.mqtt.inbox import Inbox
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import topic_root
from depthcount.mqtt.twin import TwinWatch

log = logging.getLogger(__name__)

SHORTEST_PAUSE = 0.5  # s
LONGEST_PAUSE = 8.0
STEADY_AFTER = 30.0


class Link:
    def __init__(self, config: Config, outbox: Outbox, inbox: Inbox, started: str) -> None:
        self.fault: str | None = None
        self._config = config
        self._outbox = outbox
        self._inbox = inbox
        self._twin = TwinWatch(started)
        self._broker = f"broker {config.mqtt.host}:{config.mqtt.port}"
        self._leaving = Event()
        # A daemon thread, so that a stalled broker or name look-up cannot hold up the exit.
        self._thread = Thread(target=self._keep_connected, name="mqtt", daemon=True)

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self._twin.seen:
            return ()
        return (
            f"another box also uses the id {self._config.device.id}, and each overwrites the "
            "other's counts; give one of them its own device.id",
        )

    def start(self) -> None:
        self._thread.start()

    def leave(self) -> None:
        """Has the thread deliver what waits, say `offline` and end. Does not wait for that."""
        self._leaving.set()
        self._outbox.bell.ring()

    def has_left(self, timeout: float) -> bool:
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _keep_connected(self) -> None:
        pause = SHORTEST_PAUSE
        while True:
            began = monotonic()
            if self._serve_until_leaving():
                return
            if monotonic() - began > STEADY_AFTER:
                pause = SHORTEST_PAUSE
            if not self._leaving.is_set():
                self._leaving.wait(pause * random.uniform(0.5, 1))  # Boxes return one by one.
            elif self._outbox.waiting_events:
                sleep(SHORTEST_PAUSE)
            else:
                return
            pause = min(2 * pause, LONGEST_PAUSE)

    def _serve_until_leaving(self) -> bool:
        try:
            broker = Connection(self._config, self._outbox, self._inbox, self._twin.read_status)
            with closing(broker):
                broker.log_in()
                broker.go_online()
                self._note_connected()
                while not self._leaving.is_set():
                    if not broker.exchange():
                        broker.await_news()
                broker.go_offline()
        except BrokerError as error:
            self._note_fault(str(error))
        except Exception as error:
            self._note_fault(str(garbled(error)))
        else:
            return True
        return False

    def _note_connected(self) -> None:
        if self.fault:
            self._outbox.end_outage()
        self.fault = None
        log.info("%s: connected, publishing under %s", self._broker, topic_root(self._config))

    def _note_fault(self, cause: str) -> None:
        fault = f"{self._broker}: {cause}"
        if fault != self.fault:
            log.warning("%s. Still counting and retrying.", fault)
        self.fault, self._outbox.in_outage = fault, True
        self._inbox.lose_peers()
