"""What the published rules get wrong, in simulated scenes with exact truth."""

import numpy as np
import pytest

from depthcount.sources.simulator import Simulation, slab, still_person, wall_scene
from depthseg import DepthSegmenter

MINUTE_AND_HOUR = [60, pytest.param(3600, marks=pytest.mark.acceptance)]
PATCH = np.s_[60:180, 100:220]


def play(scene, fps=5, spoil=lambda frame: None):
    segmenter = DepthSegmenter(fps=fps)
    for frame in Simulation(scene, 320, 240, fps):
        spoil(frame)
        yield frame, segmenter.apply(frame.depth, frame.offset) > 0


def found(frame, mask):
    return mask[(frame.mask > 0) & (frame.depth > 0)].mean()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("wall", "gap", "x"), [(1.5, 0.05, 0), (3, 0.15, 0), (3, 0.15, 1.2)])
def test_a_thin_slab_is_found_and_kept(wall, gap, x, seed):
    scene = wall_scene(wall, slab(wall - gap, x=x), duration=12.5, seed=seed)
    least = min(found(frame, mask) for frame, mask in play(scene, 30) if frame.offset > 2)
    print(f"slab: {least:.1%}")
    assert least >= 0.9


@pytest.mark.parametrize("seconds", MINUTE_AND_HOUR)
@pytest.mark.parametrize("window", [False, True])
def test_a_still_person_keeps_their_mask_and_leaves_none(window, seconds):
    person = still_person((0.0, 2.5), leave=seconds + 5)
    scene = wall_scene(3.5, person, window=window, duration=seconds + 10)
    shares = []
    for frame, mask in play(scene):
        if 5 < frame.offset < seconds + 5 and frame.offset % 5 == 0:
            shares.append(found(frame, mask))
    print(f"still for {seconds} s: {min(shares):.1%}")
    assert min(shares) >= 0.95
    assert not mask.any()


@pytest.mark.parametrize("seconds", MINUTE_AND_HOUR)
@pytest.mark.parametrize("seed", range(3))
def test_something_as_thin_as_a_sleeper_is_not_nibbled(seed, seconds):
    scene = wall_scene(3, slab(2.85, size=0.8, x=1.0), duration=seconds, seed=seed)
    shares = [found(f, mask) for f, mask in play(scene) if f.offset > 2 and f.offset % 5 == 0]
    assert min(shares) >= 0.95


@pytest.mark.parametrize("fps", [5, 30])
@pytest.mark.parametrize("window", [False, True])
@pytest.mark.parametrize("leave", [0.0, 4.0])
def test_someone_in_the_first_frame_leaves_no_ghost(leave, window, fps):
    person = still_person((0.7, 2.0), start=0, leave=leave)
    scene = wall_scene(3.5, person, window=window, duration=leave + 8)
    assert not any(mask.any() for frame, mask in play(scene, fps) if frame.offset > leave + 3)


def test_someone_in_the_first_frame_leaves_no_blind_spot_on_a_window():
    first, second = still_person((0, 2), start=0, leave=1), still_person((0, 2.8), start=5)
    *_, (frame, mask) = play(wall_scene(3.5, first, second, window=True, duration=12))
    assert found(frame, mask) >= 0.95


@pytest.mark.parametrize("where", [PATCH, np.s_[:]])
@pytest.mark.parametrize("start", [0, 1])
def test_a_hand_over_the_lens_leaves_nothing(start, where):
    def cover(frame):
        if start <= frame.offset < 20:
            frame.depth[where] = 0

    assert not any(mask.any() for _, mask in play(wall_scene(3, duration=25), 15, cover))


@pytest.mark.parametrize("seconds", [0.05, 1, 15])
def test_wrong_far_readings_leave_nothing(seconds):
    def reflect(frame):
        if 3 <= frame.offset < 3 + seconds:
            frame.depth[PATCH] = 6000

    assert not any(mask.any() for _, mask in play(wall_scene(3, duration=22), 15, reflect))


@pytest.mark.parametrize("seed", range(4))
def test_drift_is_no_foreground(seed):
    assert not any(mask.any() for _, mask in play(wall_scene(3, duration=120, seed=seed)))


def test_what_recedes_no_faster_than_a_runner_is_foreground():
    segmenter, depth = DepthSegmenter(fps=30), np.full((240, 320), 4000, np.uint16)
    seen = []
    for millimetres in (1000, 1100, 1200, 4000):
        depth[PATCH] = millimetres
        seen.append(bool(segmenter.apply(depth)[120, 160]))
    assert seen == [False, True, True, False]


@pytest.mark.parametrize("upright", [False, True])
def test_a_trembling_slope_is_no_object(upright):
    """The side of a cupboard, seen nearly edge-on: 24 pixels lead from 2.5 m to 1.5."""
    segmenter, random = DepthSegmenter(), np.random.default_rng(0)
    for _ in range(90):
        profile = np.interp(np.arange(640) + random.uniform(-1.5, 1.5), (300, 324), (2500, 1500))
        depth = np.tile(profile.astype(np.uint16), (640, 1))
        assert not segmenter.apply(depth if upright else depth.T).any()


def test_stray_holes_on_an_object_leave_the_background_behind_it_whole():
    random, segmenter = np.random.default_rng(6), DepthSegmenter(fps=5)
    depth = np.full((60, 80), 3000, np.uint16)
    for _ in range(60):
        segmenter.apply(depth)
    depth[15:45, 20:60] = 2500
    for _ in range(3000):
        segmenter.apply(depth * (random.random(depth.shape) > 0.01))
    assert np.mean(segmenter.repaired_model.layers.back[15:45, 20:60] == 0) < 0.1
