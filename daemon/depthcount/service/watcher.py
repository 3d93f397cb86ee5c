"""Runs frames through the pipeline, and hands what it has learnt to the keeper."""

import logging
from time import monotonic, time

from depthcount.config import Config
from depthcount.pipeline import Pipeline, State
from depthcount.service.health import Health
from depthcount.service.keeper import Keeper
from depthcount.service.reporter import Reporter
from depthcount.sources.source import Frame

log = logging.getLogger(__name__)

SCENE_INTERVAL = 2.0  # s between offers of the scene, while the number of people stays


class Watcher:
    def __init__(self, config: Config, reporter: Reporter, health: Health, keeper: Keeper) -> None:
        self.pipeline = Pipeline(config)
        self.reporter = reporter
        self._health = health
        self._keeper = keeper
        self._offered: tuple[float, int | None] = (float("-inf"), None)  # offset and people

    def restore(self, scene: State) -> None:
        try:
            self.pipeline.restore_state(scene)
        except ValueError as error:
            log.warning("The saved background does not fit, so it is learnt anew: %s", error)

    def process(self, frame: Frame) -> None:
        arrival, now = monotonic(), time()
        result = self.pipeline.process(frame.depth, frame.offset, frame.color)
        self.reporter.report(frame.depth, result, now)
        offered_at, people = self._offered
        if result.occupancy.people != people or frame.offset - offered_at >= SCENE_INTERVAL:
            self._offered = (frame.offset, result.occupancy.people)
            self._offer_scene(last=False)
        self._health.note_frame(result, began=arrival)

    def lose_sight(self, offset: float) -> None:
        if self.reporter.latest:
            self._offer_scene(last=False)
            self.reporter.report_unknown(self.pipeline.lose_sight(offset), offset, time())

    def finish(self) -> None:
        self.reporter.finish(time())
        self._offer_scene(last=True)

    def _offer_scene(self, *, last: bool) -> None:
        """Not while the view is covered or unsettled: the last good one is worth more."""
        latest = self.reporter.latest
        if latest and latest[1].sight in ("running", "no_floor"):
            self._keeper.post_scene(self.pipeline.export_state(), last=last)
