import pytest

from depthcount.evaluation.speed.figures import WITH_PEOPLE, block_of
from depthcount.evaluation.speed.plan import Case, Stage
from depthcount.evaluation.speed.targets import targets
from depthcount.evaluation.speed.timings import Timings


def block(case, ours, people, size=(640, 480), more=()):
    seconds = {Stage.PIPELINE: ours, Stage.USUAL: [0.016] * len(ours), **dict(more)}
    return block_of(case, Timings("clip", size, people, seconds))


def test_empty_frames_do_not_flatter_the_time_with_people_in_view():
    timed = block(Case.RECORDING, [0.0001] * 3 + [0.002] * 2, people=[0, 0, 0, 1, 2])
    assert timed.stages[Stage.PIPELINE].ratio == pytest.approx(160)
    assert timed.stages[WITH_PEOPLE].frames == 2
    assert [(one.ratio, one.met) for one in targets([timed])] == [(pytest.approx(8), False)]


def test_without_people_that_target_is_not_claimed():
    assert not list(targets([block(Case.RECORDING, [0.0001] * 3, people=[0] * 3)]))


def test_rare_slow_frames_miss_the_percentiles_target():
    (target,) = targets([block(Case.NOISE, [0.001] * 97 + [0.004] * 3, people=[0] * 100)])
    assert (target.ratio, target.met) == (pytest.approx(4), False)


def test_counting_is_what_the_pipeline_takes_beyond_mask_and_blobs():
    timed = block(Case.ONE, [0.003], [1], more={Stage.MASK_AND_BLOBS: [0.001]})
    assert timed.stages[Stage.COUNTING].ours.median_ms == pytest.approx(2)


def test_sizes_are_compared_by_the_pixel_and_places_by_the_frame():
    sizes = {(320, 240): 0.001, (640, 480): 0.001, (1280, 720): 0.0036}
    blocks = [block(Case.SIZES, [seconds], [1], size) for size, seconds in sizes.items()]
    blocks += [block(Case.PLACES, [seconds], [1]) for seconds in (0.001, 0.002)]
    found = [(one.ratio, one.met) for one in targets(blocks)]
    assert found == [(pytest.approx(1.2), True), (pytest.approx(2), False)]
