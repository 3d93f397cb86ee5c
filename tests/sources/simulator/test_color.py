from dataclasses import replace

import numpy as np
import pytest

from depthcount.sources.simulator import MASK_KINDS, Simulation, draw_scene, slab, wall_scene
from depthcount.sources.simulator.look import Look


def frame_at(offset, **look):
    scene = replace(wall_scene(3.0, slab(2.0)), look=Look(**look))
    return Simulation(scene, 320, 240).frame_at(offset)


def change(one, other):
    return np.abs(one.color.astype(int) - other.color).sum(axis=2)


def test_colour_depends_only_on_the_time_and_leaves_depth_alone():
    scene = draw_scene("misregistration", 0)
    played, fresh = Simulation(scene, 160, 120, 1), Simulation(scene, 160, 120, 1)
    for frame in played:
        color = frame.color
    last = fresh.frame_at(frame.offset)
    np.testing.assert_array_equal(last.depth, frame.depth)
    np.testing.assert_array_equal(last.mask, frame.mask)
    np.testing.assert_array_equal(last.color, color)


def test_a_lamp_casts_a_shadow_away_from_itself():
    empty, frame = frame_at(0, lamp_aside=0.5), frame_at(3, lamp_aside=0.5)
    left, right = np.flatnonzero(frame.mask[120])[[0, -1]]
    ratios = frame.color[100:140].mean(axis=(0, 2)) / empty.color[100:140].mean(axis=(0, 2))
    assert ratios[left - 20 : left - 3].max() < 0.85
    assert ratios[right + 3 :].min() > 0.97


def test_misregistered_colour_is_off_by_its_shift():
    def left_edge(**look):
        changed = change(frame_at(0, lamp_aside=0, **look), frame_at(3, lamp_aside=0, **look))
        return np.argmax(changed[100:140].mean(axis=0) > 20)

    assert left_edge(shift=(8, 0)) - left_edge() == 4


def test_exposure_answers_a_light_switch_but_not_the_night():
    def levels(**look):
        return [
            frame_at(at, lamp_off=(3, 9), lamp_share=0.4, **look).color.mean() for at in (2, 3, 8)
        ]

    before, just_after, adapted = levels()
    assert just_after < 0.7 * before < 0.9 * before < adapted
    assert levels(night=True)[2] < 5


def test_a_television_changes_in_colour():
    scene = draw_scene("television", 0)
    one, other = (Simulation(scene, 160, 120).frame_at(offset) for offset in (0, 2))
    assert change(one, other)[one.surfaces == scene.look.television].mean() > 60


@pytest.mark.parametrize("kind", MASK_KINDS)
def test_every_challenge_has_something_to_find(kind):
    assert max(frame.mask.mean() for frame in Simulation(draw_scene(kind, 1), 80, 60, 1)) > 2.5
