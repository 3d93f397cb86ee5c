"""A scene: a room, a sensor, actors with their scripts, and what a counter should report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, Literal, NamedTuple

import numpy as np

from depthcount.counting.camera import Floats, Pose
from depthcount.sources.simulator.actors import Actor, Human
from depthcount.sources.simulator.look import Look
from depthcount.sources.simulator.shapes import Parts, Point, Span

BUMP_SECONDS = 0.2
CLEAR_OF_LINE = 0.25  # metres beyond a line, at which a passage is complete


class Patch(NamedTuple):
    """A rectangle of floor."""

    x: Span
    y: Span

    @property
    def polygon(self) -> list[list[float]]:
        (left, right), (near, far) = self
        return [[left, near], [right, near], [right, far], [left, far]]

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        (left, right), (near, far) = self
        return left - margin <= x <= right + margin and near - margin <= y <= far + margin


class Passage(NamedTuple):
    offset: float  # when the person was on the line
    line: str
    direction: Literal["in", "out"]
    person: int  # an index into `Scene.people`


class Bump(NamedTuple):
    offset: float
    pose: Pose


class Sunlight(NamedTuple):
    """Everything over the patch returns no depth."""

    during: Span
    patch: Patch


class Blindness(NamedTuple):
    """A time when the right count is "unknown": for one zone, or with None for everything."""

    during: Span
    zone: str | None


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    duration: float
    pose: Pose
    fixtures: Parts
    actors: Sequence[Actor] = ()
    settings: dict[str, Any] = field(default_factory=dict)  # for `Config.model_validate`
    bounds: Patch = field(default=Patch((-inf, inf), (-inf, inf)))  # beyond it, people have left
    seed: int = 0  # of the sensor's noise and drift
    drift: float = 4.0  # the most that it may reach at the picture's sides, in steps
    loops: bool = False
    bump: Bump | None = None
    sunlight: Sunlight | None = None
    blindness: Blindness | None = None
    findable_from: float = 0.0  # whoever is still from the first frame may be missed until then
    left_behind: float | None = None  # when someone walks off from a thing that they moved
    look: Look = field(default_factory=Look)

    @cached_property
    def people(self) -> list[Human]:
        return [actor for actor in self.actors if isinstance(actor, Human)]

    @cached_property
    def passages(self) -> list[Passage]:
        return sorted(
            Passage(offset, name, "in" if inward else "out", index)
            for name, line in self.settings.get("lines", {}).items()
            for index, person in enumerate(self.people)
            for offset, inward in _crossings(person, line)
        )

    def pose_at(self, offset: float) -> Pose:
        if self.bump is None or offset <= self.bump.offset:
            return self.pose
        share = (offset - self.bump.offset) / BUMP_SECONDS
        before, after = self.pose, self.bump.pose
        if share >= 1:
            return after
        return Pose(
            before.height + share * (after.height - before.height),
            before.pitch + share * (after.pitch - before.pitch),
            before.roll + share * (after.roll - before.roll),
        )


def line_settings(start: Point, end: Point, inside: Point) -> dict[str, list[float]]:
    return {"from": list(start), "to": list(end), "inside": list(inside)}


def line_coordinates(places: Floats, line: Mapping[str, Sequence[float]]) -> tuple[Floats, Floats]:
    """For each place: how far along the line it is, from 0 to 1, and how many metres inside."""
    start = np.array(line["from"])
    span = np.array(line["to"]) - start
    normal = np.array([-span[1], span[0]]) / np.hypot(*span)
    normal *= np.sign((np.array(line["inside"]) - start) @ normal)
    return (places - start) @ span / (span @ span), (places - start) @ normal


def _crossings(person: Human, line: Mapping[str, Sequence[float]]) -> Iterator[tuple[float, bool]]:
    times = np.array(person.motion.times)
    along, inside = line_coordinates(person.motion.places_at(times), line)
    clear = np.flatnonzero(np.abs(inside) >= CLEAR_OF_LINE)
    for arrival in clear[1:][np.diff(inside[clear] > 0)]:
        before = np.flatnonzero(inside[:arrival] * inside[arrival] <= 0)[-1]
        share = inside[before] / (inside[before] - inside[before + 1])
        if 0 <= along[before] <= 1:
            offset = times[before] + share * (times[before + 1] - times[before])
            yield float(offset), bool(inside[arrival] > 0)
