"""Which parts of the view have gone dark: a covered lens, or sunlight on a zone."""

import numpy as np

from depthcount.counting.grid import Flags, Space, grow
from depthcount.counting.shapes import Outlines
from depthseg import Depth

TOO_NEAR = 450  # millimetres; anything nearer is on the lens
BLOCKED = 0.15  # of the usual readings
NO_PICTURE = 0.03  # of the picture
BLIND, CLEAR = 0.45, 0.3  # of a zone; in between, it stays as it was
UNSEEN = 0.9  # of a zone that has never given readings
BLIND_AFTER = 0.5  # seconds
FORGET = 12 * 3600.0  # seconds; longer than any sunshine, so the hole is a new black rug
HEADROOM = 2.0  # metres
PERIOD = 0.24  # seconds
SPARSE = np.s_[::2, ::2]


class Blindness:
    """`blind` names the zones that cannot be judged; None stands for the whole view."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.blind: set[str | None] = set()
        self._usual_share = 0.0
        self._usual = np.zeros(shape, np.float32)[SPARSE].copy()  # how reliably each point reads
        self._last_read = np.zeros(self._usual.shape)
        self._names: list[str | None] = [None]
        self._members = np.ones((1, self._usual.size), np.float32)
        self._dark_since = np.full(1, np.inf)
        self._offset = -np.inf

    def is_blocked(self, depth: Depth) -> bool:
        share = np.count_nonzero(depth > TOO_NEAR) / depth.size
        return bool(share < max(NO_PICTURE, BLOCKED * self._usual_share))

    def forget(self) -> None:
        self._usual_share = 0.0
        self._last_read[:] = -np.inf

    def place_zones(self, space: Space, room: Depth, names: list[str], zones: Outlines) -> None:
        """A zone is what the background shows in it, and where it has holes, the floor there."""
        places = space.places(room)
        down = np.minimum(space.rays[..., 2:], -1e-3)
        on_floor = space.rays * (-space.pose.height / down) * (1, 1, 0)
        places = np.where(room[..., None] != 0, places, on_floor)[SPARSE].reshape(-1, 3)
        inside = (zones.depths(places[:, :2]) > 0) & (places[:, 2:] < HEADROOM)
        self._members = np.vstack([self._members[:1], inside.T])
        if self._names[1:] != names:
            self._names, self._dark_since = [None, *names], np.full(len(names) + 1, np.inf)
            self.blind &= set(self._names)

    def update(self, depth: Depth, foreground: Flags, offset: float) -> None:
        if offset - self._offset < PERIOD:
            return
        read, open_view = depth[SPARSE] != 0, ~grow(foreground, 2)[SPARSE]  # people cast shadows
        rate = min((offset - self._offset) / 20, 0.1) if self._usual_share else 1.0
        self._offset = offset
        self._last_read[read | ~open_view] = offset
        # Flicker lowers a point's reliability at once; a lasting hole only after many hours.
        dark_for = offset - self._last_read
        learning = open_view & ((dark_for < 2 * BLIND_AFTER) | (dark_for > FORGET))
        self._usual += (read - self._usual) * learning * rate
        self._usual_share = float(self._usual.mean())
        usual = self._usual * open_view
        weights = np.stack([usual * ~read, usual, open_view & ~read, open_view])
        lost, had, holes, size = weights.reshape(4, -1) @ self._members.T
        was_blind = np.array([name in self.blind for name in self._names])
        dark = lost > np.where(was_blind, CLEAR, BLIND) * had + 3
        dark |= holes > UNSEEN * size + 3
        self._dark_since = np.where(dark, np.minimum(self._dark_since, offset), np.inf)
        lasting = offset - self._dark_since >= BLIND_AFTER
        self.blind = {name for name, blind in zip(self._names, lasting, strict=True) if blind}
