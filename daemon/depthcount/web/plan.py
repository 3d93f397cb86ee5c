"""The floor plan: how much floor it shows, and what lies under the user's drawings."""

from collections.abc import Iterator
from math import ceil, floor
from time import monotonic
from typing import Any

from depthcount.config import Config
from depthcount.config.schema import Point
from depthcount.counting.camera import Camera
from depthcount.drawing.encoding import as_base64
from depthcount.drawing.overhead import ASPECT, Extent, overhead
from depthcount.pipeline import Result
from depthcount.web.areas import covered_areas
from depthcount.web.box import Box
from depthcount.web.projection import of_plan
from depthseg import Depth

FRESH = 2.0  # s for which viewers share one plan
MARGIN = 0.3  # metres
_LEAST: tuple[Point, ...] = ((-1.0, 0.0), (1.0, 1.5))  # always in the plan, with the sensor
_MOST_TICKS = 12


class PlanMaker:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._made_for: tuple[Config, Camera | None] | None = None
        self._made_at = 0.0
        self._plan: dict[str, Any] = {}

    def current(self) -> dict[str, Any]:
        config, latest = self._box.config(), self._box.latest()
        wanted = config, latest[1].camera if latest else None
        if wanted != self._made_for or monotonic() - self._made_at > FRESH:
            self._made_for, self._made_at, self._plan = wanted, monotonic(), plan(config, latest)
        return self._plan


def plan(config: Config, latest: tuple[Depth, Result] | None) -> dict[str, Any]:
    camera = latest[1].camera if latest else None
    areas = covered_areas(camera) if camera else {"heads": [], "bodies": []}
    covered = (corner for outline in areas["bodies"] for corner in outline)
    extent = _extent_around([*_LEAST, *covered, *_corners(config)])
    furniture = overhead(latest[0], latest[1].mask, camera, extent) if latest and camera else None
    return {
        "projection": of_plan(extent),
        "xs": _ticks(extent.left, extent.width),
        "ys": _ticks(extent.top - extent.length, extent.length),
        "furniture": None if furniture is None else as_base64(furniture, ".png"),
        **areas,
    }


def _corners(config: Config) -> Iterator[Point]:
    for area in (*config.zones.values(), *config.ignore.values()):
        yield from area.polygon
    for line in config.lines.values():
        yield from (line.start, line.end)


def _extent_around(points: list[Point]) -> Extent:
    """In steps of half a metre, so that the plan holds still while a corner is moved."""
    (left, right), (bottom, top) = (
        (floor(2 * (min(axis) - MARGIN)) / 2, ceil(2 * (max(axis) + MARGIN)) / 2)
        for axis in zip(*points, strict=True)
    )
    length = max(top - bottom, (right - left) / ASPECT)
    width = length * ASPECT
    return Extent((left + right - width) / 2, (top + bottom + length) / 2, width, length)


def _ticks(start: float, span: float) -> list[int]:
    step = ceil(span / _MOST_TICKS)
    return [step * n for n in range(floor(start / step) + 1, ceil((start + span) / step))]
