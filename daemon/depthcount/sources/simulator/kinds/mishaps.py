"""Scenes in which something happens to the sensor."""

from math import cos, radians, sin

from depthcount.counting.camera import Pose
from depthcount.sources.simulator.actors import Model, Thing
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.crowds import stroll, visit
from depthcount.sources.simulator.kinds.ranges import Dice, require
from depthcount.sources.simulator.kinds.room import Room, footprint
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.scene import Blindness, Bump, Scene, Sunlight
from depthcount.sources.simulator.shapes import ellipsoid


def bumped(dice: Dice) -> Scene:
    """The sensor is knocked up or down and rolls a little, with or without someone in view."""
    room = Room(dice)
    room.add_clutter()
    stroll(room, first := room.person(dice.anyone()))
    stays = dice.chance(0.5)
    if not stays:
        room.send_out(first)
    moment, pose = first.motion.end + 3, room.camera.pose
    if stays:
        first.motion.until(moment + dice.between(1, 8))
        visit(room, first, stops=1)
    pitch = pose.pitch + dice.sign() * dice.within(ranges.BUMP)
    require(ranges.TILTED[0] <= pitch <= ranges.OVERHEAD[1])
    bump = Bump(moment, Pose(pose.height, pitch, pose.roll + dice.between(-3, 3)))
    visit(room, room.person(dice.anyone(), max(first.motion.end, moment + 5)))
    return room.scene(bump=bump, blindness=Blindness((moment, moment + 1), None))


def covered(dice: Dice) -> Scene:
    """Something is held over the lens for a while. In half of the scenes a person waits."""
    room = Room(dice)
    room.add_clutter()
    waits = dice.chance(0.5)
    start, seconds = 12.0, dice.between(5, 25)
    person = room.person(dice.anyone(), ranges.EMPTY_START if waits else start + seconds + 4)
    if waits:
        stroll(room, person)
        start = person.motion.end
        person.motion.wait(seconds + 5)
    visit(room, person, stops=1)
    room.others.append(_cover(room.camera.pose, start, seconds))
    return room.scene(blindness=Blindness((start, start + seconds + 0.3), None))


def sun_patch(dice: Dice) -> Scene:
    """Sunlight blinds one zone for a while, and someone visits the other."""
    room = Room(dice)
    sunny = footprint(room.spot(0.6, heights=(0.0, 1.0)), 0.0, (1.1, 1.1))
    room.obstacles.append(sunny)
    shaded = room.spot(0.75)
    room.add_zone("sunny", sunny)
    room.add_zone("shaded", footprint(shaded, 0.0, (1.1, 1.1)))
    room.obstacles.append(footprint(shaded, 0.0, (0.5, 0.5)))
    room.add_clutter()
    del room.obstacles[1]
    person = room.person(dice.anyone(), start=9.0)
    room.send(person, shaded)
    person.motion.wait(5)
    room.send_out(person)
    during = (5.0, person.motion.end + 2)
    return room.scene(
        linger=10, sunlight=Sunlight(during, sunny), blindness=Blindness(during, "sunny")
    )


def _cover(pose: Pose, start: float, seconds: float) -> Thing:
    pitch = radians(pose.pitch)
    aside = Stance(0.8, 0.25 * cos(pitch), pose.height - 0.25 * sin(pitch))
    motion = Motion(aside, start).ease(0.3, x=0.0).wait(seconds).ease(0.3, x=aside.x)
    return Thing(Model(ellipsoid((0, 0, 0), (0.2, 0.2, 0.2))), motion, (start, motion.end))
