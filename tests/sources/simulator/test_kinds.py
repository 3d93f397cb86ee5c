from dataclasses import replace
from functools import cache
from itertools import combinations
from math import dist

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.errors import InputError
from depthcount.sources.simulator import (
    LONG_KINDS,
    PASSAGE_KINDS,
    SCENE_KINDS,
    Simulation,
    draw_scene,
)
from depthcount.sources.simulator.shapes import BOX, FORM, TRAITS

SHORT_KINDS = [kind for kind in SCENE_KINDS if kind not in LONG_KINDS]
NOBODY = ["passing-pets", "vacuum", "swinging-door", "curtain", "pets"]
FPS = 5

drawn = cache(draw_scene)


@cache
def truth(kind, seed):
    return [(frame.offset, frame.people) for frame in Simulation(drawn(kind, seed), 80, 60, FPS)]


def is_in_a_box(point, boxes):
    local = np.linalg.solve(boxes[:, 1:4].transpose(0, 2, 1), (point - boxes[:, 0])[..., None])
    return (np.abs(local) < 1).all(axis=(1, 2)).any()


@pytest.mark.parametrize("kind", SHORT_KINDS)
def test_people_move_like_people(kind):
    seed = 0
    scene = drawn(kind, seed)
    Config.model_validate(scene.settings)
    boxes = scene.fixtures[scene.fixtures[:, TRAITS, FORM] == BOX]
    before = {}
    for offset, people in truth(kind, seed):
        for person in people:
            if last := before.get(person.index):
                assert dist((last.x, last.y), (person.x, person.y)) * FPS < 3.7
            hips = np.array(scene.people[person.index].motion.stance_at(offset)[:3])
            assert person.presence == "away" or not is_in_a_box(hips, boxes)
        assert all(dist((a.x, a.y), (b.x, b.y)) > 0.25 for a, b in combinations(people, 2))
        before = {person.index: person for person in people}
    assert not any(person.presence != "away" for person in before.values())
    seen = {one.index for _, people in truth(kind, seed) for one in people if one.seen}
    assert len(seen) == len(scene.people)
    assert bool(seen) == (kind not in NOBODY)


@pytest.mark.parametrize("kind", [kind for kind in SHORT_KINDS if kind != "covered"])
def test_actors_come_and_go_out_of_sight(kind):
    scene = drawn(kind, 0)
    for actor in scene.actors:
        simulation = Simulation(replace(scene, actors=[actor]), 160, 120)
        moments = [offset for offset in actor.present if 0 < offset < scene.duration]
        assert not any(simulation.frame_at(offset).mask.any() for offset in moments)


@pytest.mark.parametrize("kind", PASSAGE_KINDS)
@pytest.mark.parametrize("seed", [0, 1])
def test_every_passage_keeps_the_conditions(kind, seed):
    scene, fps = drawn(kind, seed), 15 if kind == "runners" else 5
    simulation = Simulation(scene, 160, 120)
    assert (scene.pose.pitch >= 70) == bool(seed)
    assert len(scene.passages) == len(scene.people) >= 5
    for passage in scene.passages:

        def passer(offset, index=passage.person):
            return [one for one in simulation.frame_at(offset).people if one.index == index]

        assert 0.8 <= passer(passage.offset)[0].distance <= 4.5
        after = int(passage.offset * fps) + 1
        for side in (range(after - 2 * fps, after), range(after, after + 2 * fps)):
            assert sum(one.seen for index in side for one in passer(index / fps)) >= 3


def test_those_who_turn_back_reach_the_line_and_do_not_pass():
    scene = drawn("turning-back", 0)
    line = scene.settings["lines"]["door"]
    middle = np.mean([line["from"], line["to"]], axis=0)
    assert not scene.passages
    for person in scene.people:
        assert min(dist(stance.at, middle) for stance in person.motion.stances) < 0.6


def test_six_people_are_there_at_once():
    there = [[one.presence for one in people] for _, people in truth("six-people", 0)]
    assert any(each.count("in_view") + each.count("hidden") == 6 for each in there)


@pytest.mark.parametrize("kind", ["behind-cupboard", "behind-person"])
def test_someone_hides_for_a_while(kind):
    hidden = [one for _, people in truth(kind, 0) for one in people if one.presence == "hidden"]
    assert len(hidden) >= 10 * FPS


@pytest.mark.parametrize("kind", ["moved-chair", "dropped-bag", "coat-on-hook", "sleeper"])
def test_a_thing_stays_behind(kind):
    scene = drawn(kind, 0)
    frame = Simulation(scene, 160, 120).frame_at(scene.duration)
    assert frame.mask.any()
    assert not frame.people_mask.any()


@pytest.mark.parametrize(("kind", "least_share"), [("covered", 0.95), ("sun-patch", 0.02)])
def test_blindness_makes_holes(kind, least_share):
    scene = drawn(kind, 0)
    simulation = Simulation(scene, 160, 120)
    blind = simulation.frame_at(np.mean(scene.blindness.during)).depth == 0
    assert blind[simulation.frame_at(0).depth > 0].mean() > least_share


def test_a_bump_moves_the_whole_picture():
    scene = drawn("bumped", 0)
    simulation = Simulation(scene, 160, 120)
    before, after = (simulation.frame_at(scene.bump.offset + late).depth for late in (0, 1))
    assert np.median(np.abs(before.astype(int) - after)) > 30


@pytest.mark.parametrize("kind", ["sitter-8h", "sleeper-8h"])
def test_they_stay_for_eight_hours(kind):
    simulation = Simulation(drawn(kind, 0), 80, 60)
    for offset in np.linspace(30, 8 * 3600 + 30, 20):
        (person,) = simulation.frame_at(offset).people
        assert person.presence in ("in_view", "hidden")
        assert person.height < 1.55


def test_seeds_differ():
    assert drawn("alone", 0).pose != drawn("alone", 2).pose


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match=r"'alne'.*alone"):
        draw_scene("alne", 0)
