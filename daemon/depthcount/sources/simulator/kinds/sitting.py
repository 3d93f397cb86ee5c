"""Scenes in which people sit, lie or sleep."""

from math import inf, pi

from depthcount.sources.simulator import furniture, postures, things
from depthcount.sources.simulator.actors import Human, Thing
from depthcount.sources.simulator.body import HIP_HEIGHT, NO_BAG, Build
from depthcount.sources.simulator.kinds import ranges
from depthcount.sources.simulator.kinds.ranges import Dice, require
from depthcount.sources.simulator.kinds.room import Room, footprint
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.postures import Seat, ahead_of
from depthcount.sources.simulator.scene import Scene

FOUND_WITHIN = 10.0  # seconds after someone who was still from the start first shifts


def add_sofa(room: Room) -> list[Seat]:
    """A sofa with a zone round it, and two seats side by side."""
    dice = room.dice
    width = dice.between(1.7, 2.2)
    # Its footprint leaves room for knees.
    at, heading = room.furnish(furniture.sofa(width), (1.05, width))
    room.add_zone("sofa", footprint(at, heading, (1.1, width + 0.2)))
    half = dice.within(ranges.SOFA_SPACING) / 2
    places = [ahead_of(at, heading + pi / 2, aside) for aside in (-half, half)]
    seats = [Seat(place, heading, furniture.SEAT_HEIGHT - 0.03, 0.8) for place in places]
    require(all(room.sees(seat.at, (0.6, 1.3)) and room.is_free(seat.approach) for seat in seats))
    return seats


def unburdened(build: Build) -> Build:
    return build._replace(bag=NO_BAG, coat=min(build.coat, 0.02))


def take_seat(room: Room, person: Human, seat: Seat) -> None:
    room.send(person, seat.approach)
    postures.sit_down(person, seat, room.dice.between(-0.3, 0.1))


def leave_seat(room: Room, person: Human, seat: Seat) -> None:
    postures.stand_up(person, seat)
    room.send_out(person)


def sofa_pair(dice: Dice) -> Scene:
    room = Room(dice)
    seats = add_sofa(room)
    room.add_clutter()
    starts = (ranges.EMPTY_START, ranges.EMPTY_START + dice.between(0, 8))
    pair = [room.person(unburdened(dice.anyone()), start) for start in starts]
    for person, seat in zip(pair, seats, strict=True):
        take_seat(room, person, seat)
    together = max(person.motion.end for person in pair)
    for person in pair:
        _shift(dice, person.motion.until(together + dice.between(3, 15)))
    for person, seat in zip(pair, seats, strict=True):
        person.motion.until(together + dice.between(20, 30))
        leave_seat(room, person, seat)
    return room.scene()


def sitter(dice: Dice, seconds: float) -> Scene:
    room = Room(dice)
    seat = dice.pick(add_sofa(room))
    room.add_clutter()
    person = room.person(unburdened(dice.anyone()))
    take_seat(room, person, seat)
    for moment in _shift_times(dice, person.motion.end, seconds):
        _shift(dice, person.motion.until(moment))
    person.motion.until(seconds + 30)
    leave_seat(room, person, seat)
    return room.scene()


def seated_at_start(dice: Dice) -> Scene:
    room = Room(dice)
    seat = dice.pick(add_sofa(room))
    room.add_clutter()
    person = room.person(unburdened(dice.anyone()), start=0.0)
    entrance = person.motion.last.at
    postures.start_seated(person, seat)
    first_shift = dice.between(5, 15)
    person.motion.until(first_shift).ease(1.5, lean=dice.between(0.1, 0.5), arm=0.5, forearm=1.7)
    _shift(dice, person.motion.wait(dice.between(12, 20))).wait(10)
    postures.stand_up(person, seat)
    room.send(person, entrance)
    return room.scene(findable_from=first_shift + FOUND_WITHIN)


def sleeper(dice: Dice, seconds: float) -> Scene:
    """They lie under a duvet, turn over now and then, and leave it in a heap."""
    room, width = Room(dice), dice.between(0.9, 1.6)
    at, heading = room.furnish(furniture.bed(width), (2.2, width))
    room.add_zone("bed", footprint(at, heading, (2.6, width + 0.3)))
    side = heading + dice.sign() * pi / 2
    edge = Seat(ahead_of(at, side, width / 2 - 0.2), side, furniture.BED_HEIGHT)
    require(room.is_free(edge.approach) and room.sees(ahead_of(at, heading, -0.8), (0.6, 0.9)))
    room.add_clutter()
    person = room.person(dice.anyone()._replace(bag=NO_BAG, coat=0.0))
    take_seat(room, person, edge)
    hips = ahead_of(at, heading, (1 - HIP_HEIGHT) * person.build.height - 0.9)
    postures.lie_down(person, hips, heading, furniture.BED_HEIGHT)
    cover = Motion(Stance(*at, furniture.BED_HEIGHT, heading)).until(person.motion.end)
    _sleep(dice, person.motion, cover.ease(2, morph=1), seconds)
    person.motion.until(cover.ease(2, morph=2).end)
    postures.sit_up(person, edge)
    risen = person.motion.end
    leave_seat(room, person, edge)
    room.others.append(Thing(things.duvet(width, dice.within(ranges.HEAP_HEIGHT)), cover))
    return room.scene(linger=30, left_behind=risen)


def lying_on_floor(dice: Dice) -> Scene:
    room = Room(dice)
    room.add_clutter()
    at = room.spot(margin=1.0, heights=(0.1, 1.2))
    room.add_zone("floor", footprint(at, 0.0, (2.4, 2.4)))
    person = room.person(unburdened(dice.anyone()))
    room.send(person, at)
    person.motion.turn(dice.between(-pi, pi))
    require(room.sees(ahead_of(at, person.motion.last.heading, -0.7), (0.1, 0.3)))
    postures.lie_on_floor(person, dice.between(20, 40))
    room.send_out(person)
    return room.scene()


def wheelchair(dice: Dice) -> Scene:
    room = Room(dice)
    room.add_clutter()
    person = room.person(unburdened(dice.adult()))
    start, at = person.motion.end, person.motion.last.at
    postures.start_seated(person, Seat(at, pi / 2, 0.49))
    person.motion = Motion(person.motion.last._replace(lean=0.0), start, stature=inf)
    stops = [room.spot(margin=0.6) for _ in range(2)]
    room.add_zone("desk", footprint(stops[0], 0.0, (1.4, 1.4)))
    for stop in stops:
        room.send(person, stop)
        person.motion.wait(dice.between(3, 12))
    room.send_out(person)
    frame = Motion(Stance(*at, heading=pi / 2), start).follow(person.motion)
    room.others.append(Thing(things.wheelchair(), frame, person.present))
    return room.scene()


def _shift(dice: Dice, motion: Motion) -> Motion:
    arms = {"arm": dice.between(0, 0.5), "forearm": dice.between(1.2, 2.2)}
    return motion.ease(dice.between(1, 2), lean=dice.between(-0.3, 0.35), **arms)


def _shift_times(dice: Dice, start: float, end: float) -> list[float]:
    """Rare, but a short scene has one too."""
    times = [start + min(dice.within(ranges.BETWEEN_SHIFTS), (end - start) / 2)]
    while (following := times[-1] + dice.within(ranges.BETWEEN_SHIFTS)) < end:
        times.append(following)
    return times


def _sleep(dice: Dice, body: Motion, cover: Motion, seconds: float) -> None:
    rest = cover.last
    for moment in _shift_times(dice, cover.end, seconds):
        cover.sway(moment - cover.end, period=4.0)
        body.until(moment).ease(2.5, roll=dice.between(-1.2, 1.2))
        x, y = ahead_of(rest.at, rest.heading + pi / 2, dice.between(-0.06, 0.06))
        cover.ease(2.5, x=x, y=y, z=rest.z + 0.05 * abs(body.last.roll))
    cover.sway(seconds + 30 - cover.end, period=4.0).ease(0.5, z=rest.z)
