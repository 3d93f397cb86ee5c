"""Decides when the background and the people in it are saved, and packs them.

A power cut gives no warning, so what is on disk must be true at any moment. The people are
small, and are saved whenever they change. The background is large, so it is saved when something
in it has changed, from an allowance of bytes that only people who move refill quickly. In an empty
room an outdated one is removed: learning that room anew is safe, and trusting an old one is not.
"""

import io
import logging
import zlib
from collections.abc import Mapping
from math import inf
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import cv2
import numpy as np
from numpy.typing import NDArray

from depthcount.counting.people import memory
from depthcount.storage.database import Database
from depthseg.disparity import STEP

log = logging.getLogger(__name__)

State = Mapping[str, NDArray[Any]]

MOST_ALLOWANCE = 2_000_000  # bytes
REFILL = 50.0  # bytes a second
VISIT_REFILL, MOVE_REFILL = 500_000, 20_000  # bytes when someone comes or goes, or moves
FIRST_REFRESH, REFRESH = 60.0, 6 * 3600.0  # s; for changes too slow or too small to notice
LONGEST_ABSENCE = 24 * 3600.0  # s without sight, after which too much may have been moved
SETTLING = 30.0  # s for which an empty room must have stopped changing
NOTICED_STEPS, NOTICED_SHARE = 5, 0.001
SKETCH_COLUMNS = 160


class SceneSaver:
    def __init__(self) -> None:
        self._allowance: float = MOST_ALLOWANCE
        self._looked_at: float | None = None
        self._refresh_at = inf
        self._latest: NDArray[Any] | None = None  # the sketch at its last change
        self._settled_at = -inf
        self._sketch: NDArray[Any] | None = None  # of what is stored
        self._people: State | None = None

    def records(self, state: State, seconds: float, *, last: bool) -> dict[str, bytes | None]:
        """The records to write or remove. `seconds` is a steady clock's reading."""
        large = {key: array for key, array in state.items() if key.startswith("background.")}
        small = {key: array for key, array in state.items() if key not in large}
        changed = self._people is None or _people_differ(self._people, small)
        self._refill(seconds, self._earned_by(small) if changed else 0)
        records = self._background(large, seconds, bool(len(small["people"])), last)
        if last or changed:
            self._people = small
            records["people"] = _packed(small)
        return records

    def _earned_by(self, people: State) -> int:
        same_number = self._people and len(self._people["people"]) == len(people["people"])
        return MOVE_REFILL if same_number else VISIT_REFILL

    def _refill(self, seconds: float, bonus: int) -> None:
        if self._looked_at is None:
            self._looked_at, self._refresh_at = seconds, seconds + FIRST_REFRESH
        earned = bonus + (seconds - self._looked_at) * REFILL
        self._allowance, self._looked_at = min(self._allowance + earned, MOST_ALLOWANCE), seconds

    def _background(
        self, arrays: State, seconds: float, occupied: bool, last: bool
    ) -> dict[str, bytes | None]:
        sketch = _sketch_of(arrays)
        stale = self._sketch is None or _sketches_differ(self._sketch, sketch)
        due = seconds >= self._refresh_at
        needed = last or (occupied and self._sketch is None)
        affordable = (self._has_settled(sketch, seconds) or occupied) and self._allowance > 0
        if needed or (affordable and (stale or due)):
            packed = _packed(arrays)
            self._allowance = max(self._allowance - len(packed), -MOST_ALLOWANCE)
            self._sketch = sketch
            self._refresh_at = seconds + REFRESH if due else self._refresh_at
            return {"background": packed}
        if stale and not occupied and self._sketch is not None:
            self._sketch = None
            return {"background": None}
        return {}

    def _has_settled(self, sketch: NDArray[Any], seconds: float) -> bool:
        if self._latest is None:
            self._latest = sketch
        elif _sketches_differ(self._latest, sketch):
            self._latest, self._settled_at = sketch, seconds + SETTLING
        return seconds >= self._settled_at


def read_scene(database: Database, now: float) -> State | None:
    background, people = database.record("background"), database.record("people")
    if not (background and people) or now - (database.last_hour() or now) > LONGEST_ABSENCE:
        return None
    try:
        return {**np.load(io.BytesIO(background)), **np.load(io.BytesIO(people))}
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        log.warning("The saved background is damaged, so it is learnt anew; check the memory card.")
        return None


def _packed(arrays: State) -> bytes:
    """As `numpy.savez_compressed` would, in half its time, since totals and answers wait."""
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    return content.getvalue()


def _sketch_of(arrays: State) -> NDArray[Any]:
    """The background's disparity, coarsely. A hole shows what was last seen there."""
    every = max(arrays["background.back"].shape[1] // SKETCH_COLUMNS, 1)
    back, former = (arrays[f"background.{key}"][::every, ::every] for key in ("back", "former"))
    return np.where(back == 0, former, back).astype(np.int32)


def _sketches_differ(one: NDArray[Any], other: NDArray[Any]) -> bool:
    if one.shape != other.shape:
        return True
    changed = (np.abs(one - other) > NOTICED_STEPS * STEP).astype(np.uint8)
    solid = cv2.erode(changed, np.ones((3, 3), np.uint8))  # Edges flicker for ever.
    return bool(solid.mean() > NOTICED_SHARE)


def _people_differ(one: State, other: State) -> bool:
    rest = (np.array_equal(one[key], other[key]) for key in other if key != "people")
    return memory.differ(one["people"], other["people"]) or not all(rest)
