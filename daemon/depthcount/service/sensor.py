"""The source, as the loop needs it: it can be switched off, and opened with other settings."""

from dataclasses import replace
from time import monotonic, sleep

from depthcount.config import Config
from depthcount.errors import InputError
from depthcount.sources.opening import open_source
from depthcount.sources.source import Frame, Source


class Sensor:
    """Offsets run on over a pause, though each opening of a source starts from zero."""

    def __init__(self) -> None:
        self._source: Source | None = None
        self._fault: str | None = None
        self._dropped_before = 0
        self._shift: float | None = None
        self._last: tuple[float, float] | None = None  # a frame's offset and arrival

    @property
    def fault(self) -> str | None:
        return self._source.fault if self._source else self._fault

    @property
    def dropped(self) -> int:
        return self._dropped_before + (self._source.dropped if self._source else 0)

    @property
    def offset(self) -> float:
        """What a frame that came now would have."""
        return round(self._last[0] + monotonic() - self._last[1], 3) if self._last else 0.0

    def open(self, config: Config) -> None:
        """Raises InputError, which then stays as the `fault`."""
        self.close()
        try:
            self._source, self._shift = open_source(config), None
        except InputError as error:
            self._fault = str(error)
            raise

    def close(self) -> None:
        self._dropped_before = self.dropped
        source, self._source, self._fault = self._source, None, None
        if source:
            source.close()

    def read(self, timeout: float) -> Frame | None:
        if not self._source:
            sleep(timeout)
            return None
        if not (frame := self._source.read(timeout)):
            return None
        if self._shift is None:
            self._shift = self.offset
        if self._shift:
            frame = replace(frame, offset=round(frame.offset + self._shift, 6))
        self._last = (frame.offset, monotonic())
        return frame
