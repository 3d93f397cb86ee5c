"""Scenes in which someone leaves a thing behind."""

from math import inf, pi

from depthcount.sources.simulator import furniture, postures, things
from depthcount.sources.simulator.actors import Human, Model, Thing
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.crowds import visit
from depthcount.sources.simulator.kinds.ranges import Dice, require
from depthcount.sources.simulator.kinds.room import Room, footprint
from depthcount.sources.simulator.kinds.sitting import take_seat, unburdened
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.postures import Seat, ahead_of
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.shapes import Point

GRIP = 0.55  # metres from someone to the middle of the chair that they push


def moved_chair(dice: Dice) -> Scene:
    """They push a chair some way, and in half of the scenes sit on it before they leave."""
    room = Room(dice)
    room.add_clutter()
    old, heading, shove = room.spot(0.6), dice.between(-pi, pi), dice.between(0.6, 1.5)
    new = ahead_of(old, heading, shove)
    require(room.sees(new, (0.4, 1.2)))
    require(all(room.is_free(ahead_of(old, heading, n / 4 - GRIP), 0.4) for n in range(11)))
    person = room.person(unburdened(dice.adult()))
    room.obstacles.append(footprint(old, 0.0, (0.4, 0.4)))
    room.send(person, ahead_of(old, heading, -GRIP))
    person.motion.turn(heading).ease(0.6, lean=0.25, arm=0.4, forearm=0.9)
    chair = Motion(Stance(*old, heading=heading)).until(person.motion.end)
    chair.follow(person.motion.walk([ahead_of(new, heading, -GRIP)], 0.6), ahead=GRIP)
    person.motion.ease(0.6, **postures.UPRIGHT)
    room.obstacles[-1] = footprint(new, 0.0, (0.4, 0.4))
    if dice.chance(0.5):
        take_seat(room, person, seat := Seat(new, heading))
        person.motion.wait(dice.between(4, 10))
        postures.stand_up(person, seat)
    model = Model(furniture.chair(dice.within(ranges.CHAIR_BACK)))
    return _walk_off(room, person, Thing(model, chair), new)


def dropped_bag(dice: Dice) -> Scene:
    room = Room(dice)
    room.add_clutter()
    person, height = room.person(unburdened(dice.adult())), dice.within(ranges.BAG_HEIGHT)
    room.send(person, room.spot(0.7, heights=(0.1, 1.4)))
    bag = _carried(person, z=0.75 - height, ahead=0.0, left=0.42).ease(0.7, z=0.0)
    person.motion.ease(0.7, lean=0.5).ease(0.7, lean=0.0).wait(dice.between(0, 3))
    room.obstacles.append(footprint(bag.last.at, 0.0, (0.3, 0.3)))
    return _walk_off(room, person, _brought(things.bag(height), bag), bag.last.at)


def coat_on_hook(dice: Dice) -> Scene:
    room = Room(dice)
    x = room.wall_spot()
    room.add_clutter()
    person, before = room.person(unburdened(dice.adult())), (x, room.far - 0.6)
    require(room.is_free(before))
    room.send(person, before)
    coat = _carried(person, z=1.15, ahead=0.2, left=0.25, morph=1.0)
    hook = {"x": x, "y": room.far, "z": dice.within(ranges.HOOK_HEIGHT)}
    coat.ease(1.5, **hook, heading=coat.nearest_heading(-pi / 2), morph=0.0)
    person.motion.turn(pi / 2).ease(1.0, arm=1.6, forearm=2.2).ease(0.8, **postures.UPRIGHT)
    return _walk_off(room, person, _brought(things.coat(), coat), (x, room.far - 0.3))


def _carried(person: Human, z: float, ahead: float, left: float, morph: float = 0.0) -> Motion:
    first = person.motion.stances[0]
    stance = Stance(*first.at, z, first.heading, morph=morph)
    return Motion(stance, person.present[0]).follow(person.motion, ahead, left)


def _brought(model: Model, motion: Motion) -> Thing:
    return Thing(model, motion, (motion.times[0], inf))


def _walk_off(room: Room, person: Human, thing: Thing, at: Point) -> Scene:
    room.add_zone("corner", footprint(at, 0.0, (1.4, 1.4)))
    room.others.append(thing)
    parting = person.motion.end
    visit(room, person, stops=room.dice.pick((0, 1)))
    return room.scene(linger=15, left_behind=parting)
