import sys

import numba

from depthcount.service.compiling import on_compiler_progress
from support.system import output_of

# In a process of its own, since other tests have compiled the kernels in this one.
FIRST_VISIT = """
from numba.core import event
from depthcount import Config, Pipeline
from depthcount.service.compiling import rehearse
from depthcount.sources.simulator import Simulation, demo_scene

config = Config.model_validate(demo_scene().settings)
simulation = Simulation(demo_scene(), 320, 240, 5)
frames = [simulation.frame_at(number / 5).depth.copy() for number in range(50)]
rehearse(config)
pipeline = Pipeline(config)
with event.install_recorder("numba:compiler_lock") as compilations:
    results = [pipeline.process(depth, number / 5) for number, depth in enumerate(frames)]
print(max(result.occupancy.people or 0 for result in results), len(compilations.buffer))
"""


def test_after_the_rehearsal_a_visitor_needs_no_compiling():
    assert output_of(sys.executable, "-c", FIRST_VISIT).split() == ["1", "0"]


def test_compiling_counts_as_progress():
    beats = []
    with on_compiler_progress(lambda: beats.append(1)):
        numba.njit(lambda: 1)()
    assert len(beats) > 10
