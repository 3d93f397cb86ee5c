"""The user's zones, lines and ignored areas, laid over what the sensor sees."""

from depthcount.config import Config
from depthcount.counting import coverage
from depthcount.counting.grid import Space
from depthcount.counting.lines import Lines
from depthcount.counting.people.peaks import Cloud, X, Y
from depthcount.counting.shapes import Outlines
from depthcount.counting.zones import Zones


class Layout:
    def __init__(self, config: Config, space: Space, before: "Layout | None" = None) -> None:
        self.config, self.space = config, space
        same_lines = before and before.space is space and before.config.lines == config.lines
        self.lines: Lines = before.lines if before and same_lines else Lines(config.lines)
        same_zones = before and before.config.zones == config.zones
        self.zones: Zones = (
            before.zones
            if before and same_zones
            else Zones(config.zones, before.zones if before else None)
        )
        self.unseen = coverage.unseen_zones(space, config)
        self.warnings = tuple(coverage.layout_warnings(space, config))
        self._ignored = Outlines(config.ignore.values())

    def without_ignored(self, cloud: Cloud) -> Cloud:
        if not len(self._ignored) or not len(cloud.cells):
            return cloud
        return cloud.only(~self._ignored.cover(cloud.points[:, X : Y + 1]))
