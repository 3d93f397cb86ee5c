"""Whatever moves. An actor writes its parts, in floor coordinates, for any moment."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf, pi, sin
from typing import Protocol, Self

from depthcount.sources.simulator.body import HIP_HEIGHT, PART_COUNT, Build, pose_body
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.shapes import Parts, Point, Span, mirrored, place

ALWAYS = (-inf, inf)


class Actor(Protocol):
    @property
    def present(self) -> Span:
        """When it exists. Scenes let actors come and go only where they cannot be seen."""

    @property
    def part_count(self) -> int: ...

    def pose(self, offset: float, parts: Parts) -> None: ...

    def is_foreground(self, offset: float) -> bool: ...


@dataclass(eq=False)
class Human:
    build: Build
    motion: Motion
    present: Span = ALWAYS
    part_count = PART_COUNT

    @classmethod
    def standing(
        cls, build: Build, at: Point, heading: float = -pi / 2, start: float = 0.0
    ) -> Self:
        """By default they face the sensor."""
        stance = Stance(*at, z=HIP_HEIGHT * build.height, heading=heading)
        return cls(build, Motion(stance, start, build.height))

    def pose(self, offset: float, parts: Parts) -> None:
        stance = self.motion.stance_at(offset)
        pose_body(self.build, stance, offset, parts)
        # The hips dip while the legs are apart, and rock towards the leg that bears the weight.
        dip = 0.12 * self.build.height * (min(stance.swing, 0.5) * sin(stance.phase)) ** 2
        rock = 0.06 * stance.swing * sin(stance.phase + pi / 2)
        place(parts, stance.x, stance.y, stance.z - dip, stance.heading, stance.roll + rock)

    def is_foreground(self, offset: float) -> bool:
        return True


@dataclass(frozen=True, eq=False)
class Model:
    """A thing about its own axes. Its other shapes have the same parts, moved or resized."""

    parts: Parts
    swung: Parts | None = None  # at the height of a stride or a sway
    morphs: tuple[Parts, ...] = ()  # at a morph of 1, of 2, and so on


@dataclass(eq=False)
class Thing:
    """A pet, a door, a chair: anything that moves and is nobody."""

    model: Model
    motion: Motion
    present: Span = ALWAYS

    @property
    def part_count(self) -> int:
        return len(self.model.parts)

    def pose(self, offset: float, parts: Parts) -> None:
        stance, model = self.motion.stance_at(offset), self.model
        parts[:] = model.parts
        if model.swung is not None and stance.swing:
            parts += stance.swing * sin(stance.phase) * (model.swung - model.parts)
        for done, (before, after) in enumerate(pairwise((model.parts, *model.morphs))):
            if stance.morph > done:
                parts += min(stance.morph - done, 1) * (after - before)
        place(parts, stance.x, stance.y, stance.z, stance.heading, stance.roll)

    def is_foreground(self, offset: float) -> bool:
        """What stands as it stood in the first frame is part of the room."""
        return self.present[0] > 0 or self.motion.stance_at(offset) != self.motion.stance_at(0)


@dataclass(eq=False)
class Reflection:
    """What a depth sensor sees in a mirror: a second body, as far behind the glass."""

    original: Human
    mirror_y: float
    part_count = PART_COUNT

    @property
    def present(self) -> Span:
        return self.original.present

    def pose(self, offset: float, parts: Parts) -> None:
        self.original.pose(offset, parts)
        parts[:] = mirrored(parts, self.mirror_y)

    def is_foreground(self, offset: float) -> bool:
        return True
