"""Puts the daemon's parts together. No thread of its own is started here."""

from dataclasses import dataclass
from functools import partial
from time import time

from depthcount.config.file import SettingsFile
from depthcount.control.decisions import Orders
from depthcount.control.settings import Settings
from depthcount.mqtt.inbox import Inbox
from depthcount.mqtt.link import Link
from depthcount.mqtt.outbox import Outbox
from depthcount.mqtt.payloads import iso_time
from depthcount.service.books import Books
from depthcount.service.bulletin import Bulletin
from depthcount.service.desk import Desk
from depthcount.service.health import Health
from depthcount.service.keeper import Keeper
from depthcount.service.loop import FrameLoop
from depthcount.service.notifier import Notify
from depthcount.service.reporter import Reporter
from depthcount.service.sensor import Sensor
from depthcount.service.steward import Steward
from depthcount.service.watcher import Watcher
from depthcount.service.window import Window
from depthcount.sources.opening import with_recording_facts, with_source_facts
from depthcount.storage.records import read_saved
from depthcount.storage.scene import read_scene
from depthcount.storage.store import Store
from depthcount.web.page import Page


@dataclass(frozen=True)
class Parts:
    loop: FrameLoop
    steward: Steward
    keeper: Keeper
    link: Link
    outbox: Outbox
    window: Window
    page: Page


def assemble(file: SettingsFile, store: Store, sensor: Sensor, notify: Notify) -> Parts:
    """Opens the sensor, unless it was paused."""
    scene, saved = store.read(partial(read_scene, now=time())), store.read(read_saved)
    orders = Orders(Settings.of(file, saved.orders.overrides), saved.orders.paused)
    config = with_recording_facts(orders.settings.config)
    started, outbox, desk = iso_time(time()), Outbox(), Desk()
    bulletin = Bulletin(config, outbox)
    keeper = Keeper(store, Books(saved.counts, orders), bulletin, outbox)
    link = Link(config, outbox, _inbox(desk, keeper), started)
    health = Health(outbox, sensor, link, keeper, notify, started)
    reporter = Reporter(config, outbox, bulletin, keeper)
    watcher = Watcher(with_source_facts(config), reporter, health, keeper)
    if scene and keeper.is_durable:  # A disk that takes no writes may hold a very old one.
        watcher.restore(scene)
    steward = Steward(orders, desk, sensor, watcher, health, bulletin, keeper)
    loop = FrameLoop(sensor, watcher, steward, health, keeper)
    window = Window(desk, outbox, reporter, store, link, health)
    page = Page(config.web, window, health.note_page_fault)
    return Parts(loop, steward, keeper, link, outbox, window, page)


def _inbox(desk: Desk, keeper: Keeper) -> Inbox:
    return Inbox(
        desk.submit,
        lambda *news: keeper.post(lambda books: books.rooms.hear(*news)),
        lambda: keeper.post(lambda books: books.rooms.lose_peers()),
    )
