"""Footfall by local hour: what is added to the history, and what is read from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple

HOUR = 3600


def hour_of(moment: float) -> int:
    """The start of the local hour, which in some countries is no whole hour of UTC."""
    local = datetime.fromtimestamp(int(moment))
    return int(moment) - 60 * local.minute - local.second


def start_of(day: date) -> int:
    return int(datetime.combine(day, time()).timestamp())


@dataclass
class Tally:
    """What has not been written yet."""

    observed: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    peaks: Counter[int] = field(default_factory=Counter)
    crossings: Counter[tuple[int, str, str]] = field(default_factory=Counter)

    def observe(self, moment: float, seconds: float, people: int) -> None:
        hour = hour_of(moment)
        self.observed[hour] += seconds
        self.peaks[hour] = max(self.peaks[hour], people)

    def cross(self, moment: float, line: str, direction: str) -> None:
        self.observe(moment, 0, 0)
        self.crossings[hour_of(moment), line, direction] += 1


class Footfall(NamedTuple):
    """An hour or a day. Its counts are None if none of it was observed."""

    start: int  # seconds since 1970
    entered: int | None = None
    left: int | None = None
    peak: int | None = None
    observed: float = 0.0  # s


def every_hour(stored: Iterable[Footfall], since: int, until: float) -> list[Footfall]:
    """The stored hours, and an unobserved one for each gap."""
    hours = {hour: Footfall(hour) for hour in map(hour_of, range(since, int(until), HOUR))}
    return sorted((hours | {row.start: row for row in stored}).values(), key=lambda row: row.start)


def by_day(hours: Iterable[Footfall]) -> Iterator[Footfall]:
    for day, group in groupby(hours, lambda hour: date.fromtimestamp(hour.start)):
        seen = [hour[1:] for hour in group if hour.peak is not None]
        if not seen:
            yield Footfall(start_of(day))
            continue
        entered, left, peaks, observed = zip(*seen, strict=True)
        yield Footfall(start_of(day), sum(entered), sum(left), max(peaks), sum(observed))


def span_of(first: date, last: date, now: float) -> tuple[int, float]:
    """From the first day's start to the last day's end, or to now."""
    return start_of(first), min(start_of(last + timedelta(days=1)), now + 1)
