"""The state of the sensor's view: calibrating, running, without a floor, blocked or bumped."""

from collections.abc import Callable
from math import inf

import numpy as np

from depthcount.config.schema import Mount
from depthcount.counting.camera import Pose
from depthcount.counting.grid import Grid, Space
from depthcount.counting.state import Sight
from depthcount.counting.view.blindness import Blindness
from depthcount.counting.view.bump import Bump, BumpWatch
from depthcount.counting.view.calibration import Calibration
from depthseg import Depth

ROOM_PERIOD = 2.0  # seconds between copies of the background
SHAKE = 0.5  # seconds that a bump is given to end
OBSTRUCTION = 600.0  # seconds, after which what fills the view is taken to be the view
CLOSE, CRAMPED = 1500, 0.3  # millimetres, and the share of the picture that may be so close
RECOVERY = 0.6  # seconds in which people are found again, after a time without sight


class Viewpoint:
    """Depth is on the grid. `background` gives the segmenter's."""

    def __init__(
        self, grid: Grid, mount: Mount, background: Callable[[], Depth], known: Pose | None
    ) -> None:
        self.grid, self._mount, self._background = grid, mount, background
        self.calibration = Calibration(grid, mount, known)
        self.blindness = Blindness(grid.shape)
        self.sight: Sight = "calibrating"
        self._copy_room(-inf)
        self._shaken_until: float | None = None
        self._recovered_at = -inf
        self._open_at = inf

    @property
    def space(self) -> Space | None:
        return self.calibration.space

    @property
    def is_steady(self) -> bool:
        """Whether the foreground means anything."""
        return self.sight != "blocked" and self._shaken_until is None

    def update(self, depth: Depth, offset: float) -> Bump | None:
        """Returns a bump once it is over; the background must then start afresh."""
        if self.blindness.is_blocked(depth):
            self._block(offset)
            return None
        self.sight = "calibrating"
        was = self.calibration.found or (self.space.pose if self.space else None)
        if self._shaken_until is None and self._watch.check(depth, was):
            self._shaken_until = offset + SHAKE
        if self._shaken_until is not None:
            if offset < self._shaken_until:
                return None
            self._shaken_until = None
            return self._watch.confirm(depth, was)
        if self._watch.obstructed:
            if offset - self._open_at > OBSTRUCTION:
                return Bump(None)
            self._block(offset)
            return None
        self._open_at = offset
        if offset >= self._room_at or not self.calibration.settled:
            self._copy_room(offset)
        self.calibration.update(offset, self._background)
        if self.calibration.settled and offset >= self._recovered_at:
            self.sight = "running" if self.space else "no_floor"
        return None

    def interrupt(self, offset: float) -> None:
        self._recovered_at = offset + RECOVERY

    def restart(self, offset: float) -> None:
        """The background is new, and so is the pose."""
        self.calibration = Calibration(self.grid, self._mount)
        self.calibration.update(offset, self._background)
        self.blindness = Blindness(self.grid.shape)
        self.sight, self._open_at = "calibrating", offset
        self._copy_room(offset)

    def relearn(self, offset: float) -> None:
        """The background was renewed on purpose, and its holes are meant."""
        self.blindness.forget()
        self._copy_room(offset)

    def remount(self, mount: Mount) -> None:
        self._mount = mount
        self.calibration.remount(mount)

    def _block(self, offset: float) -> None:
        self.sight = "blocked"
        self._open_at = min(self._open_at, offset)
        self.interrupt(offset)

    def _copy_room(self, offset: float) -> None:
        self.room = self._background()
        close = np.count_nonzero((self.room != 0) & (self.room < CLOSE))
        self.is_cramped = close > CRAMPED * self.room.size
        self._watch = BumpWatch(self.grid, self.room)
        self._room_at = offset + ROOM_PERIOD
