"""Offsets from the Kinect's own timestamps: 32 bits at 60 MHz, which wrap every 71.6 s."""

_TICKS_PER_SECOND = 60_000_000
_WRAP = 2**32
_FRAME = 1 / 30
_SLACK = 2.0  # seconds by which USB and scheduling may make the ticks lead the host's clock


class SensorClock:
    """Follows the ticks, and the host's clock only where the ticks cannot be right."""

    def __init__(self) -> None:
        self._offset = 0.0
        self._ticks: int | None = None
        self._arrival: float | None = None

    def restart(self) -> None:
        """The sensor was reopened, so its next ticks bear no relation to its last."""
        self._ticks = None

    def offset_of(self, ticks: int, arrival: float) -> float:
        """Seconds since the first frame, for one that reached the host at `arrival` seconds."""
        if self._arrival is not None:
            self._offset += self._step(ticks, waited=arrival - self._arrival)
        self._ticks, self._arrival = ticks, arrival
        return self._offset

    def _step(self, ticks: int, waited: float) -> float:
        if self._ticks is not None:
            ticked = (ticks - self._ticks) % _WRAP / _TICKS_PER_SECOND
            if 0 < ticked <= waited + _SLACK:
                return ticked
        return max(waited, _FRAME)
