import numpy as np

from depthcount.storage.scene import FIRST_REFRESH, SETTLING, SceneSaver

NOISE = np.random.default_rng(1).integers(3000, 3020, (480, 640), dtype=np.int16)


def scene(thing_at=0, people=()):
    back = NOISE.copy()
    back[100:160, thing_at : thing_at + 40] = 9000
    return {
        "people": np.array([[x, 2, 1.7, 1.7, 0.3, 0] for x in people]).reshape(-1, 6),
        "background.back": back,
        "background.former": np.zeros_like(back),
    }


def test_only_what_changed_is_saved():
    saver = SceneSaver()
    steps = [
        (0, scene(), {"background", "people"}),
        (1, scene(people=[0]), {"people"}),
        (2, scene(people=[0.05]), set()),
        (3, scene(people=[0.5]), {"people"}),
        (4, scene(100, people=[0.5]), {"background"}),
        (FIRST_REFRESH, scene(100), {"background", "people"}),
        (3600, scene(100), set()),
    ]
    for seconds, state, expected in steps:
        assert set(saver.records(state, seconds, last=False)) == expected, seconds


def test_a_restless_empty_room_keeps_to_its_allowance_and_is_never_stale():
    saver, written, kept = SceneSaver(), 0, False
    for number, seconds in enumerate(range(0, 86400, 300)):
        state = scene(100 * (number % 2))
        if kept:
            assert saver.records(state, seconds, last=False) == {"background": None}
        saver.records(state, seconds, last=False)
        kept = saver.records(state, seconds + SETTLING, last=False).get("background")
        written += len(kept or b"")
    assert 4e6 < written < 7e6
    assert not kept
    assert saver.records(scene(people=[0]), 86400, last=False)["background"]


def test_a_curtain_beside_a_sleeper_spends_little_but_a_visitors_changes_are_saved():
    saver = SceneSaver()
    saves = [saver.records(scene(100 * (n % 2), [0]), 10 * n, last=False) for n in range(60)]
    assert sum(len(records.get("background", b"")) for records in saves) < 2.5e6
    assert saver.records(scene(200, [0, 1]), 600, last=False)["background"]
