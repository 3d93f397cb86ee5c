"""Short versions of tests/acceptance/test_counting.py, on seeds that tuning has seen."""

import pytest

from depthcount.evaluation.counts.summary import Summary
from depthcount.evaluation.counts.trial import Trial, run_trial

PASSAGES = ["alone", "abreast", "queue", "opposing", "runners", "child", "cart"]
NOBODY = ["passing-pets", "vacuum", "swinging-door", "curtain", "pets"]
ROOMS = [
    *["crowd", "six-people", "sofa-pair", "wheelchair", "lying", "sitter", "sleeper", "mirror"],
    *["through-door", "behind-person", "behind-cupboard", "moved-chair", "dropped-bag"],
    *["coat-on-hook", "seated-at-start", "in-view-at-start", "bumped", "covered", "sun-patch"],
]


def measure(kind, seeds=(2, 5), size=(320, 240), fps=15):
    return Summary.of([run_trial(Trial(kind, seed, *size, fps)).ours for seed in seeds])


@pytest.mark.parametrize("kind", PASSAGES)
def test_passages_are_counted(kind):
    summary = measure(kind)
    assert summary.passages >= 10
    assert summary.passage_error == 0


@pytest.mark.parametrize(("size", "fps"), [((640, 480), 30), ((320, 240), 5), ((1280, 720), 5)])
def test_other_sizes_and_rates_count_the_same(size, fps):
    assert measure("abreast", [2], size, fps).passage_error == 0


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        pytest.param("child", 10_015, id="no more of a child than its head"),
        pytest.param("cart", 10_033, id="an arm on the handle"),
        pytest.param("alone", 50_035, id="a bag that comes into the picture first"),
        pytest.param("swinging-door", 10_002, id="the edge of a door"),
    ],
)
def test_hard_passages_are_counted(kind, seed):
    summary = measure(kind, [seed])
    assert (summary.missed, summary.extra) == (0, 0)


@pytest.mark.parametrize(
    ("kind", "seed", "fps"),
    [
        pytest.param("swinging-door", 40_006, 15, id="a door that starts to swing"),
        pytest.param("swinging-door", 80_024, 5, id="one frame of a door"),
        pytest.param("curtain", 40_028, 15, id="a fold with a head's width"),
        pytest.param("curtain", 70_047, 10, id="a fold that uncovers a window"),
        pytest.param("passing-pets", 40_049, 15, id="a tall dog's nose"),
        pytest.param("passing-pets", 40_052, 15, id="a tall dog's legs"),
    ],
)
def test_hard_cases_are_nobody(kind, seed, fps):
    assert measure(kind, [seed], fps=fps).false_events == 0


def test_turning_back_counts_nothing():
    assert measure("turning-back").extra == 0


@pytest.mark.parametrize("kind", NOBODY)
def test_what_is_nobody_counts_nothing(kind):
    summary = measure(kind, fps=10)
    assert (summary.extra, summary.false_events, summary.view_right) == (0, 0, 1)


@pytest.mark.parametrize("kind", ROOMS)
def test_rooms_are_counted_and_calibrated(kind):
    summary = measure(kind, fps=10)
    assert summary.view_right >= 0.99
    assert summary.zones_right is None or summary.zones_right >= 0.99
    assert summary.worst_height_error <= 0.05
    # After a bump the floor is measured through the sensor's drift, which looks like a roll.
    assert summary.worst_tilt_error <= (4 if kind == "bumped" else 2)


@pytest.mark.parametrize(
    ("kind", "seed", "fps"),
    [
        pytest.param("sleeper", 1002, 5, id="a duvet is no ghost"),
        pytest.param("sleeper", 1058, 5, id="a rising head is no second sitter"),
        pytest.param("sleeper", 1059, 5, id="a small child lies down"),
        pytest.param("sleeper", 1061, 5, id="a small child leaves a high bed"),
        pytest.param("sleeper", 4028, 5, id="bedding is no second person"),
        pytest.param("sleeper", 4052, 5, id="a child who is barely seen before lying down"),
        pytest.param("moved-chair", 100_000, 15, id="leaving the picture from behind a chair"),
        pytest.param("lying", 1030, 5, id="a fall between frames"),
        pytest.param("lying", 2027, 10, id="a fall at the picture's edge"),
        pytest.param("lying", 2031, 10, id="someone on the floor is no bedding"),
        pytest.param("sitter", 2005, 15, id="shoulders beside dark hair"),
        pytest.param("sofa-pair", 2023, 10, id="a small child on a sofa is no cat"),
        pytest.param("behind-cupboard", 2001, 15, id="walking fast towards the far wall"),
        pytest.param("through-door", 2020, 15, id="a scrap of floor is nobody"),
        pytest.param("through-door", 1007, 15, id="a door that is left open"),
        pytest.param("moved-chair", 1035, 15, id="a seat at the picture's edge"),
        pytest.param("moved-chair", 10_002, 15, id="a chair that is uncovered there"),
        pytest.param("sleeper", 20_031, 15, id="a head that rises as another track"),
        pytest.param("behind-cupboard", 20_008, 15, id="a cupboard close to the wall"),
        pytest.param("through-door", 20_023, 15, id="the slit over a shut door"),
        pytest.param("behind-cupboard", 20_015, 15, id="a head over a cupboard, at the edge"),
        pytest.param("wheelchair", 10_009, 15, id="leaving the picture beside a cupboard"),
        pytest.param("behind-cupboard", 60_024, 10, id="the far wall is no screen"),
        pytest.param("behind-person", 90_012, 15, id="hiding at the picture's edge"),
        pytest.param("bumped", 50_004, 15, id="a walker who stops at a bump"),
        pytest.param("bumped", 60_013, 10, id="a bump that cuts off a head"),
        pytest.param("seated-at-start", 70_039, 10, id="one frame does not make a thing"),
        pytest.param("seated-at-start", 70_028, 10, id="a sitter who leans back is no bag"),
        pytest.param("six-people", 70_030, 10, id="a child who sits down at the edge"),
        pytest.param("crowd", 70_036, 10, id="a track that is left with an arm"),
        pytest.param("lying", 80_004, 5, id="a track that is left with the legs"),
        pytest.param("coat-on-hook", 80_009, 5, id="a track that is left with a coat"),
        pytest.param("alone", 70_126, 15, id="a stride at the picture's edge"),
    ],
)
def test_hard_cases_are_counted(kind, seed, fps):
    assert measure(kind, [seed], fps=fps).view_right >= 0.97
