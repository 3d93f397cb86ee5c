"""Notices a board that is too slow for its source."""

WINDOW = 30.0  # s
SLOW, RECOVERED = 0.25, 0.1  # shares of frames dropped; apart, so that the warning does not flap
WARNING = (
    "This board cannot keep up and drops many frames, so quick passages may be missed. Check its "
    'power supply and cooling, stop other programs, or set segmentation.model = "depth".'
)


class Pace:
    def __init__(self) -> None:
        self.warnings: tuple[str, ...] = ()
        self._start: tuple[float, int] | None = None  # the time, and the frames dropped before
        self._taken = 0

    def note_frame(self, now: float, dropped: int) -> None:
        """`dropped` is the total so far. What went before the first frame does not count."""
        since, dropped_before = self._start = self._start or (now, dropped)
        self._taken += 1
        if now - since >= WINDOW:
            lost = dropped - dropped_before
            is_slow = lost / (lost + self._taken) > (RECOVERED if self.warnings else SLOW)
            self.warnings = (WARNING,) if is_slow else ()
            self._start, self._taken = (now, dropped), 0
