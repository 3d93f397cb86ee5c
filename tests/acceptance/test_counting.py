"""The targets for counting, in simulated scenes whose seeds are never used for tuning."""

import os
from functools import cache

import pytest

from depthcount.evaluation.counts.expected import DEPARTURE_SECONDS, arrival_seconds
from depthcount.evaluation.counts.report import fault_list
from depthcount.evaluation.counts.summary import Summary
from depthcount.evaluation.counts.trial import Trial, run_trials

pytestmark = pytest.mark.acceptance

FIRST_SEED = 400_000
SETUPS = [(640, 480, 30), (320, 240, 30), (320, 240, 15), (320, 240, 5)]
HOURS_SETUP = (320, 240, 5)

# Scenes of each kind, and the share of passages that may be missed or extra.
PASSAGES = {
    "alone": (84, 0.002),
    "abreast": (26, 0.01),
    "queue": (30, 0.01),
    "opposing": (26, 0.01),
    "runners": (26, 0.01),
    "child": (26, 0.01),
    "cart": (40, 0.01),
}
NOBODY = ["passing-pets", "vacuum", "swinging-door", "curtain", "pets"]
LEFT_BEHIND = ["moved-chair", "dropped-bag", "coat-on-hook", "sleeper"]
ROOMS = [
    *["crowd", "six-people", "sofa-pair", "wheelchair", "lying", "sitter", "through-door"],
    *["behind-person", "behind-cupboard", "mirror", "seated-at-start", "in-view-at-start"],
    *["bumped", "covered", "sun-patch", *LEFT_BEHIND],
]


def label(value):
    return "{}x{}-{}fps".format(*value) if value in SETUPS else value


every_setup = pytest.mark.parametrize("setup", SETUPS, ids=label)


@cache
def outcomes(kind, setup, scenes):
    trials = [Trial(kind, FIRST_SEED + number, *setup) for number in range(scenes)]
    return list(run_trials(trials, os.cpu_count()))


def measure(kind, setup, scenes=8):
    """Prints the faults, which pytest shows when a test fails."""
    print(*fault_list(outcomes(kind, setup, scenes)), sep="\n")
    return Summary.of([outcome.ours for outcome in outcomes(kind, setup, scenes)])


def assert_counts_are_right(summary):
    assert summary.view_right >= 0.99
    assert summary.zones_right is None or summary.zones_right >= 0.99


@pytest.mark.parametrize(
    ("kind", "setup"),
    [(kind, each) for kind in PASSAGES for each in SETUPS if kind != "runners" or each[2] >= 15],
    ids=label,
)
def test_passages_are_counted(kind, setup):
    scenes, allowed = PASSAGES[kind]
    summary = measure(kind, setup, scenes)
    # Enough for one error to be within the target, and over a thousand in all.
    assert summary.passages >= max(1 / allowed, 150)
    assert summary.passage_error <= allowed


@every_setup
@pytest.mark.parametrize("kind", NOBODY)
def test_what_is_nobody_counts_nothing(kind, setup):
    summary = measure(kind, setup)
    assert (summary.extra, summary.false_events, summary.view_right) == (0, 0, 1)


@every_setup
def test_turning_back_counts_nothing(setup):
    assert measure("turning-back", setup, scenes=16).extra == 0


@every_setup
@pytest.mark.parametrize("kind", ROOMS)
def test_counts_are_right_nearly_all_the_time(kind, setup):
    assert_counts_are_right(measure(kind, setup))


@every_setup
@pytest.mark.parametrize("kind", ["alone", "crowd", "wheelchair", "through-door"])
def test_occupancy_comes_and_goes_promptly(kind, setup):
    summary = measure(kind, setup)
    assert summary.worst_to_occupied <= arrival_seconds(setup[2])
    assert summary.worst_to_empty <= DEPARTURE_SECONDS


@every_setup
@pytest.mark.parametrize("kind", LEFT_BEHIND)
def test_a_thing_left_behind_is_nobody(kind, setup):
    assert measure(kind, setup).worst_to_empty <= 5


@every_setup
@pytest.mark.parametrize("kind", ["in-view-at-start", "bumped"])
def test_the_mount_is_found(kind, setup):
    summary = measure(kind, setup)
    assert summary.uncalibrated == 0
    assert summary.worst_height_error <= 0.05
    # After a bump the floor is measured through the sensor's drift, which looks like a roll.
    assert summary.worst_tilt_error <= (4 if kind == "bumped" else 2)


@pytest.mark.parametrize("kind", ["sitter-8h", "sleeper-8h"])
def test_someone_still_stays_counted_for_eight_hours(kind):
    summary = measure(kind, HOURS_SETUP, scenes=2)
    # One part in a hundred would be five minutes in the dark, so no lapse may last.
    lapses = [fault for each in outcomes(kind, HOURS_SETUP, 2) for fault in each.ours.faults]
    assert sum(fault.seconds for fault in lapses) <= 5
    assert_counts_are_right(summary)


@pytest.mark.parametrize(("kind", "scenes"), [("quiet-day", 2), ("hurried-day", 40)])
def test_a_day_without_people_gives_no_event(kind, scenes):
    summary = measure(kind, HOURS_SETUP, scenes)
    assert (summary.false_events, summary.view_right, summary.zones_right) == (0, 1, 1)
