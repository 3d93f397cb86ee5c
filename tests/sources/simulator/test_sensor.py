from dataclasses import replace

import cv2
import numpy as np
import pytest

from depthcount.sources.simulator import Simulation, demo_scene, slab, wall_scene
from depthcount.sources.simulator.drift import Drift


def clip(scene, count=8):
    simulation = Simulation(replace(scene, drift=0))
    return np.stack([simulation.frame_at(index / 30).depth for index in range(count)])


def noise_figures(depths):
    """Of pixels within 4.5 m that are not on an edge, in steps, and with the drift taken out."""
    steps = 348000 / np.maximum(depths, 1.0)
    steady = (depths > 0).all(0) & (depths.max(0) < 4500) & (np.ptp(steps, axis=0) < 5)
    change = np.diff(steps, axis=0) * steady
    change -= change.sum(1, keepdims=True) / np.maximum(steady.sum(0), 1) * steady
    power = (change**2).sum()
    return {
        "deviation": np.sqrt(power / steady.sum() / len(change) / 2),
        "changing": (np.diff(depths.astype(int), axis=0)[:, steady] != 0).mean(),
        "like the next": (change[:, 1:] * change[:, :-1]).sum() / power,
        "like the fourth": (change[:, 4:] * change[:, :-4]).sum() / power,
        "like the sixteenth": (change[:, 16:] * change[:, :-16]).sum() / power,
    }


@pytest.mark.parametrize(("name", "empty"), [("lab-queue", (9, 25)), ("corridor", (183, 190))])
def test_noise_is_like_a_real_sensor_s(real_data, name, empty):
    files = sorted((real_data / name / "depth").glob("*.png"), key=lambda f: (len(f.name), f.name))
    real = np.stack([cv2.imread(str(file), cv2.IMREAD_UNCHANGED) for file in files[slice(*empty)]])
    assert noise_figures(clip(demo_scene())) == pytest.approx(noise_figures(real), abs=0.1)


@pytest.mark.parametrize("metres", [1.0, 2.0, 4.0])
def test_a_wall_is_read_in_whole_steps_around_its_distance(metres):
    middle = clip(wall_scene(metres), 1)[0, 100:300, 100:540]
    readings = np.unique(middle[middle > 0])
    assert np.median(middle) == pytest.approx(1000 * metres, rel=0.005)
    assert 3 <= len(readings) <= 7
    assert np.diff(348000 / readings) == pytest.approx(-1, abs=0.35)


@pytest.mark.parametrize("metres", [0.4, 12.0])
def test_there_is_no_reading_out_of_range(metres):
    assert not clip(wall_scene(metres), 1)[0, :240].any()


def test_a_near_thing_casts_a_shadow_to_one_side():
    holes = (clip(wall_scene(3.0, slab(1.5, start=0)))[:, 200:280] == 0).mean(axis=(0, 1))
    width = 580 * 0.075 * (1 / 1.5 - 1 / 3.0)
    assert holes[190:240].sum() == pytest.approx(width, abs=1)
    assert holes[400:450].sum() < 0.5


def test_edges_fray_by_a_few_pixels():
    near = clip(wall_scene(3.0, slab(1.5, start=0)), 1)[0, 160:320, 380:] < 2000
    assert 0.5 < near[:, :60].sum(axis=1).std() < 2


def test_a_window_is_a_constant_hole():
    assert not clip(wall_scene(3.0, window=True))[:, 100:380, 200:440].any()


def test_drift_is_whole_steps_opposite_on_the_two_sides_and_reaches_its_limit():
    bands = np.array([Drift(seed, 640, 4).bands_at(900) for seed in range(30)])
    assert (bands == -bands[:, ::-1]).all()
    assert set(np.abs(np.diff(bands)).ravel()) == {0, 1}
    assert np.abs(bands).max() == 4
    assert not Drift(0, 640, 4).bands_at(0).any()


def test_drift_shows_in_the_frames():
    scene = wall_scene(2.0, seed=1)
    depth = Simulation(scene).frame_at(900).depth[:400, :630]
    shift = np.median(348000 / np.maximum(depth, 1), axis=0) - 348000 / 2000
    bands = Drift(1, 640, scene.drift).bands_at(900)[:630]
    assert bands.any()
    assert shift == pytest.approx(bands, abs=0.1)
