import os
import sys

import numba
import pytest

from depthcount.service.compiling import on_compiler_progress
from support.system import attempt, output_of

# In a process of its own, since other tests have compiled the kernels in this one.
FIRST_VISIT = """
from numba.core import event
from depthcount import Config, Pipeline
from depthcount.service.compiling import rehearse
from depthcount.sources.simulator import Simulation, demo_scene
from depthcount.web.plan import plan

config = Config.model_validate(demo_scene().settings)
simulation = Simulation(demo_scene(), 320, 240, 5)
frames = [simulation.frame_at(number / 5).depth.copy() for number in range(50)]
rehearse(config)
pipeline = Pipeline(config)
with event.install_recorder("numba:compiler_lock") as compilations:
    results = [pipeline.process(depth, number / 5) for number, depth in enumerate(frames)]
    assert plan(config, (frames[-1], results[-1]))["furniture"]
print(max(result.occupancy.people or 0 for result in results), len(compilations.buffer))
"""


def test_after_the_rehearsal_a_visitor_and_the_page_need_no_compiling():
    assert output_of(sys.executable, "-c", FIRST_VISIT).split() == ["1", "0"]


def test_compiling_counts_as_progress():
    beats = []
    with on_compiler_progress(lambda: beats.append(1)):
        numba.njit(lambda: 1)()
    assert len(beats) > 10


# A kernel that another calls is compiled into that one, and has no entry of its own when cached.
UNREHEARSED = """
from depthcount import Config
from depthcount.service.compiling import loaded_kernels, rehearse

rehearse(Config.model_validate({"segmentation": {"model": "fusion"}}))
functions = [kernel.py_func for kernel in loaded_kernels()]
inner = {each.__globals__.get(name) for each in functions for name in each.__code__.co_names
         if callable(each.__globals__.get(name))}
for kernel in loaded_kernels() - inner:
    if not kernel.signatures and ".published" not in kernel.__module__:
        print(kernel.__module__, kernel.__name__)
"""

# Stands in for the walk, so that only one small kernel has to be compiled.
ONE_KERNEL = """
import small
from depthcount.service import compiling

compiling.small = small.twice
compiling._walk_through = lambda _config: print(small.twice(21))
compiling.rehearse(None)
"""


def test_the_rehearsal_reaches_every_kernel_of_the_service():
    assert output_of(sys.executable, "-c", UNREHEARSED) == ""


@pytest.mark.parametrize(("files", "length"), [("*.nbi", 0), ("*.nbc", 100)])
def test_a_cache_that_was_cut_short_is_compiled_anew(tmp_path, monkeypatch, files, length):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    small = "from depthseg.compiled import kernel\n@kernel\ndef twice(x): return 2 * x\n"
    (tmp_path / "small.py").write_text(small)
    output_of(sys.executable, "-c", ONE_KERNEL, cwd=tmp_path)
    os.truncate(next((tmp_path / "cache").rglob(files)), length)
    done = attempt(sys.executable, "-c", ONE_KERNEL, cwd=tmp_path)
    assert (done.stdout, "damaged" in done.stderr) == ("42\n", True)
