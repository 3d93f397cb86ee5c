"""Fusion's figures, on seeds that nothing was tuned on. `pytest -s` prints them."""

import pytest

from depthcount.evaluation.counts.trial import Trial, run_trial
from depthcount.evaluation.masks.methods import BGSLIBRARY, OPENCV, available_methods
from depthcount.sources.simulator import MASK_KINDS
from support.masks import gain, score_scenes, watch_empty_room

pytestmark = pytest.mark.acceptance

SEEDS = range(200_000, 200_003)
SIZE = 640, 480


@pytest.fixture(scope="module")
def ours():
    return score_scenes(MASK_KINDS, SEEDS, ["fusion", "depth"], SIZE, 15)


def test_published_fusion_ranks_above_its_classifiers():
    fusion, *alone = methods = [f"published-{part}" for part in ("fusion", "color", "depth")]
    scores = score_scenes(MASK_KINDS, SEEDS[:1], methods, SIZE, 5)["all"]
    print(ranks := {name: row["RC"] for name, row in scores.items()})
    assert ranks[fusion] < min(ranks[name] for name in alone)


def test_fusion_has_half_the_error_of_the_best_baseline():
    everyone = score_scenes(MASK_KINDS, SEEDS[:1], available_methods(), (320, 240), 15)["all"]
    best = max(row["S"] for name, row in everyone.items() if name in OPENCV + BGSLIBRARY)
    print(f"S {everyone['fusion']['S']:.3f}, best baseline {best:.3f}")
    assert 1 - everyone["fusion"]["S"] <= (1 - best) / 2


def test_fusion_beats_depth_where_depth_is_weak(ours):
    for group, scores in {**ours["groups"], "all": ours["all"]}.items():
        cells = (f"{scores[name][key]:.3f}" for key in ("S", "S_B") for name in ("depth", "fusion"))
        print(group, *cells, sep=" | ")
    assert gain(ours["groups"]["depth-camouflage"], "S") >= 0.15
    assert gain(ours["groups"]["black-objects"], "S") >= 0.15
    assert gain(ours["all"], "S_B") >= 0.05


def test_fusion_is_worse_in_no_scene(ours):
    worst = min(gain(scores, "F") for scores in ours["clips"].values())
    print(f"least gain in F: {worst:+.4f}")
    assert worst >= -0.01


@pytest.mark.parametrize("kind", ["light-switch", "darkness", "television"])
def test_light_is_nobody(kind, ours):
    for seed in SEEDS:
        events, fullest = watch_empty_room(kind, seed, SIZE, 15)
        false = ours["clips"][f"{kind}-{seed}"]["fusion"]["FP"]
        print(f"{kind}/{seed}: {fullest:.2%} when empty, FP {false:.2%} with someone there")
        assert not events
        assert max(fullest, false) < 0.01


@pytest.mark.parametrize("kind", ["queue", "dropped-bag", "sofa-pair", "bumped", "sun-patch"])
def test_counts_are_those_of_depth(kind):
    plain, fused = (
        run_trial(Trial(kind, SEEDS[0], 320, 240, 15, model=model)) for model in ("depth", "fusion")
    )
    assert fused.ours == plain.ours
