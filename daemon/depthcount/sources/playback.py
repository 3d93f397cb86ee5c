"""Plays stored or simulated frames at their own pace, as a sensor would deliver them."""

import time
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from depthcount.sources.source import Frame


class Timeline:
    """The offsets of frames that may repeat every `period` seconds. Numbers run on over laps."""

    def __init__(self, offsets: Sequence[float], period: float | None) -> None:
        self._offsets = offsets
        self._period = period

    def has(self, number: int) -> bool:
        return self._period is not None or number < len(self._offsets)

    def offset_of(self, number: int) -> float:
        laps, place = divmod(number, len(self._offsets))
        return self._offsets[place] + laps * (self._period or 0)

    def newest_at(self, offset: float) -> int:
        laps, rest = divmod(offset, self._period) if self._period else (0, offset)
        return int(laps) * len(self._offsets) + bisect_right(self._offsets, rest) - 1


class Playback:
    """A source whose clock starts once its first frame is made. Dropped frames are never made."""

    fault = None

    def __init__(self, timeline: Timeline, make_frame: Callable[[int], Frame]) -> None:
        self.dropped = 0
        self._timeline = timeline
        self._make_frame = make_frame
        self._next = 0
        self._start: float | None = None

    def read(self, timeout: float) -> Frame | None:
        if not self._timeline.has(self._next):
            raise EOFError("the recording has ended")
        if self._start is None:
            first = self._take(0)
            self._start = time.monotonic()
            return first
        wait = self._start + self._timeline.offset_of(self._next) - time.monotonic()
        time.sleep(max(0, min(wait, timeout)))
        if wait > timeout:
            return None
        newest = self._timeline.newest_at(time.monotonic() - self._start)
        return self._take(max(newest, self._next))

    def close(self) -> None:
        """Nothing is held open between frames."""

    def _take(self, number: int) -> Frame:
        self.dropped += number - self._next
        self._next = number + 1
        return replace(self._make_frame(number), offset=self._timeline.offset_of(number))
