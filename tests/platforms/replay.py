"""Usage: replay.py FRAMES RESULTS. Runs saved frames through the pipeline, on any processor."""

import json
import platform
import sys
from dataclasses import asdict

import numpy as np

from depthcount import Config, Pipeline

with np.load(sys.argv[1]) as saved:
    pipeline = Pipeline(Config.model_validate_json(str(saved["settings"])))
    frames = zip(saved["depths"], saved["offsets"].tolist(), saved["colors"], strict=True)
    results = [pipeline.process(*frame) for frame in frames]
np.savez(
    sys.argv[2],
    machine=platform.machine(),
    masks=[result.mask for result in results],
    events=json.dumps([asdict(event) for result in results for event in result.events]),
)
