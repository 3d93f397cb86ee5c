"""`count` and `segment` on two cores, against decoding on one. `pytest -s` prints the figures."""

import os
import shutil
import time
from collections import defaultdict
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pytest
from PIL import Image

from depthcount.cli.count import count
from depthcount.cli.segment import segment

pytestmark = pytest.mark.acceptance

FRAMES, ROUNDS = 2000, 3


@pytest.fixture
def two_cores():
    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        pytest.skip("needs two cores")
    os.sched_setaffinity(0, sorted(cores)[:2])
    yield
    os.sched_setaffinity(0, cores)


def looped(recording, folder):
    (folder / "depth").mkdir(parents=True)
    shutil.copy(recording / "config.toml", folder)
    for number, file in enumerate(islice(cycle(sorted(recording.glob("depth/*"))), FRAMES)):
        (folder / f"depth/{number}.png").symlink_to(file)
    return folder


def decode(recording):
    for file in recording.glob("depth/*"):
        np.asarray(Image.open(file))


def seconds_of(job, recording):
    """On the wall, in all threads, and in the one that runs the pipeline."""
    clocks = time.perf_counter, time.process_time, time.thread_time
    before = np.array([clock() for clock in clocks])
    with redirect_stdout(StringIO()):
        job(recording)
    return tuple([clock() for clock in clocks] - before)


def test_they_keep_up_with_decoding_alone(real_data, tmp_path, two_cores):
    def to_masks(recording):
        segment(recording, Path(mkdtemp(dir=tmp_path)))

    jobs = {"decode": decode, "count": count, "segment": to_masks}
    long, timed = looped(real_data / "lab-queue", tmp_path / "long"), defaultdict(list)
    for job in jobs.values():
        job(real_data / "lab-queue")  # Start-up: imports and kernels.
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            timed[name].append(seconds_of(job, long))
    best = {name: min(rounds) for name, rounds in timed.items()}
    for name, (wall, processor, own) in best.items():
        ratio = wall / best["decode"][0]
        print(f"{name}: {wall:.2f} s, {ratio:.2f}x; processor {processor:.2f} s, main {own:.2f} s")
    assert max(best["count"][0], best["segment"][0]) <= best["decode"][0]
