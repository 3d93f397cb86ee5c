"""Hand-made moments of a home that could leave a lasting wrong count."""

from math import inf, pi

import pytest

from depthcount import Pipeline
from depthcount.config import Config
from depthcount.counting.camera import Pose
from depthcount.sources.simulator import (
    Build,
    Human,
    Scene,
    Simulation,
    furniture,
    postures,
    things,
)
from depthcount.sources.simulator.actors import Model, Thing
from depthcount.sources.simulator.motion import Motion, Stance
from depthcount.sources.simulator.scene import Patch
from depthcount.sources.simulator.shapes import box, ellipsoid, join, placed, rod

FPS = 10
CONFIG = Config.model_validate({"source": {"fps": FPS}})
ROOM, ENTRANCE = Patch((-2.8, 2.8), (-1.5, 4.3)), (0.3, -0.4)
BED = placed(furniture.bed(1.2), (0, 3.1), -pi / 2)


def count_at(moments, actors, fixtures=(), gap=(inf, inf), restart=False, meddle=None):
    """No frames come during `gap`. `meddle` gives the pipeline that goes on from 30 s."""
    fixed = join(furniture.shell(ROOM), *fixtures)
    scene = Scene("home", max(moments) + 1, Pose(2.5, 35), fixed, actors, {}, ROOM, drift=2, seed=1)
    pipeline, simulation, counts = Pipeline(CONFIG), Simulation(scene, 320, 240, FPS), {}
    for number in range(max(moments) * FPS + 1):
        offset = number / FPS
        if meddle and offset == 30:
            pipeline = meddle(pipeline)
        if not gap[0] <= offset < gap[1]:
            result = pipeline.process(simulation.frame_at(offset).depth, offset)
            counts[offset] = result.occupancy.people
        elif offset == gap[0] and restart:
            pipeline = restarted(pipeline)
        elif offset == gap[0]:
            pipeline.lose_sight(offset)
    return [counts[moment] for moment in moments]


def restarted(pipeline):
    fresh = Pipeline(CONFIG)
    fresh.restore_state(pipeline.export_state())
    return fresh


def relearnt(pipeline):
    pipeline.relearn()
    return pipeline


def visitor(*way):
    person = Human.standing(Build(1.75), ENTRANCE, pi / 2, start=2)
    person.motion.walk(list(way), 1.1)
    return person


def sleeper():
    """Lies down at 12 s."""
    edge = postures.Seat((0.4, 3.0), 0, 0.52)
    person = visitor((1.2, 1.7), edge.approach)
    postures.sit_down(person, edge)
    person.motion.until(12)
    postures.lie_down(person, (0, 3.15), -pi / 2, 0.52)
    return person


def test_a_sleeper_who_turns_in_a_short_gap_stays():
    person = sleeper()
    person.motion.until(20).ease(2.5, roll=1.4).wait(10)
    assert count_at([19, 24], [person], [BED], (20.5, 22)) == [1, 1]


@pytest.mark.parametrize("gap", [(11, 17), (19, 24)], ids=["lay down", "turned"])
def test_a_sleeper_who_changed_in_a_restart_is_counted_at_the_next_turn(gap):
    person = sleeper()
    person.motion.until(20).ease(2.5, roll=1.4).until(45).ease(2.5, roll=-1).wait(15)
    assert count_at([48, 58], [person], [BED], gap, restart=True) == [1, 1]


@pytest.mark.parametrize("meddle", [restarted, relearnt])
def test_a_sleeper_who_was_taken_for_bedding_is_not_forgotten(meddle):
    person = sleeper()
    person.motion.until(45).ease(2.5, roll=-1).wait(15)
    counts = count_at([29, 48, 58], [person], [BED], (11, 17), restart=True, meddle=meddle)
    assert counts == [0, 1, 1]


@pytest.mark.parametrize("heading", [0, pi / 2, 2.5])
def test_a_large_dog_that_rests_and_stirs_is_no_sitter(heading):
    way = Motion(Stance(0.3, 0, heading=pi / 2), 2, 1.1).walk([(0, 2.6)], 1).turn(heading)
    way.until(22).ease(2, heading=heading + 0.4).wait(10)
    dog = Thing(things.pet(0.74), way, (2, inf))
    assert set(count_at(range(2, 30), [dog])) == {0}


@pytest.mark.parametrize("shoulder", [0.5, 0.6])
def test_a_dog_that_stirs_on_the_sofa_is_no_sitter(shoulder):
    way = Motion(Stance(0.3, 0, heading=pi / 2), 2, 1.1).walk([(0, 2.3)], 1)
    way.ease(0.6, y=3.0, z=0.45).turn(pi / 2).until(22).ease(2, heading=pi / 2 + 0.5).wait(10)
    dog, sofa = Thing(things.pet(shoulder), way, (2, inf)), furniture.sofa(2)
    assert set(count_at(range(2, 30), [dog], [placed(sofa, (0, 3.1), -pi / 2)])) == {0}


def shifted(person, moment):
    person.motion.until(moment).ease(1, lean=0.25).wait(1).ease(1, lean=-0.1)
    return person


def test_someone_found_sitting_on_the_floor_is_no_dog_when_they_lie_back():
    person = Human.standing(Build(1.75), (0, 2.4), 0, start=0)
    postures.start_seated(person, postures.Seat((0, 2.4), 0, 0))
    person.motion.stances = [person.motion.last._replace(shin=1.5)]
    shifted(person, 3).motion.until(9).ease(1.2, **postures.LYING).wait(20)
    assert count_at([8, 20], [person]) == [1, 1]


def test_someone_who_sat_down_on_the_floor_unseen_is_found_when_they_shift():
    seat = postures.Seat((0, 2.4), -0.6, 0)
    person = visitor(seat.approach)
    postures.sit_down(person, seat)
    person.motion.ease(0.3, shin=1.5)
    shifted(person, 23).motion.wait(20)
    assert count_at([22, 27], [person], gap=(1.5, 9)) == [0, 1]


def test_a_dog_that_was_there_from_the_start_is_nobody_once_it_walks():
    way = Motion(Stance(0, 2.6, heading=pi / 2), 0, 1.1).until(5).ease(2, heading=pi / 2 + 0.4)
    way.wait(3).walk([(-1, 3), (0.8, 2.8)], 0.8).wait(10)
    assert count_at([9, 18], [Thing(things.pet(0.74), way)]) == [1, 0]


def test_someone_who_fell_during_a_restart_stays():
    person = visitor((0, 2.6))
    person.motion.until(8)
    postures.lie_on_floor(person, 30)
    assert count_at([7, 13, 28], [person], gap=(7.5, 12), restart=True) == [1, 1, 1]


@pytest.mark.parametrize("distance", [2.6, 3.2])
def test_the_chair_of_someone_who_left_during_a_restart_is_nobody(distance):
    seat = postures.Seat((0, distance), -pi / 2)
    person = visitor((0.7, 1.8), seat.approach)
    postures.sit_down(person, seat)
    person.motion.until(20)
    postures.stand_up(person, seat)
    person.motion.walk([(0.7, 1.8), ENTRANCE], 1.1)
    pulled = Motion(Stance(0, distance + 0.4, heading=-pi / 2)).until(5).ease(1, y=distance)
    actors = [person, Thing(Model(furniture.chair()), pulled)]
    assert count_at([18, 32], actors, gap=(19, 30), restart=True) == [1, 0]


def test_a_tall_plant_that_is_carried_in_is_nobody():
    pot, stem = box((-0.15, 0.15), (-0.15, 0.15), (0, 0.35)), rod((0, 0, 0), (0, 0, 1), 0.03)
    plant = join(pot, stem, ellipsoid((0, 0, 1.2), (0.25, 0.25, 0.3)))
    person = visitor((0.3, 2.3))
    carried = Motion(Stance(0.3, 0.1, heading=pi / 2), 2).follow(person.motion, 0.5)
    person.motion.wait(2).walk([ENTRANCE], 1.1)
    assert count_at([16], [person, Thing(Model(plant), carried, (2, inf))]) == [0]


def test_a_balloon_that_has_come_to_rest_is_nobody():
    drifting = Motion(Stance(0.3, 0, 1.5), 2, inf).walk([(0, 2.6)], 0.4)
    balloon = Thing(Model(ellipsoid((0, 0, 0), (0.11, 0.11, 0.13))), drifting, (2, inf))
    assert count_at([15], [balloon]) == [0]


def test_someone_who_mops_bent_double_is_no_cart():
    person = visitor((-1, 2.5))
    person.motion.turn(0).ease(1, lean=1.3, z=0.84, arm=0.4).wait(1)
    person.motion.walk([(1.1, 2.6)], 0.5).walk([(-1, 2.9)], 0.5).wait(10)
    assert count_at([12, 16, 24], [person]) == [1, 1, 1]
