"""Finds the sensor's pose in the first moments; `[mount]` overrides what it finds."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from depthcount.config.schema import Mount
from depthcount.counting.camera import Pose
from depthcount.counting.grid import Grid, Space
from depthcount.counting.view.floor import find_floor
from depthseg import Depth

SETTLING = 1.0  # seconds in which the background sheds noise and passers-by
PATIENCE = 1.8  # seconds without a floor before that is reported
RETRY, SLOW_RETRY = 0.25, 10.0  # seconds between searches, before and after that


class Calibration:
    """`space` is usable once it exists, and final once `settled`."""

    def __init__(self, grid: Grid, mount: Mount, known: Pose | None = None) -> None:
        self._grid = grid
        self.found = known
        self.space: Space | None = None
        self.settled = known is not None
        self._start: float | None = None
        self._search_at = inf if known else -inf
        self.remount(mount)

    def update(self, offset: float, background: Callable[[], Depth]) -> None:
        if offset < self._search_at:
            return
        self._start = offset if self._start is None else self._start
        self.found = find_floor(self._grid, background(), self._mount.height) or self.found
        self.remount(self._mount)
        self.settled |= offset - self._start >= (SETTLING if self.space else PATIENCE)
        if self.space:
            self._search_at = inf if self.settled else self._start + SETTLING
        else:
            self._search_at = offset + (SLOW_RETRY if self.settled else RETRY)

    def search_again(self) -> None:
        self._search_at = -inf

    def remount(self, mount: Mount) -> None:
        self._mount = mount
        given = mount.model_dump(exclude_none=True)
        if self._grid.is_too_coarse:  # It would show nobody, and pass for an empty room.
            pose: Pose | None = None
        elif self.found:
            pose = replace(self.found, **given)
        else:
            pose = Pose(**given) if {"height", "pitch"} <= given.keys() else None
        if pose is None or self.space is None or pose != self.space.pose:
            self.space = Space(self._grid, pose) if pose else None
