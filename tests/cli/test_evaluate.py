import json

import pytest
from typer.testing import CliRunner

from depthcount.cli.app import app
from depthcount.errors import InputError
from depthcount.evaluation.counts.trial import Trial, run_trials

SMALL = ["evaluate", "counts", "--seeds", "1", "--size", "160x120", "--fps", "5"]


def evaluate(*options):
    return CliRunner().invoke(app, [*SMALL, *options], catch_exceptions=False).stdout


def test_the_table_puts_the_peer_beside_us():
    rows = [line.split()[:3] for line in evaluate("--kind", "abreast").splitlines()]
    assert rows[:3] == [
        ["kind", "counter", "passages"],
        ["abreast", "ours", "8"],
        ["abreast", "OpenCV", "8"],
    ]


def test_json_has_each_scene_and_the_sums():
    options = ["--kind", "alone,vacuum", "--first-seed", "7", "--no-peer", "--json"]
    document = json.loads(evaluate(*options))
    assert [scene["trial"]["seed"] for scene in document["scenes"]] == [7, 7]
    passages = {kind: sums["ours"]["passages"] for kind, sums in document["kinds"].items()}
    assert passages == {"alone": 6, "vacuum": 0, "all": 6}


def test_faults_are_listed_by_scene():
    # At one frame a second, runners are gone before they are seen twice.
    listing = evaluate("--kind", "runners", "--first-seed", "1", "--fps", "1", "--faults")
    assert any(line.startswith("runners/1") and " missed " in line for line in listing.splitlines())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--kind", "alone,crowds"], "'crowds'"),
        (["--size", "big"], "big"),
        (["--size", "640x360"], "4:3"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(*options)


def test_several_processes_give_the_same_outcomes():
    trials = [Trial("alone", seed, 160, 120, 5) for seed in (0, 1)]
    assert list(run_trials(trials, processes=2)) == list(run_trials(trials))
