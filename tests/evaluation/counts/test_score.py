import pytest

from depthcount.counting.camera import Pose
from depthcount.counting.events import CrossingEvent
from depthcount.evaluation.counts.expected import TruthLog
from depthcount.evaluation.counts.score import Fault, Score, score_counts
from depthcount.evaluation.counts.summary import Summary
from depthcount.sources.simulator import Passage, TruePerson, wall_scene


def faults_of(passages, crossings):
    score = Score()
    score.add_crossings(
        [Passage(offset, "door", way, 0) for offset, way in passages],
        [CrossingEvent(offset, "door", way, 1, 1.7) for offset, way in crossings],
    )
    return [(fault.kind, fault.offset) for fault in score.faults]


def test_a_queue_that_is_reported_late_still_matches_one_to_one():
    assert faults_of([(5, "in"), (5.6, "in")], [(6.4, "in"), (5.7, "in")]) == []


@pytest.mark.parametrize("crossing", [(6.1, "in"), (5, "out")])
def test_a_miss_and_an_extra_do_not_cancel(crossing):
    assert faults_of([(5, "in")], [crossing]) == [("missed", 5), ("extra", crossing[0])]


def test_one_crossing_serves_one_passage():
    assert faults_of([(5, "in"), (5, "in")], [(5, "in")]) == [("missed", 5)]
    assert faults_of([(5, "in")], [(5, "in"), (5.2, "in")]) == [("extra", 5.2)]


def score_visit(*spells):
    """Someone is there from 4 to 8 s of 12. A spell is a count and its tenths of a second."""
    log = TruthLog(wall_scene(5), {}, 10)
    for frame in range(120):
        log.add([TruePerson(0, 0, 2, 1.7, 2, 1, True, "in_view")] if 40 <= frame < 80 else [])
    counts = [count for count, frames in spells for _ in range(frames)]
    return score_counts({None: log.expected(None)}, {None: counts}, 10)


def test_a_prompt_counter_has_no_faults():
    score = score_visit((None, 15), (0, 27), (1, 50), (0, 28))
    assert (score.faults, score.false_events, score.view_wrong) == ([], 0, 0)
    assert (score.to_occupied, score.to_empty) == ([0.2], [1.2])


def test_wrong_spells_are_timed_and_listed():
    score = score_visit((0, 40), (1, 10), (2, 5), (1, 25), (0, 25), (None, 5), (0, 10))
    assert score.faults == [
        Fault(5.0, "count", "view: 2, not 1", 0.5),
        Fault(10.5, "count", "view: unknown, not 0", 0.5),
    ]
    assert (score.false_events, score.view_wrong, score.view_seconds) == (2, 1.0, 10.0)


def test_a_visit_that_is_never_noticed_is_the_longest_delay():
    assert score_visit((0, 120)).to_occupied == [4.0]


def test_roll_does_not_count_against_a_sensor_that_looks_straight_down():
    score = Score()
    score.add_calibration(Pose(3.0, 90, 0), Pose(3.04, 89, 120))
    assert (score.height_error, score.tilt_error) == pytest.approx((0.04, 1.0))


def test_a_summary_weighs_scenes_by_their_time_and_passages():
    short = Score(10, 10, 5, to_empty=[1.0], faults=[Fault(1, "missed", ""), Fault(2, "count", "")])
    long = Score(190, 90, 0, to_empty=[0.2, 0.4], height_error=0.01, faults=[Fault(1, "extra", "")])
    summary = Summary.of([short, long])
    assert (summary.passage_error, summary.view_right, summary.zones_right) == (0.01, 0.95, None)
    assert (summary.median_to_empty, summary.worst_to_empty, summary.uncalibrated) == (0.4, 1.0, 1)
