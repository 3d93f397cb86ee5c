"""Kernels do not check their indices, so this compiles them anew with checks."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.acceptance

ODD_FRAMES = """
import numpy as np
from depthcount import Config, Pipeline

config = Config.model_validate(
    {"mount": {"height": 2.5, "pitch": 40}, "segmentation": {"model": "fusion"}}
)
draw, kinds = np.random.default_rng(0), np.array([0, 1, 1500, 65535], np.uint16)
for shape in [(1, 1), (1, 700), (700, 1), (49, 65), (241, 319), (479, 643), (50, 8192), (8192, 64)]:
    pipeline = Pipeline(config)
    for number in range(40):
        depth = np.full(shape, 3000, np.uint16)
        if number > 15:
            corner = tuple(slice(*sorted(draw.integers(-9, n + 9, 2).clip(0))) for n in shape)
            depth[corner] = draw.choice(kinds, depth[corner].shape if number % 2 else None)
        pipeline.process(depth, number / 10, draw.integers(0, 256, (*shape, 3), np.uint8))
"""


def test_no_kernel_reaches_outside_its_arrays(tmp_path):
    checked = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", ODD_FRAMES], env=checked, check=True)
