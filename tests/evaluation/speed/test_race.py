from itertools import groupby

import numpy as np
import pytest

from depthcount.config import Config
from depthcount.evaluation.speed.clips import Clip
from depthcount.evaluation.speed.contenders import CONTENDERS
from depthcount.evaluation.speed.plan import Stage
from depthcount.evaluation.speed.race import race
from depthcount.sources.source import Frame

STAGES = [Stage.MASK, Stage.MOG2]


def wall(name, columns):
    frames = [Frame(np.full((60, columns), 2000, np.uint16), number) for number in range(60)]
    return Clip(name, Config(), lambda: iter(frames), untimed=30, has_color=False)


def test_stages_and_clips_take_long_turns_and_warm_up_untimed(monkeypatch):
    calls = []
    for stage in STAGES:
        note = lambda shot, stage=stage: calls.append((shot.depth.shape[1], stage))  # noqa: E731
        monkeypatch.setitem(CONTENDERS, stage, lambda _, note=note: note)
    timings = race([wall("small", 80), wall("large", 96)], STAGES, rounds=2)
    turns = [(*who, len(list(turn))) for who, turn in groupby(calls)]
    expected = [(c, stage, size) for size in (25, 25, 10) for c in (80, 96) for stage in STAGES]
    assert turns == expected * 2
    for each in timings:
        assert [len(each.people), *map(len, each.seconds.values())] == [60] * 3


def test_the_memory_that_a_stage_holds_is_measured(monkeypatch):
    monkeypatch.setitem(CONTENDERS, Stage.MASK, lambda _: bytearray(5_000_000).__eq__)
    monkeypatch.setitem(CONTENDERS, Stage.MOG2, lambda _: id)
    held = race([wall("wall", 80)], STAGES, rounds=1)[0].held_bytes
    assert held == pytest.approx({Stage.MASK: 5_000_000, Stage.MOG2: 0}, abs=300_000)
