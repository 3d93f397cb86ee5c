"""Short versions of tests/acceptance/test_fusion.py, and the real recording."""

import json

import pytest
from typer.testing import CliRunner

from depthcount.cli.app import app
from support.masks import gain, score_scenes, watch_empty_room

SMALL = (320, 240), 6


@pytest.mark.parametrize(
    ("kind", "measure", "least"),
    [
        ("depth-camouflage", "S", 0.15),
        ("black-objects", "S", 0.15),
        ("general", "S_B", 0.05),
        ("misregistration", "F", -0.01),
        ("light-switch", "F", -0.01),
    ],
)
def test_fusion_beside_depth(kind, measure, least):
    assert gain(score_scenes([kind], [0], ["fusion", "depth"], *SMALL)["all"], measure) >= least


@pytest.mark.parametrize("kind", ["light-switch", "darkness", "television"])
def test_light_is_nobody(kind):
    events, fullest = watch_empty_room(kind, 0, *SMALL)
    assert not events
    assert fullest < 0.01


def test_the_real_queue_keeps_its_masks_and_counts(real_data):
    def lines(*command):
        result = CliRunner().invoke(app, [*command, str(real_data / "lab-queue")])
        return [json.loads(line) for line in result.stdout.splitlines()]

    (scores,) = lines("evaluate", "masks", "--method", "fusion,depth", "--json")
    assert gain(scores["all"], "F") >= -0.01
    directions = [event.get("direction") for event in lines("count", "--model", "fusion")]
    assert (directions.count("in"), directions.count("out")) == (6, 6)
