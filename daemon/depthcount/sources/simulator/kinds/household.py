"""Scenes with doors, curtains and pets."""

from contextlib import suppress
from dataclasses import replace
from math import inf, pi

from depthcount.sources.simulator import furniture, things
from depthcount.sources.simulator.actors import Human, Thing
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.crowds import stroll
from depthcount.sources.simulator.kinds.ranges import Dice, RedrawError, require
from depthcount.sources.simulator.kinds.room import Room
from depthcount.sources.simulator.kinds.sitting import add_sofa
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.postures import Seat
from depthcount.sources.simulator.scene import Patch, Scene, line_settings
from depthcount.sources.simulator.shapes import Span

DOOR_WIDTH = 0.9
SHUT, OPEN = 0.0, -1.65  # a door opens into the room


def swinging_door(dice: Dice) -> Scene:
    """Nobody is there, and the door sweeps over a counting line."""
    room = Room(dice)
    leaf = _add_door(room)
    x, y = leaf.last.x, room.far - dice.between(0.2, 0.6)
    line = line_settings((x - 0.3, y), (x + DOOR_WIDTH + 0.3, y), (x, y - 1))
    room.settings["lines"] = {"door": line}
    room.add_clutter()
    leaf.until(ranges.EMPTY_START)
    for _ in range(6):
        _swing(dice, leaf).wait(dice.between(0, 4))
    return room.scene(linger=8)


def through_door(dice: Dice) -> Scene:
    """Someone opens a door that is in view, comes in, and leaves by it. It may stay open."""
    room = Room(dice)
    leaf = _add_door(room, ajar=False)
    room.add_clutter()
    x = leaf.last.x + DOOR_WIDTH / 2 + 0.05
    hall = room.far + furniture.HALL_WIDTH / 2
    outside, corner, inside = (x + dice.sign() * 2.5, hall), (x, hall), (x, room.far - 1.3)
    require(room.is_free(inside))
    person = Human.standing(dice.anyone(), outside, start=ranges.EMPTY_START)
    room.movers.append(person)
    speed = dice.within(ranges.INDOORS)
    leaf.until(person.motion.walk([corner, (x, room.far + 0.45)], speed).end).ease(
        1.2, heading=OPEN
    )
    person.motion.wait(0.7).walk([inside], speed)
    for _ in range(2):
        stroll(room, person)
    room.send(person, inside)
    leaf.until(person.motion.walk([(x, room.far + 0.45)], speed).end)
    if dice.chance(0.5):
        person.motion.until(leaf.ease(1.2, heading=SHUT).end)
    person.motion.walk([corner, outside], speed)
    return room.scene(linger=10)


def curtain(dice: Dice) -> Scene:
    room = Room(dice)
    cloth = _add_curtain(room)
    room.add_clutter()
    cloth.until(ranges.EMPTY_START)
    for _ in range(2):
        _stir(dice, cloth)
    return room.scene(linger=8)


def pets(dice: Dice) -> Scene:
    """A large dog and a robot vacuum roam, and a cat climbs the sofa and its back."""
    room = Room(dice)
    seats = add_sofa(room)
    room.add_clutter()
    _let_pets_roam(room, seats[0], until=40, rest=4)
    return room.scene()


def without_people(dice: Dice, seconds: float, pause: Span) -> Scene:
    """Pets, a door, a curtain and drift. Each rests for a `pause` between its moves."""
    room = Room(dice)
    leaf, cloth, seats = _add_door(room), _add_curtain(room), add_sofa(room)
    room.add_clutter()
    while leaf.end < seconds:
        _swing(dice, leaf.wait(dice.within(pause)))
    while cloth.end < seconds:
        _stir(dice, cloth.wait(dice.within(pause)))
    _let_pets_roam(room, seats[0], until=seconds, rest=pause[1])
    return replace(room.scene(), duration=seconds)


def _add_door(room: Room, ajar: bool = True) -> Motion:
    hinge = room.wall_spot() - DOOR_WIDTH / 2
    span = (hinge, hinge + DOOR_WIDTH)
    room.openings.append((span, (0.0, furniture.DOOR_HEIGHT)))
    room.obstacles.append(Patch((hinge - 0.1, span[1]), (room.far - DOOR_WIDTH, room.far)))
    heading = room.dice.pick((SHUT, OPEN)) if ajar else SHUT
    leaf = Motion(Stance(hinge, room.far, heading=heading))
    room.others.append(Thing(things.door_leaf(DOOR_WIDTH), leaf))
    return leaf


def _swing(dice: Dice, leaf: Motion) -> Motion:
    heading = SHUT if leaf.last.heading < -0.1 else OPEN * dice.between(0.4, 1)
    return leaf.ease(dice.between(0.7, 3), heading=heading)


def _add_curtain(room: Room) -> Motion:
    x, half = room.wall_spot(), room.dice.between(0.45, 0.7)
    room.fixtures.append(furniture.window(room.far, (x - half, x + half), (0.9, 2.1)))
    room.obstacles.append(Patch((x - half, x + half), (room.far - 0.5, room.far)))
    cloth = Motion(Stance(x, room.far - 0.25, heading=-pi / 2))
    room.others.append(Thing(things.curtain(2 * half, 2.25), cloth))
    return cloth


def _stir(dice: Dice, cloth: Motion) -> None:
    """It billows for a while, and is then drawn open or shut."""
    cloth.sway(dice.between(10, 20), period=dice.between(2, 4), swing=dice.between(0.4, 1))
    cloth.ease(dice.between(1.5, 4), morph=1 - cloth.last.morph).wait(3)


def _let_pets_roam(room: Room, perch: Seat, until: float, rest: float) -> None:
    dice = room.dice
    small, large = dice.within(ranges.CAT), dice.within(ranges.LARGE_DOG)
    cat = room.animal(things.pet(small), 1.5 * small, ranges.EMPTY_START)
    dog = room.animal(things.pet(large), 1.5 * large, ranges.EMPTY_START)
    vacuum = room.animal(things.robot_vacuum(), inf, ranges.EMPTY_START)
    _climb(room, cat, perch, rest)
    while (pet := min(cat, dog, vacuum, key=lambda one: one.motion.end)).motion.end < until:
        with suppress(RedrawError):
            speeds = ranges.VACUUM_SPEED if pet is vacuum else ranges.PET_SPEED
            room.send(pet, room.spot(0.5, heights=(0.1, 0.5)), speeds)
        pet.motion.wait(dice.between(0.1, 1) * rest)


def _climb(room: Room, cat: Thing, perch: Seat, rest: float) -> None:
    """Onto the seat, then onto the back, where its head is over a metre up, and down again."""
    room.send(cat, perch.approach, ranges.PET_SPEED)
    motion = cat.motion.turn(perch.heading + pi)
    back = perch._replace(reach=-0.33).approach
    steps = [(perch.at, furniture.SEAT_HEIGHT), (back, furniture.SOFA_BACK)]
    for (x, y), z in [*steps, steps[0], (perch.approach, 0.0)]:
        motion.ease(0.3, z=max(z, motion.last.z) + 0.1).ease(0.3, x=x, y=y, z=z)
        motion.turn(perch.heading + pi / 2).wait(rest * room.dice.between(0.5, 2) * (z > 0))
