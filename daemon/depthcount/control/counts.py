"""The counts that outlive a restart."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, NonNegativeInt

from depthcount.config.schema import MOST_PLACES

# A removed line keeps its totals, so that they do not step back if it returns.
MOST_LINES = 4 * MOST_PLACES

Direction = Literal["in", "out"]
Totals = dict[Direction, NonNegativeInt]


class Figures(NamedTuple):
    """Committed counts, fit to publish."""

    epoch: str
    totals: Mapping[str, Totals]
    rooms: Mapping[str, int | None]


class RoomCount(BaseModel):
    balance: int = 0  # below zero only while another box may yet report an entry
    last_reset: str | None = None  # the local date and time at which one was last due
    before_reset: int = 0  # what a reset took while a door's box was not heard


class Counts(BaseModel):
    epoch: str
    totals: dict[str, Totals] = {}
    rooms: dict[str, RoomCount] = {}
    doors: dict[str, dict[str, Totals]] = {}  # other boxes' totals as last read, by epoch

    def add_crossing(self, line: str, direction: Direction) -> None:
        totals = self.totals.pop(line, {"in": 0, "out": 0})
        totals[direction] += 1
        self.totals[line] = totals
        if len(self.totals) > MOST_LINES:
            del self.totals[next(iter(self.totals))]

    def begin_epoch(self, epoch: str, published: "Counts") -> None:
        """Totals start again, from the crossings that have been added since `published`."""
        before = published.totals if published.epoch == self.epoch else {}
        self.totals = {
            line: {way: total - before.get(line, {}).get(way, 0) for way, total in totals.items()}
            for line, totals in self.totals.items()
        }
        self.epoch = epoch
