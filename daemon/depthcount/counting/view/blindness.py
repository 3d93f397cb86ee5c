"""Which parts of the view have gone dark: a covered lens, or sunlight on a zone."""

import numpy as np

from depthcount.counting.grid import Flags, Singles, Space, grow
from depthcount.counting.shapes import Outlines
from depthseg import Depth
from depthseg.compiled import kernel

TOO_NEAR = 450  # millimetres; anything nearer is on the lens
BLOCKED = 0.15  # of the usual readings
NO_PICTURE = 0.03  # of the picture
BLIND, CLEAR = 0.45, 0.3  # of a zone; in between, it stays as it was
UNSEEN = 0.9  # of a zone that has never given readings
SLACK = 3  # points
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
        self._dark_for = np.zeros_like(self._usual)
        self._names: list[str | None] = [None]
        self._members = np.ones((1, self._usual.size), np.bool_)
        self._dark_since: dict[str | None, float] = {}
        self._offset = -np.inf

    def is_blocked(self, depth: Depth) -> bool:
        return _share_read(depth) < max(NO_PICTURE, BLOCKED * self._usual_share)

    def forget(self) -> None:
        self._usual_share = 0.0
        self._dark_for[:] = FORGET

    def place_zones(self, space: Space, room: Depth, names: list[str], zones: Outlines) -> None:
        """A zone is what the background shows in it, and where it has holes, the floor there."""
        places = space.places(room)
        down = np.minimum(space.rays[..., 2:], -1e-3)
        on_floor = space.rays * (-space.pose.height / down) * (1, 1, 0)
        places = np.where(room[..., None] != 0, places, on_floor)[SPARSE].reshape(-1, 3)
        inside = (zones.depths(places[:, :2]) > 0) & (places[:, 2:] < HEADROOM)
        self._members = np.ascontiguousarray(np.vstack([self._members[:1], inside.T]))
        self._names = [None, *names]
        self._dark_since = {n: since for n, since in self._dark_since.items() if n in self._names}
        self.blind &= set(self._names)

    def update(self, depth: Depth, foreground: Flags, offset: float) -> None:
        if (elapsed := offset - self._offset) < PERIOD:
            return
        rate = min(elapsed / 20, 0.1) if self._usual_share else 1.0
        self._offset, hidden = offset, grow(foreground, 2)  # People cast shadows.
        weights = _weigh(depth, hidden, self._usual, self._dark_for, min(elapsed, 5.0), rate)
        sums, self._usual_share = _sum_zones(self._members, weights, self._usual)
        for name, (lost, had, holes, size) in zip(self._names, sums.tolist(), strict=True):
            share = CLEAR if name in self.blind else BLIND
            if lost < share * had + SLACK and holes < UNSEEN * size + SLACK:
                self._dark_since.pop(name, None)
            else:
                self._dark_since.setdefault(name, offset)
        self.blind = {n for n, since in self._dark_since.items() if offset - since >= BLIND_AFTER}


@kernel
def _share_read(depth: Depth) -> float:
    readings, read = depth.ravel(), np.uint32(0)
    for point in range(len(readings)):
        read = np.uint32(read + np.uint32(readings[point] > TOO_NEAR))
    return float(read / len(readings))


@kernel
def _sum_zones(members: Flags, weights: Singles, usual: Singles) -> tuple[Singles, float]:
    """The weights of each zone, and the share of the picture that usually reads."""
    sums = np.empty((len(members), len(weights)), np.float32)
    for zone in range(len(members)):
        for kind in range(len(weights)):
            total = np.float32(0)
            for point in range(members.shape[1]):
                total += weights[kind, point] * np.float32(members[zone, point])
            sums[zone, kind] = total
    return sums, float(usual.sum() / usual.size)


@kernel
def _weigh(
    depth: Depth, hidden: Flags, usual: Singles, dark_for: Singles, elapsed: float, rate: float
) -> Singles:
    """For each point in the open: how much it is missed, how much it would be, whether it is a
    hole, and 1. Flicker lowers its reliability at once; a lasting hole only after many hours."""
    rows, columns = usual.shape
    weights = np.empty((4, rows, columns), np.float32)
    for row in range(rows):
        readings, covered = depth[2 * row], hidden[2 * row]
        for column in range(columns):
            read, shown = np.float32(readings[2 * column] != 0), np.float32(~covered[2 * column])
            hole = shown - shown * read
            dark_for[row, column] = dark = hole * (dark_for[row, column] + np.float32(elapsed))
            learning = shown * np.float32((dark < 2 * BLIND_AFTER) | (dark > FORGET))
            usual[row, column] += (read - usual[row, column]) * learning * np.float32(rate)
            weights[0, row, column] = usual[row, column] * hole
            weights[1, row, column] = usual[row, column] * shown
            weights[2, row, column], weights[3, row, column] = hole, shown
    return weights.reshape(4, -1)
