from dataclasses import replace

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens
from depthcount.sources.simulator import (
    Build,
    Human,
    Simulation,
    demo_scene,
    draw_scene,
    slab,
    still_person,
    wall_scene,
)


def small(scene, fps=5):
    return Simulation(scene, 160, 120, fps)


@pytest.mark.parametrize("kind", ["opposing", "bumped", "sun-patch"])
def test_a_frame_does_not_depend_on_the_frames_before_it(kind):
    played = list(small(draw_scene(kind, 3), fps=1))
    again = small(draw_scene(kind, 3), fps=30)
    for frame in played[::-3]:
        twin = again.frame_at(frame.offset)
        assert np.array_equal(twin.depth, frame.depth)
        assert np.array_equal(twin.surfaces, frame.surfaces)
        assert twin.people == frame.people


def test_noise_differs_with_the_time_and_the_seed():
    first = small(wall_scene(3)).frame_at(0).depth
    assert (first != small(wall_scene(3)).frame_at(0.01).depth).mean() > 0.1
    assert (first != small(wall_scene(3, seed=1)).frame_at(0).depth).mean() > 0.1


def test_the_mask_is_exactly_the_slab_once_it_is_there():
    simulation = Simulation(wall_scene(3.0, slab(2.0, size=0.4, start=2)))
    before, after = simulation.frame_at(1.9), simulation.frame_at(2.0)
    square = np.zeros((480, 640), np.uint8)
    square[240 - 58 : 240 + 58, 320 - 58 : 320 + 58] = 255
    assert np.array_equal(after.mask, square)
    assert not before.mask.any()
    assert not after.people_mask.any()


@pytest.mark.parametrize("height", [1.05, 1.5, 2.0])
def test_a_person_stands_on_the_floor_and_is_as_tall_as_the_truth_says(height):
    scene = wall_scene(6.0, Human.standing(Build(height), (0.4, 3.5)))
    frame = Simulation(scene).frame_at(0)
    rows, columns = np.nonzero(frame.mask)
    points = Camera(Lens(640, 480, 580), scene.pose).to_floor(columns, rows, 3.5)
    (person,) = frame.people
    assert (points[:, 2].min(), points[:, 2].max()) == pytest.approx((0, height), abs=0.07)
    assert (person.x, person.y, person.height) == pytest.approx((0.4, 3.5, height), abs=0.03)
    assert person.distance == pytest.approx(3.55, abs=0.07)


def test_dark_hair_is_foreground_without_depth():
    def holes(dark_hair):
        person = Human.standing(Build(dark_hair=dark_hair), (0, 2.0), heading=np.pi / 2)
        frame = Simulation(wall_scene(4.0, person)).frame_at(0)
        return (frame.depth[:180][frame.mask[:180] > 0] == 0).mean()

    assert holes(dark_hair=True) > 0.4 > 0.15 > holes(dark_hair=False)


@pytest.mark.parametrize(
    ("at", "screen", "presence"),
    [
        ((0, 3), [], "in_view"),
        ((0, 3), [slab(1.0, size=1.0, start=0)], "hidden"),
        ((1.8, 3), [], "edge"),
        ((0, 5), [], "edge"),
        ((2.5, 3), [], "away"),
    ],
)
def test_presence(at, screen, presence):
    scene = wall_scene(6.0, still_person(at, start=0), *screen)
    assert small(scene).frame_at(1).people[0].presence == presence


def test_a_still_person_walks_in_keeps_still_and_walks_out():
    simulation = small(wall_scene(4.0, still_person((0, 2.5), start=2, leave=10)))
    masks = {offset: simulation.frame_at(offset).mask > 0 for offset in (2, 6, 9.9, 14)}
    assert not masks[2].any()
    assert not masks[14].any()
    assert (masks[6] != masks[9.9]).sum() < 0.01 * masks[6].sum()


def test_the_demo_has_an_early_visit_and_loops_while_empty():
    scene = demo_scene()
    simulation = small(scene)
    offsets = (0, 3, 10, 30, 59.9, 63)
    seen = [sum(one.seen for one in simulation.frame_at(offset).people) for offset in offsets]
    assert seen == [0, 1, 0, 2, 0, 1]
    assert not simulation.frame_at(59.9).mask.any()
    assert [passage.direction for passage in scene.passages] == [
        "in",
        "out",
        "in",
        "in",
        "out",
        "out",
    ]
    assert set(Config.model_validate(scene.settings).zones) == {"sofa"}


def test_only_those_who_get_clear_of_the_line_between_its_ends_pass():
    def passages(*route):
        person = Human.standing(Build(), (route[0][0], 1.0), np.pi / 2)
        person.motion.walk(route, 1.0, flying=True)
        line = {"from": [-1, 2], "to": [1, 2], "inside": [0, 1]}
        scene = replace(wall_scene(5, person), settings={"lines": {"door": line}})
        return [(round(each.offset, 2), each.direction) for each in scene.passages]

    assert passages((0, 4)) == [(1.0, "out")]
    assert passages((0, 2.1)) == []
    assert passages((1.5, 4)) == []
