"""Scenes in which people move about a room, hide, and come and go."""

from contextlib import suppress
from math import atan2, inf, pi

from depthcount.sources.simulator import furniture
from depthcount.sources.simulator.actors import ALWAYS, Human, Reflection
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.ranges import Dice, RedrawError, require
from depthcount.sources.simulator.kinds.room import Room, footprint
from depthcount.sources.simulator.kinds.sitting import add_sofa, leave_seat, take_seat, unburdened
from depthcount.sources.simulator.kinds.survey import Survey
from depthcount.sources.simulator.postures import Seat, ahead_of
from depthcount.sources.simulator.scene import Patch, Scene
from depthcount.sources.simulator.shapes import Point, mirrored

CALIBRATION_SECONDS = 2.0


def visit(room: Room, person: Human, stops: int = 2) -> None:
    """Stand at a few places, and leave."""
    for _ in range(stops):
        stroll(room, person)
    room.send_out(person)


def stroll(room: Room, person: Human) -> None:
    """Go somewhere and stand there. In a full room they may stay where they are."""
    for _ in range(6):
        with suppress(RedrawError):
            room.send(person, room.spot())
            break
    person.motion.wait(room.dice.between(0.5, 6))


def crowd(dice: Dice, sizes: tuple[int, ...]) -> Scene:
    """Up to two of them sit down, and the others mingle."""
    room = Room(dice)
    seats = add_sofa(room)
    room.add_zone("middle", footprint(room.spot(), 0.0, (1.5, 1.5)))
    room.add_clutter()
    people: list[Human] = []
    sitting: dict[Human, Seat] = {}
    for index in range(dice.pick(sizes)):
        sits = index < len(seats) and dice.chance(0.6)
        build = unburdened(dice.anyone()) if sits else dice.anyone()
        people.append(room.person(build, ranges.EMPTY_START + 2 * index + dice.between(0, 2)))
        if sits:
            take_seat(room, people[-1], seats[index])
            sitting[people[-1]] = seats[index]
        else:
            stroll(room, people[-1])
    _mingle(room, [person for person in people if person not in sitting], until=35)
    _disperse(room, [person for person in people if person not in sitting])
    for person, seat in sitting.items():
        person.motion.until(max(other.motion.end for other in people) - 3).until(35)
        leave_seat(room, person, seat)
    scene = room.scene()
    survey = Survey(scene)
    moments = (survey.people_at(offset) for offset in range(5, 35))
    there = (sum(one.presence in ("in_view", "hidden") for one in truth) for truth in moments)
    require(len(people) in there)
    return scene


def in_view_at_start(dice: Dice) -> Scene:
    """One to three people are already walking about in the first frame."""
    room = Room(dice)
    room.add_clutter()
    exits = {}
    for _ in range(dice.pick((1, 2, 3))):
        person = room.person(dice.anyone(), start=-1.0)
        exits[person] = person.motion.last.at
        x, y = room.spot()
        person.motion.stances = [person.motion.last._replace(x=x, y=y)]
    for person in exits:
        room.send(person, room.spot())
        require(person.motion.end > 1 and person.motion.stance_at(0).swing > 0)
    _mingle(room, list(exits), until=10)
    for person, way_out in exits.items():
        room.send(person, way_out)
    return room.scene(findable_from=CALIBRATION_SECONDS)


def behind_cupboard(dice: Dice) -> Scene:
    room = Room(dice)
    size = (0.5, dice.between(1.0, 1.6))
    at, heading = room.furnish(furniture.cupboard(*size, dice.between(1.8, 2.2)), size)
    require(heading == -pi / 2)
    person = room.person(dice.anyone())
    stroll(room, person)
    return _hide(room, person, _behind(at, 0.65), most_visible=0.02)


def behind_person(dice: Dice) -> Scene:
    room = Room(dice)
    room.add_clutter()
    front, back = room.person(dice.adult()), room.person(dice.anyone(), start=5.0)
    at = room.spot()
    room.send(front, at)
    front.motion.turn(-pi / 2)
    stroll(room, back)
    return _hide(room, back, _behind(at, dice.between(0.55, 1.0)), most_visible=0.25)


def mirror(dice: Dice) -> Scene:
    """A tall mirror on the far wall. The room that appears behind it is an area to ignore."""
    room = Room(dice)
    x, half = room.wall_spot(), dice.between(0.4, 0.9)
    room.openings.append(((x - half, x + half), (0.2, 2.1)))
    room.hall = 6.0
    before = (x + dice.between(-0.2, 0.2), room.far - dice.between(0.6, 1.0))
    room.add_clutter()
    require(room.is_free(before) and room.sees(before))
    room.fixtures += [mirrored(parts, room.far) for parts in room.fixtures]
    behind = Patch((-6.0, 6.0), (room.far, room.far + room.hall))
    room.settings["ignore"] = {"mirror": {"polygon": behind.polygon}}
    person = room.person(dice.anyone())
    room.send(person, before)
    person.motion.turn(pi / 2).wait(dice.between(4, 10))
    visit(room, person)
    person.present = ALWAYS  # The mirror shows the place where they wait.
    room.others.append(Reflection(person, room.far))
    return room.scene()


def _mingle(room: Room, people: list[Human], until: float) -> None:
    """Whoever's script is shortest moves next, so each plans round what the others will do."""
    while people and (person := min(people, key=lambda one: one.motion.end)).motion.end < until:
        stroll(room, person)


def _disperse(room: Room, people: list[Human]) -> None:
    """Whoever is boxed in goes after the others."""
    for person in people * 3:
        if person.present[1] == inf:
            with suppress(RedrawError):
                room.send_out(person)
    require(all(person.present[1] < inf for person in people))


def _behind(at: Point, metres: float) -> Point:
    return ahead_of(at, atan2(at[1], at[0]), metres)


def _hide(room: Room, person: Human, at: Point, most_visible: float) -> Scene:
    require(room.is_free(at) and room.sees(at))
    room.send(person, at)
    start = max(mover.motion.end for mover in room.movers)
    person.motion.until(start + room.dice.within(ranges.HIDING))
    truth = Survey(room.scene()).people_at(start + 1)[-1]
    require(truth.presence == "hidden" and truth.visible <= most_visible)
    visit(room, person, stops=1)
    for other in room.movers:
        if other.present[1] == inf:
            other.motion.until(person.motion.end - 3)
            room.send_out(other)
    return room.scene()
