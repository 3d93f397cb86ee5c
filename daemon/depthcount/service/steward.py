"""Carries out requests and reloads. Only the frame loop calls it, between frames."""

import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from depthcount.config import Config
from depthcount.config.file import SettingsFile
from depthcount.control.decisions import Orders, decide
from depthcount.control.requests import RefusedError, Request
from depthcount.control.settings import Settings
from depthcount.errors import InputError
from depthcount.service.books import Books
from depthcount.service.bulletin import Bulletin
from depthcount.service.desk import Desk, Ticket
from depthcount.service.health import Health
from depthcount.service.keeper import Keeper
from depthcount.service.sensor import Sensor
from depthcount.service.watcher import Watcher
from depthcount.sources.opening import with_recording_facts, with_source_facts

log = logging.getLogger(__name__)


class Steward:
    def __init__(
        self,
        orders: Orders,
        desk: Desk,
        sensor: Sensor,
        watcher: Watcher,
        health: Health,
        bulletin: Bulletin,
        keeper: Keeper,
    ) -> None:
        self.orders = orders
        self.config = with_source_facts(watcher.reporter.config)
        self._desk, self._sensor, self._watcher = desk, sensor, watcher
        self._health, self._bulletin, self._keeper = health, bulletin, keeper
        self._reread: deque[SettingsFile | InputError] = deque(maxlen=1)
        bulletin.post_settings(watcher.reporter.config, orders.settings.origins)
        _log_dropped(orders.settings)
        if orders.paused:
            health.note_idle("paused")
        elif orders.settings.overrides:  # If one is at fault, only a running box can undo it.
            self._open_or_report(self.config)
        else:
            sensor.open(self.config)

    def reread_file(self) -> None:
        """From another thread, since it waits for the disk."""
        try:
            self._reread.append(SettingsFile.read(self.orders.settings.file.path))
        except InputError as error:
            self._reread.append(error)

    def attend(self) -> None:
        if self._reread:
            self._reload(self._reread.popleft())
        for ticket in self._desk.take():
            try:
                self._obey(ticket)
            except RefusedError as refusal:
                ticket.answer(str(refusal))

    def _obey(self, ticket: Ticket) -> None:
        self._follow(decide(self.orders, ticket.request))
        self._act(ticket.request)
        self._keeper.when_saved(lambda: ticket.answer(saved=self._keeper.is_durable))

    def _act(self, request: Request) -> None:
        reporter, body = self._watcher.reporter, request.body
        match request.action:
            case "relearn":
                self._watcher.pipeline.relearn()
            case "recalibrate":
                self._watcher.pipeline.recalibrate()
            case "snapshot" if reporter.latest:
                reporter.publish_mask(reporter.latest[1])
            case "snapshot":
                raise RefusedError("no frames are coming; see the status")
            case "reset_counts":
                self._keeper.post(Books.reset_counts)
            case "set_room":
                self._keeper.post(lambda books: books.rooms.set(body["room"], body["people"]))

    def _reload(self, file: SettingsFile | InputError) -> None:
        try:
            if isinstance(file, InputError):
                raise RefusedError(str(file))
            settings, waiting = self.orders.settings.reloaded(file)
            self._follow(replace(self.orders, settings=settings))
        except RefusedError as refusal:
            self._health.settings_warnings = (f"The settings were not reloaded: {refusal}",)
            return
        restart = f"Restart the service for the new {', '.join(waiting)} to take effect."
        self._health.settings_warnings = (restart,) if waiting else ()
        log.info("reloaded the settings")
        _log_dropped(settings)

    def _follow(self, orders: Orders) -> None:
        """All of it, or RefusedError and none of it."""
        if changed := orders.settings is not self.orders.settings:
            self._reconfigure(orders.settings)
        was_paused, self.orders = self.orders.paused, orders
        # First, so that a new room exists by the time that its doors' totals arrive.
        self._keeper.post(partial(Books.follow, orders=orders))
        if changed:
            self._bulletin.post_settings(self._watcher.reporter.config, orders.settings.origins)
        if orders.paused and not was_paused:
            self._watcher.lose_sight(self._sensor.offset)
            self._sensor.close()
            self._health.note_idle("paused")
        elif was_paused and not orders.paused:
            self._health.note_idle("starting")
            self._open_or_report(self.config)

    def _reconfigure(self, settings: Settings) -> None:
        try:
            shown = with_recording_facts(settings.config)
            config = with_source_facts(shown)
            if not self.orders.paused and _opening_of(config) != _opening_of(self.config):
                self._reopen(config)
        except InputError as error:
            raise RefusedError(str(error)) from None
        self.config, self._watcher.reporter.config = config, shown
        self._watcher.pipeline.reconfigure(config)

    def _reopen(self, config: Config) -> None:
        self._watcher.lose_sight(self._sensor.offset)
        self._health.note_idle("starting")
        try:
            self._sensor.open(config)
        except InputError:
            self._open_or_report(self.config)
            raise

    def _open_or_report(self, config: Config) -> None:
        with suppress(InputError):  # The loop reports the sensor's fault.
            self._sensor.open(config)


def _opening_of(config: Config) -> object:
    return config.source.model_dump(exclude={"focal_length"}), config.segmentation.model


def _log_dropped(settings: Settings) -> None:
    for table in settings.dropped:
        log.warning("The remote change of %s no longer fits the file, and was dropped.", table)
