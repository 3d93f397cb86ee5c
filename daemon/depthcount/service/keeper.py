"""The one writer. It commits totals and their events together, and only then publishes them."""

from collections import deque
from collections.abc import Callable
from datetime import datetime
from threading import Event, Thread
from time import monotonic, time
from typing import NamedTuple

from depthcount.control.decisions import Orders
from depthcount.mqtt.outbox import Outbox
from depthcount.service.backlog import Backlog
from depthcount.service.books import Books, new_epoch
from depthcount.service.bulletin import Bulletin
from depthcount.storage.database import Changes
from depthcount.storage.hours import Tally
from depthcount.storage.records import SavedOrders
from depthcount.storage.scene import SceneSaver, State
from depthcount.storage.store import Store

TICK, BUSY_TICK = 1.0, 0.1  # s between rounds without a job; the second while events wait
MOST_JOBS = 20_000  # hours of counting, should the disk hang
FLUSH_INTERVAL = 600.0  # s for which observed time may wait, to spare the memory card
MOST_UNDELETED = 1000  # events that were delivered, and would be sent again after a power cut
FIRST_RETRY, LAST_RETRY = 5.0, 600.0  # s between attempts to return to the disk
STALLED_AFTER = 10.0  # s
STALLED = "The disk does not answer, so totals and events are held up; check the memory card."


class _Job(NamedTuple):
    change: Callable[[Books], object]
    then: Callable[[], object] | None


class Keeper:
    def __init__(self, store: Store, books: Books, bulletin: Bulletin, outbox: Outbox) -> None:
        self.backlog = Backlog(store, outbox)
        self.crash: Exception | None = None
        self._store, self._books, self._bulletin, self._outbox = store, books, bulletin, outbox
        self._jobs: deque[_Job] = deque(maxlen=MOST_JOBS)
        self._scenes: deque[tuple[State, bool]] = deque(maxlen=1)
        self._scene_saver = SceneSaver()
        self._saved_counts = books.counts.model_copy(deep=True)
        self._saved_orders: Orders | None = None
        self._losses = self._deleted = 0
        self._flush_at = self._retry_at = 0.0
        self._retry_pause = FIRST_RETRY
        self._worked_at = monotonic()
        self._wake, self._closing = Event(), Event()
        # A daemon thread, so that a hung disk cannot hold up the exit.
        self._thread = Thread(target=self._keep, name="keeper", daemon=True)
        self.work()

    @property
    def is_durable(self) -> bool:
        return not self._store.is_failing

    @property
    def warnings(self) -> tuple[str, ...]:
        stalled = monotonic() - self._worked_at > STALLED_AFTER
        return (*self._store.warnings, *[STALLED] * stalled, *self._books.rooms.absences.warnings)

    def start(self) -> None:
        self._worked_at = monotonic()  # Opening the source may have taken a while.
        self._thread.start()

    def post(self, change: Callable[[Books], object]) -> None:
        """From any thread, without waiting."""
        self._jobs.append(_Job(change, None))
        self._wake.set()

    def when_saved(self, then: Callable[[], object]) -> None:
        """Calls back once all that has been posted is committed and published."""
        self._jobs.append(_Job(lambda _books: None, then))
        self._wake.set()

    def post_scene(self, state: State, *, last: bool = False) -> None:
        self._scenes.append((state, last))
        self._wake.set()

    def catch_up(self, timeout: float) -> None:
        done = Event()
        self.when_saved(done.set)
        done.wait(timeout)

    def close(self, timeout: float) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join(timeout)

    def _keep(self) -> None:
        try:
            while not self._closing.is_set():
                self._wake.wait(BUSY_TICK if self.backlog.waiting else TICK)
                self._wake.clear()
                self.work()
            self._flush_at = self._retry_at = 0.0
            self.work()
        except Exception as error:  # The loop raises it, so that totals never freeze unseen.
            self.crash = error

    def work(self) -> None:
        """One round: every waiting change, then at most one commit."""
        jobs = [self._jobs.popleft() for _ in range(len(self._jobs))]
        for job in jobs:
            job.change(self._books)
        self._books.rooms.tick(monotonic(), datetime.fromtimestamp(time()))
        self._save(flush=any(job.then for job in jobs))
        self._bulletin.post_figures(self._books.figures())
        events, self._books.events = self._books.events, []
        self.backlog.add(events)
        for job in jobs:
            if job.then:
                job.then()
        self.backlog.feed()
        self._retry_disk()
        self._worked_at = monotonic()

    def _save(self, *, flush: bool) -> None:
        scene = self._scenes.popleft() if self._scenes else None
        flush |= monotonic() >= self._flush_at
        flush |= self._outbox.delivered - self._deleted >= MOST_UNDELETED
        while True:
            self._notice_loss()
            changes = self._changes(scene)
            if not (flush or changes.records or changes.events):
                return
            if self._store.commit(changes):
                break
        self._saved_counts = self._books.counts.model_copy(deep=True)
        self._saved_orders, self._deleted = self._books.orders, changes.delivered
        self._books.tally, self._flush_at = Tally(), monotonic() + FLUSH_INTERVAL

    def _changes(self, scene: tuple[State, bool] | None) -> Changes:
        books, records = self._books, {}
        if scene:
            records = self._scene_saver.records(scene[0], monotonic(), last=scene[1])
        if self._saved_orders is None or books.counts != self._saved_counts:
            records["counts"] = books.counts.model_dump_json().encode()
        if books.orders is not self._saved_orders:
            orders = books.orders
            saved = SavedOrders(paused=orders.paused, overrides=orders.settings.overrides)
            records["orders"] = saved.model_dump_json().encode()
        if self._saved_orders is None:  # A write that changes nothing would not test the disk.
            records["opened"] = str(time()).encode()
        rows = self.backlog.rows(books.events)
        return Changes(records, rows, self._outbox.delivered, books.tally)

    def _notice_loss(self) -> None:
        """The disk keeps the old epoch's totals, which must not fall short of any published."""
        if self._store.losses != self._losses:
            self._losses, self._saved_orders = self._store.losses, None
            self._books.counts.begin_epoch(new_epoch(), self._saved_counts)
            self._scene_saver = SceneSaver()
            self._retry_at = monotonic() + self._retry_pause

    def _retry_disk(self) -> None:
        if self._store.is_failing and monotonic() >= self._retry_at:
            self._store.recover()
            self._retry_pause = min(2 * self._retry_pause, LAST_RETRY)
            self._retry_at = monotonic() + self._retry_pause
