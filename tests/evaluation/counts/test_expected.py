from dataclasses import replace

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.evaluation.counts.expected import UNKNOWN, TruthLog
from depthcount.sources.simulator import TruePerson, wall_scene
from depthcount.sources.simulator.scene import Blindness

FPS = 10
ZONES = Config.model_validate({"zones": {"z": {"polygon": [[0, 0], [2, 0], [2, 4], [0, 4]]}}}).zones


def expect(*spells, x=1.0, place=None, fps=FPS, **details):
    """Each spell is a presence and its seconds."""
    log = TruthLog(replace(wall_scene(5), **details), ZONES, fps)
    for presence, seconds in spells:
        for _ in range(round(seconds * fps)):
            log.add([TruePerson(0, x, 2.0, 1.7, 2.5, 1.0, True, presence)])
    return log.expected(place)


def right_at(expected, offset):
    index = int(np.abs(expected.offsets - offset).argmin())
    answers = (UNKNOWN, 0, 1, 2)
    return [n for n in answers if expected.accepts(np.full(len(expected.offsets), n))[index]]


def test_a_counter_has_a_moment_to_notice_an_arrival_and_two_seconds_for_a_departure():
    visit = expect(("away", 3), ("in_view", 3), ("away", 4))
    offsets = (1.9, 2.9, 3.2, 3.3, 7.9, 8.0)
    assert [right_at(visit, at) for at in offsets] == [[UNKNOWN, 0], [0], [0, 1], [1], [0, 1], [0]]


def test_at_a_low_frame_rate_the_moment_is_three_frames():
    visit = expect(("away", 3), ("in_view", 3), fps=5)
    assert [right_at(visit, at) for at in (3.4, 3.6)] == [[0, 1], [1]]


def test_someone_at_the_edge_may_count_or_not():
    assert right_at(expect(("in_view", 3), ("edge", 5)), 7) == [0, 1]


def test_someone_hidden_must_count_only_once_they_were_seen():
    assert right_at(expect(("in_view", 3), ("hidden", 5)), 7) == [1]
    assert right_at(expect(("in_view", 2), ("away", 1), ("hidden", 5)), 7) == [0, 1]


@pytest.mark.parametrize(
    ("x", "right"), [(0.25, [1]), (0.15, [0, 1]), (-0.15, [0, 1]), (-0.25, [0])]
)
def test_a_zone_s_edge_is_a_band(x, right):
    assert right_at(expect(("in_view", 5), x=x, place="z"), 4) == right


def test_blindness_must_be_reported_where_it_is():
    def right(zone, place):
        blind = expect(("away", 15), place=place, blindness=Blindness((4, 9), zone))
        return [right_at(blind, at) for at in (3, 5, 7, 10, 12)]

    noticed = [[0], [UNKNOWN, 0], [UNKNOWN], [UNKNOWN, 0], [0]]
    assert right(None, None) == right(None, "z") == right("z", "z") == noticed
    assert right("z", None) == [[0]] * 5


def test_a_thing_left_behind_may_count_for_five_seconds():
    left = expect(("in_view", 4), ("away", 8), left_behind=3.0)
    assert [right_at(left, at) for at in (2.5, 3.5, 7.9, 8.0)] == [[1], [1, 2], [0, 1], [0]]


def test_someone_still_from_the_start_need_not_be_found_at_once():
    seated = expect(("in_view", 9), findable_from=6.0)
    assert [right_at(seated, at) for at in (5.9, 6.0)] == [[0, 1], [1]]
