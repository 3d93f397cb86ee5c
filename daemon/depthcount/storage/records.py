"""The records that are JSON."""

from typing import NamedTuple

from pydantic import BaseModel

from depthcount.control.counts import Counts
from depthcount.control.settings import Override
from depthcount.storage.database import Database

JSON_RECORDS = ("counts", "orders")


class SavedOrders(BaseModel):
    paused: bool = False
    overrides: tuple[Override, ...] = ()


class Saved(NamedTuple):
    counts: Counts | None
    orders: SavedOrders


def read_saved(database: Database) -> Saved:
    """Raises ValueError if a record is damaged."""
    counts, orders = map(database.record, JSON_RECORDS)
    return Saved(
        Counts.model_validate_json(counts) if counts else None,
        SavedOrders.model_validate_json(orders or "{}"),
    )
