"""Short scenes that each try a segmenter in one way."""

from dataclasses import replace
from math import inf, pi

from depthcount.counting.camera import Pose
from depthcount.sources.simulator import body, furniture, things
from depthcount.sources.simulator.actors import Actor, Human, Model, Thing
from depthcount.sources.simulator.kinds import ranges, sitting
from depthcount.sources.simulator.kinds.ranges import Dice, require
from depthcount.sources.simulator.kinds.room import Room
from depthcount.sources.simulator.look import Look
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.scene import Scene
from depthcount.sources.simulator.shapes import DARK, TRAITS, Parts, box, join

LONGEST = 12.0  # seconds
SLEEPER_SECONDS = 24.0


class InBlack(Human):
    """Their coat returns no depth."""

    def pose(self, offset: float, parts: Parts) -> None:
        super().pose(offset, parts)
        parts[body.SHOULDERS : body.LEGS, TRAITS, DARK] = 1


def general(dice: Dice) -> Scene:
    return _visited(_furnished(dice), people=2)


def shadows(dice: Dice) -> Scene:
    look = Look(dice.within(ranges.FAR_LAMP), dice.within(ranges.STRONG_LAMP))
    return _visited(_furnished(dice), look)


def color_camouflage(dice: Dice) -> Scene:
    return _visited(_furnished(dice), Look(camouflage=True))


def depth_camouflage(dice: Dice) -> Scene:
    """Someone slides a board along a wall, stops for a moment, and goes on."""
    wall = dice.within(ranges.NEAR_WALL)
    outside = 0.6 * wall + 1.6
    person = Human.standing(dice.adult(), (-outside, wall - 0.35), 0.0, ranges.EMPTY_START)
    person.motion.ease(0.1, arm=0.9, forearm=1.6)
    for x in (dice.between(-0.8, -0.2), outside):
        person.motion.walk([(x, wall - 0.35)], dice.between(0.7, 1.0)).wait(1.5)
    face = 0.35 - dice.within(ranges.BOARD_THICKNESS)
    board = Model(box((0.3, 0.3 + dice.within(ranges.BOARD_WIDTH)), (face, 0.35), (0.7, 1.5)))
    carried = Motion(Stance(-outside, wall - 0.35)).follow(person.motion)
    actors: list[Actor] = [person, Thing(board, carried, (ranges.EMPTY_START, inf))]
    fixtures = join(furniture.floor(), furniture.far_wall(wall, (-9, 9)))
    return Scene("", LONGEST, Pose(dice.between(2, 2.4), dice.between(22, 32)), fixtures, actors)


def moved_background(dice: Dice) -> Scene:
    """A cupboard that was part of the room slides aside."""
    room = _furnished(dice)
    old, new = room.spot(0.6), room.spot(0.6)
    require(abs(old[0] - new[0]) > 0.8)
    motion = Motion(Stance(*old), stature=inf).until(ranges.EMPTY_START)
    motion.ease(3.0, x=new[0], y=new[1])
    room.others.append(Thing(Model(furniture.cupboard(0.5, 0.6, 1.2)), motion))
    return room.scene()


def crowded_start(dice: Dice) -> Scene:
    room = _furnished(dice)
    for _ in range(3):
        room.movers.append(Human.standing(dice.anyone(), room.spot()))
    for person in room.movers:
        room.send(person, room.spot())
    return _cut(room.scene())


def black_objects(dice: Dice) -> Scene:
    """Someone in a black coat, and a black dog."""
    room = _furnished(dice)
    plain = room.person(dice.adult())
    room.movers[-1] = InBlack(plain.build, plain.motion, plain.present)
    dog = things.pet(dice.within(ranges.DOG))
    for shape in (dog.parts, dog.swung):
        if shape is not None:
            shape[:, TRAITS, DARK] = 1
    room.animal(dog, 0.8, ranges.EMPTY_START)
    return _visited(room, people=0)


def asleep(dice: Dice) -> Scene:
    return _cut(sitting.sleeper(dice, seconds=30), SLEEPER_SECONDS)


def light_switch(dice: Dice) -> Scene:
    look = Look(lamp_share=dice.within(ranges.STRONG_LAMP), lamp_off=_outage(dice))
    return _visited(_furnished(dice), look)


def auto_exposure(dice: Dice) -> Scene:
    return _visited(_furnished(dice), Look(hunting=dice.within(ranges.HUNTING)))


def darkness(dice: Dice) -> Scene:
    return _visited(_furnished(dice), Look(lamp_off=_outage(dice), night=True))


def television(dice: Dice) -> Scene:
    """Half of the screens return no depth. Someone stands before it for a while."""
    room = Room(dice)
    x = room.wall_spot()
    screen = (x - 0.6, x + 0.6), (room.far - 0.06, room.far), (0.7, 1.4)
    room.fixtures.append(box(*screen, dark=dice.chance(0.5)))
    room.send(room.person(dice.anyone()), (x, room.far - 0.6))
    scene = _cut(room.scene())
    return replace(scene, look=Look(television=len(scene.fixtures) - 1))


def misregistration(dice: Dice) -> Scene:
    """Colour is some pixels off, and in half of the scenes a frame late too."""
    shift = dice.sign() * dice.within(ranges.COLOR_SHIFT), dice.between(-3, 3)
    return _visited(_furnished(dice), Look(shift=shift, lag=dice.pick((0.0, 1 / 30))), people=2)


def _furnished(dice: Dice) -> Room:
    room = Room(dice)
    room.add_clutter()
    return room


def _visited(room: Room, look: Look | None = None, people: int = 1) -> Scene:
    for _ in range(people):
        room.person(room.dice.anyone())
    for _ in range(2):
        for mover in room.movers:
            room.send(mover, room.spot())
            mover.motion.turn(room.dice.between(-pi, pi)).wait(room.dice.between(0, 1.5))
    return replace(_cut(room.scene()), look=look or Look())


def _outage(dice: Dice) -> tuple[float, float]:
    return dice.between(4, 6), dice.between(8, 10)


def _cut(scene: Scene, seconds: float = LONGEST) -> Scene:
    return replace(scene, duration=min(scene.duration, seconds))
