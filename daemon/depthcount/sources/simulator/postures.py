"""Sitting down, lying down and getting up again, added to a person's script."""

from math import cos, pi, sin
from typing import NamedTuple

from depthcount.sources.simulator.actors import Human
from depthcount.sources.simulator.body import HIP_HEIGHT
from depthcount.sources.simulator.shapes import Point

UPRIGHT = {"lean": 0.0, "thigh": 0.0, "shin": 0.0, "arm": 0.0, "forearm": 0.2, "roll": 0.0}
SEATED = {"thigh": 1.5, "shin": 0.25, "arm": 0.2, "forearm": 1.35, "roll": 0.0}
RISING = {"lean": 0.6, "thigh": 0.95, "shin": -0.3, "arm": 0.3, "forearm": 0.8}
LYING = {"lean": -1.5, "thigh": pi / 2, "shin": pi / 2, "arm": 1.5, "forearm": 1.6}
HIP_RADIUS = 0.09


class Seat(NamedTuple):
    at: Point  # under the hips
    heading: float
    height: float = 0.45
    reach: float = 0.6  # from the hips to where one stands before sitting

    @property
    def approach(self) -> Point:
        return ahead_of(self.at, self.heading, self.reach)


def ahead_of(at: Point, heading: float, metres: float) -> Point:
    return at[0] + metres * cos(heading), at[1] + metres * sin(heading)


def seated(person: Human, seat: Seat, lean: float = -0.15) -> dict[str, float]:
    heading = person.motion.nearest_heading(seat.heading)
    hips = {"x": seat.at[0], "y": seat.at[1], "z": seat.height + HIP_RADIUS}
    return SEATED | hips | {"heading": heading, "lean": lean}


def start_seated(person: Human, seat: Seat) -> None:
    person.motion.stances = [person.motion.last._replace(**seated(person, seat))]


def sit_down(person: Human, seat: Seat, lean: float = -0.15) -> None:
    """From the seat's approach."""
    person.motion.turn(seat.heading)
    _crouch(person, seat)
    person.motion.ease(0.8, **seated(person, seat, lean))


def stand_up(person: Human, seat: Seat) -> None:
    _crouch(person, seat)
    _straighten(person, seat.approach)


def lie_down(person: Human, at: Point, heading: float, surface: float) -> None:
    """From sitting, onto the back, with the feet towards `heading`."""
    heading = person.motion.nearest_heading(heading)
    hips = {"x": at[0], "y": at[1], "z": surface + HIP_RADIUS + 0.02}
    person.motion.ease(1.5, **hips, heading=heading, shin=pi / 2, lean=-0.3).ease(1.5, **LYING)


def sit_up(person: Human, seat: Seat) -> None:
    """From lying, onto the edge of the bed."""
    person.motion.ease(1.5, **SEATED | {"shin": pi / 2, "lean": -0.1})
    person.motion.ease(1.5, **seated(person, seat, 0.1))


def lie_on_floor(person: Human, seconds: float) -> None:
    """Squat, lie back where they stand, stay, and get up again."""
    motion, start = person.motion, person.motion.last
    squat = {"z": 0.22 * person.build.height, "lean": 0.6, "thigh": 1.7, "shin": -0.6}
    motion.ease(1.0, **squat).ease(0.8, z=HIP_RADIUS, thigh=2.1, shin=1.0, lean=0.1, forearm=1.3)
    motion.ease(1.2, **LYING).wait(seconds)
    motion.ease(1.2, thigh=2.1, shin=1.0, lean=0.2, arm=0.3).ease(1.0, **squat)
    _straighten(person, start.at)


def _crouch(person: Human, seat: Seat) -> None:
    x, y = ahead_of(seat.at, seat.heading, 0.55 * seat.reach)
    z = max(0.41 * person.build.height, seat.height + HIP_RADIUS)
    person.motion.ease(0.7, x=x, y=y, z=z, **RISING)


def _straighten(person: Human, at: Point) -> None:
    person.motion.ease(0.8, x=at[0], y=at[1], z=HIP_HEIGHT * person.build.height, **UPRIGHT)
