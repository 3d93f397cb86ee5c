"""The living room that `depthcount demo` shows."""

from math import pi

from depthcount.counting.camera import Pose
from depthcount.sources.simulator import furniture, things
from depthcount.sources.simulator.actors import Actor, Human, Thing
from depthcount.sources.simulator.body import BACKPACK, Build
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.postures import Seat, sit_down, stand_up
from depthcount.sources.simulator.scene import Patch, Scene, line_settings
from depthcount.sources.simulator.shapes import Parts, join, placed

ROOM = Patch((-2.3, 2.3), (-1.5, 4.3))
SOFA = Patch((-1.8, 0.4), (3.15, 4.3))
ENTRANCE = (0.3, -0.3)  # under the sensor, out of its view
LEFT_SEAT, RIGHT_SEAT = (
    Seat((-1.1, 3.8), -pi / 2, reach=0.7),
    Seat((-0.35, 3.8), -pi / 2, reach=0.7),
)


def demo_scene() -> Scene:
    """A look round, then a sitter, a second person and a dog. It ends as it starts: empty."""
    settings = {
        "zones": {"sofa": {"polygon": SOFA.polygon}},
        "lines": {"door": line_settings((-1.0, 1.8), (1.2, 1.8), (0.0, 2.8))},
    }
    actors: list[Actor] = [_visitor(), _sitter(), _companion(), _dog()]
    return Scene(
        "demo", 60, Pose(2.5, 35), _living_room(), actors, settings, ROOM, drift=2, loops=True
    )


def _living_room() -> Parts:
    return join(
        furniture.shell(ROOM),
        furniture.window(4.3, (0.7, 1.7), (0.9, 2.1)),
        placed(furniture.sofa(2.0), (-0.7, 3.85), -pi / 2),
        placed(furniture.table(0.5, 0.8, 0.45), (-1.45, 2.4)),
        placed(furniture.cupboard(0.45, 1.2, 0.9), (2.05, 3.3)),
        placed(furniture.floor_lamp(1.55), (-2.0, 4.0)),
    )


def _visitor() -> Human:
    person = Human.standing(Build(1.8, bag=BACKPACK), ENTRANCE, pi / 2, start=1.5)
    person.motion.walk([(0.5, 2.8)], 1.3).wait(0.5).walk([ENTRANCE], 1.3)
    person.present = (1.5, person.motion.end)
    return person


def _sitter() -> Human:
    return _sofa_guest(Build(1.68, girth=0.9), LEFT_SEAT, arrive=13, leave=44)


def _companion() -> Human:
    return _sofa_guest(Build(1.85, girth=1.15), RIGHT_SEAT, arrive=22, leave=36)


def _sofa_guest(build: Build, seat: Seat, arrive: float, leave: float) -> Human:
    person = Human.standing(build, ENTRANCE, pi / 2, start=arrive)
    corner = (-0.2, 2.3)
    person.motion.walk([corner, seat.approach], 1.1)
    sit_down(person, seat)
    person.motion.until(leave)
    stand_up(person, seat)
    person.motion.walk([corner, ENTRANCE], 1.1)
    person.present = (arrive, person.motion.end)
    return person


def _dog() -> Thing:
    motion = Motion(Stance(0.9, -0.3, heading=pi / 2), start=29, stature=0.8)
    motion.walk([(0.8, 2.0), (1.1, 3.3)], 0.9).until(51).walk([(0.4, 2.4), (0.7, -0.3)], 0.9)
    return Thing(things.pet(0.5), motion, (29, motion.end))
