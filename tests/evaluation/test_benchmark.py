from itertools import groupby

from depthcount.evaluation.benchmark import Comparison, compare, race


def test_contenders_take_long_turns_over_the_same_frames_and_warm_up_untimed():
    calls = []

    def start():
        return lambda n: calls.append(("ours", n)), lambda n: calls.append(("peer", n))

    ours, peer = race(start, frames=60, rounds=2)
    turns = [(who, len(list(turn))) for who, turn in groupby(who for who, _ in calls)]
    assert turns == [(who, size) for size in (25, 25, 10) for who in ("ours", "peer")] * 2
    for contender in ("ours", "peer"):
        assert [n for who, n in calls if who == contender] == [*range(60)] * 2
    assert len(ours) == len(peer) == 2 * 48


def test_a_rare_slow_frame_shows_in_the_means_only():
    compared = compare("a", "b", [0.001, 0.001, 0.013], [0.01] * 3)
    assert compared == Comparison("a", "b", 1, 10, ratio=10, ratio_of_means=2)
