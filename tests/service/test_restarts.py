"""Power cuts, with the real pipeline: nothing is saved on the way down."""

from dataclasses import replace

import pytest

from depthcount.counting.camera import Pose
from depthcount.sources.simulator import Simulation, demo_scene, draw_scene
from depthcount.sources.source import Frame

FPS = 10
SITTING, EMPTY = 21, 58  # seconds into the demo


@pytest.fixture
def run(make_box):
    """Starts the box anew, and gives it with its count at each frame between two moments."""

    def run(scene, start, end):
        box = make_box({**scene.settings, "source": {"fps": FPS}}, scripted=False)
        simulation, counts = Simulation(scene, 320, 240, FPS), []
        for number in range(round((end - start) * FPS)):
            depth = simulation.frame_at(start + number / FPS).depth
            box.show(Frame(depth, number / FPS), 1 / FPS)
            counts.append(box.state["people"])
        return box, counts

    return run


def test_someone_who_sits_still_is_found_at_once(run):
    assert run(demo_scene(), 0, SITTING)[1][-1] == 1
    box, counts = run(demo_scene(), SITTING, SITTING + 1)
    assert set(counts) == {None, 1}
    assert box.state["zones"]["sofa"]["people"] == 1


def test_someone_who_left_meanwhile_is_never_counted(run):
    run(demo_scene(), 0, SITTING)
    _, counts = run(demo_scene(), EMPTY, EMPTY + 3)
    assert set(counts) == {None, 0}


def test_someone_who_came_meanwhile_is_found(run):
    run(demo_scene(), 0, 11)
    _, counts = run(demo_scene(), SITTING, SITTING + 1)
    assert set(counts) == {None, 1}


def test_a_sensor_that_was_moved_meanwhile_relearns(run):
    run(demo_scene(), 0, SITTING)
    box, counts = run(replace(demo_scene(), pose=Pose(2.5, 42, 3)), EMPTY - 2, EMPTY + 3)
    assert set(counts) == {None, 0}
    assert box.window.latest()[1].camera.pose.pitch == pytest.approx(42, abs=1)


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.acceptance) for seed in range(100_000, 100_004))]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sleeper_is_found_again_and_the_empty_bed_stays_empty(run, seed):
    scene = draw_scene("sleeper", seed)
    asleep, gone = 35, scene.duration - 3
    assert run(scene, 0, asleep)[1][-1] == 1
    counts = run(scene, asleep, gone)[1]
    assert set(counts[: 15 * FPS]) == {None, 1}
    assert counts[-1] == 0
    assert set(run(scene, gone, gone + 3)[1]) == {None, 0}


@pytest.mark.acceptance
@pytest.mark.parametrize("seed", SEEDS)
def test_a_sleeper_who_left_meanwhile_leaves_an_empty_room(run, seed):
    scene = draw_scene("sleeper", seed)
    assert run(scene, 0, 35)[1][-1] == 1
    assert run(scene, scene.duration, scene.duration + 30)[1][-1] == 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["coat-on-hook", "moved-chair"])
def test_a_thing_left_before_the_cut_is_nobody(run, kind, seed):
    scene = draw_scene(kind, seed)
    assert run(scene, 0, scene.duration)[1][-1] == 0
    assert set(run(scene, scene.duration, scene.duration + 3)[1]) == {None, 0}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["coat-on-hook", "moved-chair"])
def test_a_thing_left_meanwhile_does_not_stay_a_person(run, kind, seed):
    scene = draw_scene(kind, seed)
    run(scene, 0, 2)
    assert run(scene, scene.duration, scene.duration + 30)[1][-1] == 0
