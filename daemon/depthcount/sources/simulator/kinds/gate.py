"""A counting line with traffic over it, one group after another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, pi, radians, tan
from typing import Self

from depthcount.counting.camera import Pose
from depthcount.sources.simulator import furniture
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.ranges import Dice, RedrawError, require
from depthcount.sources.simulator.kinds.survey import Mover, Survey, frame_times, keep_apart
from depthcount.sources.simulator.motion import Motion
from depthcount.sources.simulator.scene import Passage, Patch, Scene, line_settings
from depthcount.sources.simulator.shapes import Parts, Point, join, placed
from depthcount.sources.simulator.truth import WORKING_RANGE

HALF_WIDTH = 1.25  # of the line and of the doorway
RUN_UP = 5.0  # metres of route on each side of the line, which is far out of view
SLOT = 1 / ranges.WALKER_FPS  # groups move in time by whole slots, so their frames stay the same
TRIES = 12


@dataclass(frozen=True)
class Gate:
    """Traffic runs along the view, through a doorway in the far wall, or across the view."""

    pose: Pose
    centre: Point
    across: bool
    wall: float

    @classmethod
    def draw(cls, dice: Dice, overhead: bool) -> Self:
        pose = dice.mount(ranges.OVERHEAD if overhead else ranges.TILTED)
        slant = pose.pitch + dice.between(-1, 1) * (4 if overhead else 12)
        y = min((pose.height - 1.2) / tan(radians(slant)), dice.between(2.5, 4.3))
        centre = (dice.between(-0.15, 0.15) * max(y, 1), y)
        return cls(pose, centre, dice.chance(0.3), y + dice.between(1.4, 2.5))

    def point(self, aside: float, beyond: float) -> Point:
        x, y = (beyond, aside) if self.across else (aside, beyond)
        return self.centre[0] + x, self.centre[1] + y

    def route(self, lane: float, slant: float, inward: bool, exit_side: int) -> list[Point]:
        """Over the line at `lane`, drifting sideways by `slant` metres on either side of it."""
        points = [self.point(lane - slant, -RUN_UP), self.point(lane - slant, -1.3)]
        points.append(self.point(lane + slant, 1.3))
        if self.across:
            points.append(self.point(lane + slant, RUN_UP))
        else:
            hall = self.wall - self.centre[1] + furniture.HALL_WIDTH / 2
            points += [self.point(lane + slant, hall), self.point(exit_side * 4.0, hall)]
        return points if inward else points[::-1]

    def time_at_line(self, motion: Motion) -> float:
        axis = 0 if self.across else 1
        gaps = motion.places_at(motion.times)[:, axis] - self.centre[axis]
        key = int(abs(gaps[:-1]).argmin())
        pace = (motion.times[key + 1] - motion.times[key]) / (gaps[key + 1] - gaps[key])
        return float(motion.times[key] - gaps[key] * pace)

    def empty_scene(self, dice: Dice) -> Scene:
        x = self.centre[0]
        half = RUN_UP + 1 if self.across else dice.between(1.6, 3)
        room = Patch((x - half, x + half), (-6, self.wall))
        doorway = ((x - HALF_WIDTH, x + HALF_WIDTH), (0.0, furniture.DOOR_HEIGHT))
        shell = furniture.shell(room, [] if self.across else [doorway])
        line = line_settings(
            self.point(-HALF_WIDTH, 0), self.point(HALF_WIDTH, 0), self.point(0, 1)
        )
        fixtures = join(shell, *self._clutter(dice))
        return Scene("", 0, self.pose, fixtures, settings={"lines": {"door": line}}, bounds=room)

    def _clutter(self, dice: Dice) -> list[Parts]:
        pieces = (furniture.table(0.5, 1.2, 0.75), furniture.cupboard(0.4, 0.9, 1.1))
        sides = (1,) if self.across else (-1, 1)
        return [
            placed(
                dice.pick(pieces),
                self.point(side * 1.55, dice.between(-0.7, 0.7)),
                pi / 2 * self.across,
            )
            for side in sides
            if dice.chance(0.6)
        ]


DrawGroup = Callable[[Dice, Gate], Sequence[Mover]]


def traffic(
    dice: Dice, overhead: bool, draw_group: DrawGroup, groups: int, fps: int = ranges.WALKER_FPS
) -> Scene:
    """Each group comes into view just after the one before has left it."""
    gate = Gate.draw(dice, overhead)
    empty = gate.empty_scene(dice)
    actors: list[Mover] = []
    clock = ranges.EMPTY_START
    for _ in range(groups):
        group, first, last = _fitting_group(dice, partial(draw_group, dice, gate), empty, fps)
        delay = ceil((clock - first) / SLOT) * SLOT
        for mover in group:
            mover.motion.delay(delay)
            mover.present = (first + delay, last + delay)
        actors += group
        clock = last + delay + dice.between(0, 0.6)
    return replace(empty, duration=clock + 2.5, actors=actors)


def _fitting_group(
    dice: Dice, draw: Callable[[], Sequence[Mover]], empty: Scene, fps: int
) -> tuple[Sequence[Mover], float, float]:
    """A group that keeps the conditions, and the times between which it shows."""
    for _ in range(TRIES):
        with suppress(RedrawError):
            group, phase = draw(), dice.between(0, SLOT)
            for mover in group:
                mover.motion.delay(phase)  # so that passages fall anywhere between two frames
            return group, *_showing(group, replace(empty, actors=group), fps)
    raise RedrawError


def _showing(group: Sequence[Mover], scene: Scene, fps: int) -> tuple[float, float]:
    survey = Survey(scene)
    for passage in scene.passages:
        _require_countable(survey, passage, fps)
    start = min(mover.motion.times[0] for mover in group) - 1 / fps
    times = list(frame_times(start, max(mover.motion.end for mover in group) + 1 / fps, fps))
    first = next((time for time in times if survey.shows_an_actor(time)), times[0])
    last = next((time for time in reversed(times) if survey.shows_an_actor(time)), times[-1])
    showing = (first - 1.5 / fps, last + 1.5 / fps)
    require(not any(map(survey.shows_an_actor, showing)))
    if scene.people:
        require(any(person.seen for time in times for person in survey.people_at(time)))
    for mover in group:
        mover.present = showing
    require(keep_apart(group, 0.3))
    return showing


def _require_countable(survey: Survey, passage: Passage, fps: int) -> None:
    def in_view(start: float, end: float) -> int:
        people = (survey.people_at(time)[passage.person] for time in frame_times(start, end, fps))
        return sum(person.presence == "in_view" for person in people)

    moment = passage.offset
    distance = survey.people_at(moment)[passage.person].distance
    require(WORKING_RANGE[0] <= distance <= WORKING_RANGE[1])
    require(in_view(moment - 1.5, moment) >= ranges.FRAMES_ON_EACH_SIDE)
    require(in_view(moment, moment + 1.5) >= ranges.FRAMES_ON_EACH_SIDE)
