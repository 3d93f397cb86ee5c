"""Counts on real sensors. `pytest -s` prints the figures."""

from collections import Counter

import cv2
import numpy as np
import pytest

from depthcount import Pipeline, load_config
from depthcount.counting.camera import Lens
from depthcount.sources.recording.reader import Recording


def play(folder, every=1):
    config = load_config(folder / "config.toml" if (folder / "config.toml").exists() else None)
    pipeline = Pipeline(config)
    for frame in Recording(folder, config.source.fps).frames():
        depth = frame.depth[::every, ::every]
        yield depth, pipeline.process(depth, frame.offset)


@pytest.mark.parametrize("every", [1, 2])
def test_six_go_in_and_six_come_out(real_data, every):
    results = [result for _, result in play(real_data / "lab-queue", every)]
    events = [event for result in results for event in result.events]
    assert Counter(e.direction for e in events if e.type == "crossing") == {"in": 6, "out": 6}
    assert {result.occupancy.people for result in [*results[9:25], *results[-1:]]} == {0}
    pose = results[-1].camera.pose
    print(pose)
    assert pose.height == pytest.approx(2.35, abs=0.05)
    assert pose.pitch == pytest.approx(26, abs=2)


def test_one_person_is_where_the_labelled_head_is(real_data):
    heads = np.loadtxt(real_data / "overhead" / "heads.csv", int, delimiter=",", skiprows=1)
    misses = []
    for (_, column, row), (depth, result) in zip(heads, play(real_data / "overhead"), strict=True):
        if result.offset >= 2:
            around = depth[max(row - 5, 0) : row + 6, max(column - 5, 0) : column + 6]
            x, y, _ = result.camera.to_floor(column, row, np.median(around[around > 0]) / 1000)
            apart = [np.hypot(person.x - x, person.y - y) for person in result.people]
            misses.append(apart[0] if len(apart) == 1 else np.inf)
    print(f"within 20 cm: {np.mean(np.less(misses, 0.2)):.1%}, median {np.median(misses):.3f} m")
    assert np.mean(np.less(misses, 0.2)) >= 0.98


def test_without_a_floor_nothing_is_known_but_motion(real_data):
    results = [result for _, result in play(real_data / "kinect-dump")]
    assert {result.occupancy.people for result in results} == {None}
    assert results[-1].sight == "no_floor"
    assert "mount.height" in results[-1].warnings[0]
    assert any(result.occupancy.motion for result in results)


@pytest.fixture(scope="module")
def queue(real_data):
    """Its frames, and then its last empty ones for another 8 s."""
    frames = [frame.depth for frame in Recording(real_data / "lab-queue").frames()]
    return frames + [*frames[-2:-6:-1], *frames[-4:]] * 3


def people_at_the_end(real_data, frames):
    pipeline = Pipeline(load_config(real_data / "lab-queue" / "config.toml"))
    return [pipeline.process(depth, n / 3) for n, depth in enumerate(frames)][-1].occupancy.people


@pytest.mark.parametrize("start", [30, 40, 74, 97])
def test_a_start_among_people_takes_no_furniture_for_a_sitter(real_data, queue, start):
    assert people_at_the_end(real_data, queue[start:]) == 0


@pytest.mark.parametrize(("degrees", "moment"), [(0.5, 16), (0.5, 48), (1, 58), (3, 48)])
def test_a_nudge_leaves_nobody_behind(real_data, queue, degrees, moment):
    lens = Lens(640, 480, load_config(real_data / "lab-queue" / "config.toml").focal_length)
    right, down = np.meshgrid(lens.column_slopes, lens.row_slopes)
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    ahead = c - s * right
    source = np.dstack([c * right + s, down]) / ahead[..., None] * lens.focal + (319.5, 239.5)
    turned = [
        (cv2.remap(depth, source.astype(np.float32), None, cv2.INTER_NEAREST) / ahead).round()
        for depth in queue[moment:]
    ]
    assert people_at_the_end(real_data, queue[9:moment] + list(np.uint16(turned))) == 0
