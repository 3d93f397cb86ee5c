"""Who and what goes over a counting line together. Each group is on the line at time 0."""

from dataclasses import dataclass
from math import atan2, inf, sqrt
from typing import Self, TypeVar

from depthcount.sources.simulator import things
from depthcount.sources.simulator.actors import Human, Model, Thing
from depthcount.sources.simulator.body import NO_BAG, Build
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.gate import Gate
from depthcount.sources.simulator.kinds.ranges import Dice
from depthcount.sources.simulator.kinds.survey import Mover
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.shapes import Span

M = TypeVar("M", Human, Thing)


@dataclass(frozen=True)
class Course:
    """What the members of a group share."""

    gate: Gate
    speed: float
    lane: float
    slant: float
    inward: bool
    exit_side: int

    @classmethod
    def draw(cls, dice: Dice, gate: Gate, speed: Span = ranges.WALKING, room: float = 0.5) -> Self:
        """`room` is how far from the middle of the line the group may pass."""
        lane, slant = dice.between(-room, room), dice.between(-room, room) / 2
        return cls(gate, dice.within(speed), lane, slant, dice.chance(0.5), dice.sign())

    def walker(self, build: Build, *, aside: float = 0.0, behind: float = 0.0) -> Human:
        return self.send(Human.standing(build, (0, 0)), aside, behind)

    def thing(self, model: Model, stature: float = inf, behind: float = 0.0) -> Thing:
        return self.send(Thing(model, Motion(Stance(0, 0), stature=stature)), 0.0, behind)

    def send(self, mover: M, aside: float, behind: float) -> M:
        # Those who walk abreast part in the hall, each to their own side.
        side = self.exit_side if aside == 0 else 1 if aside > 0 else -1
        start, *route = self.gate.route(self.lane + aside, self.slant, self.inward, side)
        heading = atan2(route[0][1] - start[1], route[0][0] - start[0])
        motion = mover.motion
        # A phase that differs from one to the next keeps a group out of step.
        phase = 50 * (motion.last.z + self.speed)
        motion.stances = [
            motion.last._replace(x=start[0], y=start[1], heading=heading, phase=phase)
        ]
        motion.walk(route, self.speed, flying=True)
        motion.delay(behind / self.speed - self.gate.time_at_line(motion))
        return mover


def alone(dice: Dice, gate: Gate) -> list[Mover]:
    return [Course.draw(dice, gate).walker(dice.anyone())]


def runner(dice: Dice, gate: Gate) -> list[Mover]:
    return [Course.draw(dice, gate, ranges.RUNNING).walker(dice.anyone())]


def abreast(dice: Dice, gate: Gate) -> list[Mover]:
    return _side_by_side(dice, gate, dice.adult(), dice.adult())


def child_beside_adult(dice: Dice, gate: Gate) -> list[Mover]:
    return _side_by_side(dice, gate, dice.child(), dice.adult())


def queue(dice: Dice, gate: Gate) -> list[Mover]:
    course = Course.draw(dice, gate)
    places = range(dice.pick((3, 4, 5)))
    return [course.walker(dice.anyone(), behind=n * ranges.QUEUE_SPACING) for n in places]


def opposing(dice: Dice, gate: Gate) -> list[Mover]:
    """They pass each other within half a metre of the line."""
    one, other = dice.anyone(), dice.anyone()
    course = Course.draw(dice, gate, room=0.25)
    speed = dice.within(ranges.WALKING)
    back = Course(gate, speed, course.lane, course.slant, not course.inward, course.exit_side)
    aside = dice.sign() * _spacing(dice, one, other) / 2
    behind = dice.between(-0.5, 0.5)
    return [course.walker(one, aside=aside), back.walker(other, aside=-aside, behind=behind)]


def cart(dice: Dice, gate: Gate) -> list[Mover]:
    course = Course.draw(dice, gate)
    pusher = Human.standing(dice.adult()._replace(bag=NO_BAG), (0, 0))
    pusher.motion.stances = [pusher.motion.last._replace(lean=0.1, arm=0.4, forearm=1.3)]
    trolley = course.thing(things.cart(dice.within(ranges.CART_LOAD)), behind=-1.0)
    return [course.send(pusher, 0.0, 0.0), trolley]


def pet(dice: Dice, gate: Gate) -> list[Mover]:
    shoulder = dice.within(dice.pick((ranges.CAT, ranges.DOG, ranges.LARGE_DOG)))
    return [Course.draw(dice, gate, ranges.PET_SPEED).thing(things.pet(shoulder), 1.5 * shoulder)]


def robot_vacuum(dice: Dice, gate: Gate) -> list[Mover]:
    return [Course.draw(dice, gate, ranges.VACUUM_SPEED).thing(things.robot_vacuum())]


def turning_back(dice: Dice, gate: Gate) -> list[Mover]:
    course = Course.draw(dice, gate)
    start, corner, *_ = gate.route(course.lane, 0.0, course.inward, course.exit_side)
    way = [] if course.inward or gate.across else [corner]
    beyond = dice.within(ranges.TURNING_POINT) * (1 if course.inward else -1)
    person = Human.standing(dice.anyone(), start)
    person.motion.walk([*way, gate.point(course.lane, beyond)], course.speed)
    person.motion.wait(dice.between(0, 2)).walk([*way, start], course.speed)
    return [person]


def _side_by_side(dice: Dice, gate: Gate, one: Build, other: Build) -> list[Mover]:
    course = Course.draw(dice, gate, room=0.25)
    aside = dice.sign() * _spacing(dice, one, other) / 2
    behind = dice.between(-0.15, 0.15)
    return [course.walker(one, aside=aside), course.walker(other, aside=-aside, behind=behind)]


def _spacing(dice: Dice, *pair: Build) -> float:
    widths = (0.13 * build.height * sqrt(build.girth) + build.coat for build in pair)
    return sum(widths) + dice.within(ranges.SHOULDER_GAP)
