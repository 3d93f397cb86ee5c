import sysconfig
from pathlib import Path

import numpy as np
import pytest

from depthcount.sources.simulator import Simulation, demo_scene
from support.layouts import save_dump

LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")


def fakenect_environment(dump):
    """Variables under which the real binding plays a dump. Skips the test where it cannot."""
    pytest.importorskip("freenect", reason="needs the extra `box`")
    fake = LIBRARIES / "fakenect/libfreenect.so.0.5"
    if not fake.exists():
        pytest.skip("needs fakenect, from Debian's package libfreenect0.5")
    return {"FAKENECT_PATH": str(dump), "LD_PRELOAD": f"{fake}:{LIBRARIES / fake.name}"}


def write_visit_dump(folder, fps=10):
    """Nine seconds, in which someone crosses the demo's line `door` both ways."""
    simulation = Simulation(demo_scene(), 640, 480, fps)

    def frame(number):
        depth = simulation.frame_at(number / fps).depth
        raw = (3.3309495 - 1000 / np.maximum(depth, 300)) / 0.0030711
        return 1 + number / fps, number * 60_000_000 // fps, np.where(depth, np.rint(raw), 2047)

    return save_dump(folder, map(frame, range(9 * fps)))
