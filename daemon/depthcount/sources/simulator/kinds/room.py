"""A room that is furnished at random, in which actors find their way round things."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import dist, inf, pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depthcount.counting.camera import Camera, Floats, Lens
from depthcount.sources.simulator import furniture
from depthcount.sources.simulator.actors import Actor, Human, Model, Thing
from depthcount.sources.simulator.body import Build
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.ranges import Dice, RedrawError, require
from depthcount.sources.simulator.kinds.survey import Mover, closest_approach, keep_apart
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.renderer import FOCAL_LENGTH
from depthcount.sources.simulator.scene import Patch, Scene
from depthcount.sources.simulator.shapes import Parts, Point, Span, join, placed
from depthcount.sources.simulator.truth import WORKING_RANGE

PERSONAL_SPACE = 0.49  # metres between centres
ELBOW_ROOM = 0.25  # metres between a route and furniture
FACINGS = (-pi / 2, -pi / 2, 0.0, pi)  # towards the sensor, or sideways
TRIES = 60


class Room:
    """Its methods raise RedrawError when something does not fit."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        pitch = ranges.OVERHEAD if dice.chance(0.25) else ranges.TILTED
        self.camera = Camera(Lens(640, 480, FOCAL_LENGTH), dice.mount(pitch))
        sides = (-dice.between(2, 3), dice.between(2, 3))
        self.bounds = Patch(sides, (-3.2, dice.between(2.4, 4.8)))
        self.openings: list[furniture.Opening] = []
        self.hall = furniture.HALL_WIDTH
        self.fixtures: list[Parts] = []
        self.obstacles: list[Patch] = []
        self.movers: list[Mover] = []  # those who must keep out of each other's way
        self.others: list[Actor] = []
        self.settings: dict[str, Any] = {"zones": {}}
        self._entrances = [0.0, 0.6, -0.6, 1.2, -1.2, 1.7, -1.7]
        self._threshold = -0.9 - 2.0 * max(self.camera.pose.pitch - 45, 0) / 45

    @property
    def far(self) -> float:
        return self.bounds.y[1]

    def sees(self, at: Point, heights: Span = (0.7, 1.4)) -> bool:
        """Whether both heights over that place are in the picture and in the working range."""
        points = np.array([(*at, height) for height in heights])
        column, row, ahead = self.camera.to_picture(points).T
        distance = np.linalg.norm(points - (0, 0, self.camera.pose.height), axis=1)
        framed = (ahead > 0) & (abs(column - 320) < 300) & (abs(row - 240) < 225)
        return bool((framed & (distance > WORKING_RANGE[0]) & (distance < WORKING_RANGE[1])).all())

    def is_free(self, at: Point, margin: float = ELBOW_ROOM) -> bool:
        blocked = any(obstacle.holds(*at, margin) for obstacle in self.obstacles)
        return self.bounds.holds(*at, -margin) and not blocked

    def spot(self, margin: float = 0.35, heights: Span = (0.7, 1.4)) -> Point:
        """A free place that the sensor sees."""
        for _ in range(4 * TRIES):
            at = self._anywhere()
            if self.is_free(at, margin) and self.sees(at, heights):
                return at
        raise RedrawError

    def wall_spot(self, heights: Span = (0.7, 1.4)) -> float:
        """An x at which the sensor sees the far wall. The floor before it is kept clear."""
        x = self.dice.between(-1.3, 1.3)
        require(self.sees((x, self.far), heights) and self.is_free((x, self.far - 0.6), 0.55))
        return x

    def furnish(self, parts: Parts, size: Point, *, in_view: bool = True) -> tuple[Point, float]:
        """Put a piece of that depth and width somewhere. Returns its place and heading."""
        for _ in range(TRIES):
            at = self.spot(heights=(0.5, 1.2)) if in_view else self._anywhere()
            heading = self.dice.pick(FACINGS)
            patch = footprint(at, heading, size)
            if self._has_room_for(patch):
                self.fixtures.append(placed(parts, at, heading))
                self.obstacles.append(patch)
                return at, heading
        raise RedrawError

    def add_clutter(self) -> None:
        """Call before anyone moves."""
        pieces = [
            (furniture.table(0.6, 1.0, self.dice.between(0.4, 0.78)), (0.6, 1.0)),
            (furniture.cupboard(0.45, 1.0, self.dice.between(0.8, 1.3)), (0.45, 1.0)),
            (furniture.floor_lamp(self.dice.between(1.3, 1.8)), (0.3, 0.3)),
        ]
        for parts, size in pieces:
            with suppress(RedrawError):
                self.furnish(parts, size, in_view=False)
        if not self.openings and self.dice.chance(0.5):
            x = self.dice.between(-1.5, 0.5)
            self.fixtures.append(furniture.window(self.far, (x, x + 1.2), (0.9, 2.1)))

    def add_zone(self, name: str, patch: Patch) -> None:
        self.settings["zones"][name] = {"polygon": patch.polygon}

    def person(self, build: Build, start: float = ranges.EMPTY_START) -> Human:
        """Someone who waits out of view, behind the sensor."""
        person = Human.standing(build, self._entrance(), pi / 2, start)
        person.present = (start, inf)
        self.movers.append(person)
        return person

    def animal(self, model: Model, stature: float, start: float) -> Thing:
        stance = Stance(*self._entrance(), heading=pi / 2)
        thing = Thing(model, Motion(stance, start, stature), (start, inf))
        self.movers.append(thing)
        return thing

    def send(self, mover: Mover, goal: Point, speeds: Span = ranges.INDOORS) -> None:
        """Walk there by a short free route, after waiting for others to pass if need be."""
        others = (one for one in self.movers if one is not mover)
        taken = [one.motion.last.at for one in others if one.present[1] == inf]
        require(all(dist(goal, at) >= PERSONAL_SPACE for at in taken))
        speed = self.dice.within(speeds)
        routes = self._routes(mover.motion.last.at, goal, taken)
        for wait in (0.0, 1.0, 2.0):
            mover.motion.wait(wait)
            for route in routes:
                if self.attempt(mover, partial(mover.motion.walk, route, speed)):
                    return
        raise RedrawError

    def send_out(self, mover: Mover, speeds: Span = ranges.INDOORS) -> None:
        self.send(mover, mover.motion.stances[0].at, speeds)
        mover.present = (mover.present[0], mover.motion.end)

    def attempt(self, mover: Mover, act: Callable[[], object]) -> bool:
        """Add to a script, and take it back if it runs into someone."""
        start = mover.motion.end
        act()
        others = (other for other in self.movers if other is not mover)
        if all(closest_approach(mover, other, start) >= PERSONAL_SPACE for other in others):
            return True
        mover.motion.rewind(start)
        return False

    def scene(self, *, linger: float = 3.0, **details: Any) -> Scene:
        """It ends `linger` seconds after the last script."""
        require(keep_apart(self.movers, PERSONAL_SPACE - 0.05))
        actors = [*self.movers, *self.others]
        end = max(actor.motion.end for actor in actors if isinstance(actor, Mover))
        shell = furniture.shell(self.bounds, self.openings, self.hall)
        fixtures, pose = join(shell, *self.fixtures), self.camera.pose
        return Scene(
            "", end + linger, pose, fixtures, actors, self.settings, self.bounds, **details
        )

    def _anywhere(self) -> Point:
        return self.dice.within(self.bounds.x), self.dice.between(-1.2, self.far)

    def _has_room_for(self, patch: Patch) -> bool:
        inside = all(self.bounds.holds(x, y) for x, y in patch.polygon)
        inside &= patch.y[0] > self._threshold + 0.7
        return inside and not any(_overlap(patch, other, 0.6) for other in self.obstacles)

    def _entrance(self) -> Point:
        """Each actor has their own, so that they need not queue out of view."""
        return self._entrances.pop(0), self._threshold

    def _routes(self, start: Point, goal: Point, taken: list[Point]) -> list[list[Point]]:
        """The shortest few that are free: straight, or by one or two random points."""
        low, high = (self.bounds.x[0], -1.2), (self.bounds.x[1], self.far)
        paths = self.dice.random.uniform(low, high, (2 * TRIES, 4, 2))
        paths[:, 0], paths[:, 3] = start, goal
        paths[:TRIES, 2] = (paths[:TRIES, 1] + goal) / 2
        paths[0] = np.linspace(start, goal, 4)
        paths = paths[self._are_walkable(paths, taken)]
        lengths = np.linalg.norm(np.diff(paths, axis=1), axis=2).sum(axis=1)
        return [[(x, y) for x, y in path[1:]] for path in paths[lengths.argsort()[:6]].tolist()]

    def _are_walkable(self, paths: Floats, taken: list[Point]) -> NDArray[np.bool_]:
        """The first and last steps may be close to furniture, as they are before a seat."""
        steps = np.concatenate(np.linspace(paths[:, :-1], paths[:, 1:], 30), axis=1)
        from_ends = np.linalg.norm(steps[:, :, None] - paths[:, None, ::3], axis=3).min(axis=2)
        margin = np.minimum(from_ends, ELBOW_ROOM)[..., None]

        def within(patch: Patch, grow: Floats) -> NDArray[np.bool_]:
            low, high = np.transpose(patch)
            return np.asarray(((steps > low - grow) & (steps < high + grow)).all(axis=2))

        free = within(self.bounds, -margin)
        for obstacle in self.obstacles:
            free &= ~within(obstacle, margin)
        for at in taken:
            free &= np.linalg.norm(steps - at, axis=2) >= PERSONAL_SPACE
        return np.asarray(free.all(axis=1))


def footprint(at: Point, heading: float, size: Point) -> Patch:
    """Of a piece that faces along or across the view."""
    x, y = size if heading in (0.0, pi) else size[::-1]
    return Patch((at[0] - x / 2, at[0] + x / 2), (at[1] - y / 2, at[1] + y / 2))


def _overlap(one: Patch, other: Patch, gap: float) -> bool:
    return all(a[0] - gap < b[1] and b[0] - gap < a[1] for a, b in zip(one, other, strict=True))
