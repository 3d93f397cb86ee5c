from math import hypot

import numpy as np
import pytest

from depthcount.evaluation.masks import report
from depthcount.evaluation.masks.metrics import Measures, Tally, Truth, mean_ranks
from depthcount.evaluation.masks.trial import Outcome


def columns(first, stop):
    mask = np.zeros((1, 640), np.uint8)
    mask[:, first:stop] = 255
    return mask


def measured(mask, foreground):
    tally = Tally()
    tally.add(mask, Truth(foreground, ~foreground))
    return tally.measures()


def test_measures_of_a_mask_that_is_too_far_right():
    fp, fn = 30 / 540, 4 / 100
    expected = Measures(fp, fn, 34 / 640, 96 / 130, 16 / 30, hypot(fp, fn), 192 / 226)
    assert measured(columns(104, 230), columns(100, 200)) == pytest.approx(expected)


def test_an_empty_room_has_only_false_foreground():
    assert measured(columns(0, 64), columns(0, 0)) == (0.1, None, 0.1, None, None, None, None)


def test_ranks_are_averaged_over_the_measures_and_shared_between_equals():
    methods = {
        "bold": Measures(0.2, 0.0, 0.1, 0.9, 0.5, 0, 0),
        "shy": Measures(0.0, 0.3, 0.1, 0.7, 0.4, 0, 0),
    }
    assert mean_ranks(methods) == pytest.approx({"bold": 6.5 / 5, "shy": 8.5 / 5})


def test_overall_ranks_weigh_groups_alike_among_the_methods_that_ran_everywhere():
    best, good, bad = (Measures(e, e, e, 1 - e, 1 - e, e, 1 - e) for e in (0.0, 0.1, 0.5))
    outcomes = [
        Outcome("scene", "scene-0", {"a": good, "b": bad, "colour": best}),
        Outcome("scene", "scene-1", {"a": good, "b": bad, "colour": best}),
        Outcome("hall", "hall", {"a": bad, "b": good}),
    ]
    overall = report.document(outcomes)["all"]
    assert {name: row["RC"] for name, row in overall.items()} == {"a": 1.5, "b": 1.5}
    assert overall["a"]["S"] == pytest.approx(0.7)
