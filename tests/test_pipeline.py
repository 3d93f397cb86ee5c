"""The pipeline's interface, in a simulated room."""

import io
from dataclasses import replace

import numpy as np
import pytest

from depthcount import Config, Pipeline
from depthcount.counting.camera import Pose
from depthcount.sources.simulator import Simulation, slab, still_person, wall_scene
from depthcount.sources.simulator.scene import Bump
from depthcount.sources.simulator.shapes import box, join

FPS = 10
POSE = Pose(2.5, 30, 4)
PLACE = (0.0, 2.5)
ZONES = {"zones": {"middle": {"polygon": [[-1, 2], [1, 2], [1, 3], [-1, 3]]}}}


def room(*actors, **changes):
    return Simulation(replace(wall_scene(4, *actors), pose=POSE, **changes), 320, 240)


def pipeline_with(**settings):
    return Pipeline(Config.model_validate(ZONES | settings))


def play(pipeline, simulation, start, end, *, clock=0.0, fps=FPS):
    offsets = np.arange(start, end, 1 / fps).tolist()
    return [pipeline.process(simulation.frame_at(t).depth, t + clock) for t in offsets]


def changes(results, zone=None):
    events = [event for result in results for event in result.events]
    return [event.people for event in events if event.type == "occupancy" and event.zone == zone]


@pytest.fixture
def occupied():
    """A pipeline that has watched for 6 s someone who stays until 20 s."""
    pipeline, simulation = pipeline_with(), room(still_person(PLACE, leave=20))
    assert changes(play(pipeline, simulation, 0, 6)) == [0, 1]
    return pipeline, simulation


def test_counts_are_unknown_until_the_floor_is_found_within_two_seconds():
    results = play(pipeline_with(), room(), 0, 2)
    assert (results[0].sight, results[0].occupancy.people) == ("calibrating", None)
    assert (results[-1].sight, results[-1].occupancy.zones) == ("running", {"middle": 0})
    assert results[-1].warnings == ()
    pose = results[-1].camera.pose
    assert pose.height == pytest.approx(2.5, abs=0.03)
    assert (pose.pitch, pose.roll) == pytest.approx((30, 4), abs=1)


def test_each_key_of_the_mount_overrides_what_is_found():
    pose = play(pipeline_with(mount={"pitch": 33}), room(), 0, 2)[-1].camera.pose
    assert (pose.pitch, round(pose.height, 1)) == (33, 2.5)


def test_a_mount_makes_a_view_without_a_floor_countable():
    wall = np.full((240, 320), 1200, np.uint16)
    for mount, people in (({}, None), ({"height": 2.2, "pitch": 20}, 0)):
        pipeline = pipeline_with(mount=mount)
        results = [pipeline.process(wall, frame / FPS) for frame in range(25)]
        assert results[-1].occupancy.people == people


def test_a_person_has_a_place_and_a_height_and_motion_ends_when_they_keep_still(occupied):
    results = play(*occupied, 6, 25)
    [person] = results[30].people
    assert (person.x, person.y) == pytest.approx(PLACE, abs=0.12)
    assert person.height == pytest.approx(occupied[1].frame_at(9).people[0].height, abs=0.06)
    assert (results[30].occupancy.motion, results[150].occupancy.motion) == (False, True)
    assert changes(results) == changes(results, "middle") == [0]


def test_nobody_below_the_least_height_or_in_an_ignored_area_counts():
    everywhere = {"all": {"polygon": [[-4, 0], [4, 0], [4, 5], [-4, 5]]}}
    for settings in ({"people": {"min_height": 2.1}}, {"ignore": everywhere}):
        assert changes(play(pipeline_with(**settings), room(still_person(PLACE)), 0, 6)) == [0]


def test_a_thing_leaves_the_mask_and_a_person_does_not():
    simulation = room(still_person(PLACE), slab(2.5, x=1.0))
    results = play(pipeline_with(), simulation, 0, 20)
    assert (len(results[80].blobs), len(results[-1].blobs)) == (2, 1)
    assert (results[-1].mask[simulation.frame_at(20).people_mask > 0] > 0).mean() > 0.85


def test_relearning_takes_things_and_leaves_people():
    pipeline, simulation = pipeline_with(), room(still_person(PLACE), slab(2.5, x=1.0))
    play(pipeline, simulation, 0, 6)
    pipeline.relearn()
    results = play(pipeline, simulation, 6, 9)
    assert (changes(results), len(results[-1].blobs), len(results[-1].people)) == ([], 1, 1)


@pytest.mark.parametrize(
    "settings",
    [{"mount": {"height": 2.6}}, {"people": {"min_height": 1.2}}, {"source": {"fps": 10}}],
)
def test_new_settings_keep_the_people(occupied, settings):
    occupied[0].reconfigure(Config.model_validate(ZONES | settings))
    occupied[0].recalibrate()
    results = play(*occupied, 6, 9)
    assert changes(results) == changes(results, "middle") == []


@pytest.mark.parametrize(("back_at", "people"), [(10, 1), (30, 0)])
def test_lost_sight_is_unknown_and_then_shows_who_is_left(occupied, back_at, people):
    assert [event.people for event in occupied[0].lose_sight(6)] == [None, None]
    assert changes(play(*occupied, back_at, back_at + 3)) == [people]


@pytest.mark.parametrize(("back_at", "people"), [(10, 1), (30, 0)])
def test_a_saved_state_shows_who_is_left(occupied, back_at, people):
    file, restored = io.BytesIO(), pipeline_with()
    np.savez(file, **occupied[0].export_state())
    file.seek(0)
    restored.restore_state(np.load(file))
    assert changes(play(restored, occupied[1], back_at, back_at + 1, clock=-back_at)) == [people]


def test_a_saved_state_of_another_view_or_size_is_relearnt(occupied):
    moved = Simulation(replace(wall_scene(3), pose=Pose(2.2, 50)), 320, 240)
    for simulation in (moved, Simulation(moved.scene, 160, 120)):
        restored = pipeline_with()
        restored.restore_state(occupied[0].export_state())
        results = play(restored, simulation, 0, 4)
        assert (changes(results), round(results[-1].camera.pose.pitch)) == ([0], 50)


def test_what_is_no_state_is_refused():
    with pytest.raises(ValueError, match="not a pipeline's state"):
        pipeline_with().restore_state({"pose": np.zeros(3)})


def test_a_clock_that_starts_again_keeps_the_people(occupied):
    assert play(*occupied, 6, 8, clock=-6)[-1].occupancy.people == 1


def test_a_bump_gives_a_warning_and_no_event():
    pipeline = pipeline_with()
    simulation = room(still_person(PLACE), bump=Bump(7, Pose(2.5, 36, 0)))
    results = play(pipeline, simulation, 0, 14)
    assert changes(results) == [0, 1]
    assert results[-1].camera.pose.pitch == pytest.approx(36, abs=1)
    assert any("may have shifted" in warning for warning in results[-1].warnings)
    pipeline.recalibrate()
    assert not any("shifted" in line for line in play(pipeline, simulation, 14, 15)[-1].warnings)


@pytest.mark.parametrize("millimetres", [0, 300, 700])
def test_a_covered_sensor_is_blocked_and_forgets_nobody(occupied, millimetres):
    pipeline, _ = occupied
    cover = np.full((240, 320), millimetres, np.uint16)
    covered = [pipeline.process(cover, t) for t in range(6, 15)]
    assert (covered[-1].sight, changes(covered)) == ("blocked", [None])
    assert changes(play(*occupied, 15, 18)) == [1]


def test_zones_and_lines_out_of_reach_get_warnings():
    far = {"far": {"from": [-1, 6], "to": [1, 6], "inside": [0, 7]}}
    behind = {"behind": {"polygon": [[-1, -3], [1, -3], [0, -2]]}}
    result = play(pipeline_with(zones=behind, lines=far), room(), 0, 2)[-1]
    assert result.occupancy.zones == {"behind": None}
    assert [warning.split('"')[1] for warning in result.warnings] == ["behind", "far"]


def test_a_cupboard_before_the_lens_gets_a_warning():
    def warnings(*fixtures):
        scene = wall_scene(4)
        scene = replace(scene, pose=POSE, fixtures=join(scene.fixtures, *fixtures))
        return play(pipeline_with(), Simulation(scene, 320, 240), 0, 2)[-1].warnings

    assert warnings() == ()
    assert "close to the sensor" in warnings(box((-1, 0), (1, 1.5), (0, 2.4)))[-1]


def test_someone_who_never_stirs_lasts_a_night_but_not_twelve_hours(occupied):
    pipeline, simulation = occupied
    pipeline.reconfigure(Config.model_validate(ZONES | {"source": {"fps": 0.1}}))
    statue = simulation.frame_at(10).depth
    results = [pipeline.process(statue, t) for t in range(10, 12 * 3600, 20)]
    assert {result.occupancy.people for result in results[: 9 * 180]} == {1}
    assert results[-1].occupancy.people == 0


@pytest.mark.parametrize("mount", [{}, {"height": 2.5, "pitch": 30}])
def test_frames_too_small_to_show_anyone_are_no_empty_room(mount):
    tiny = Simulation(replace(wall_scene(4), pose=POSE), 16, 12)
    results = play(pipeline_with(mount=mount), tiny, 0, 3)
    assert {result.occupancy.people for result in results} == {None}
    assert "too small" in results[-1].warnings[0]
