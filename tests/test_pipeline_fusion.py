import subprocess
import sys
from functools import cache

import numpy as np

from depthcount import Pipeline
from depthcount.config import Config
from depthcount.sources.simulator import Simulation, demo_scene

FPS = 8


def settings(model):
    own = {"source": {"fps": FPS}, "segmentation": {"model": model}}
    return Config.model_validate(demo_scene().settings | own)


@cache
def visit():
    simulation = Simulation(demo_scene(), 320, 240, FPS)
    frames = (simulation.frame_at(number / FPS) for number in range(10 * FPS))
    return [(frame.depth, frame.offset, frame.color) for frame in frames]


def test_switching_models_changes_the_masks_and_neither_people_nor_state():
    steady, switched = Pipeline(settings("depth")), Pipeline(settings("depth"))
    differing, events = set(), []
    for number, frame in enumerate(visit()):
        model = "depth" if number in range(35, 40) else "fusion"
        switched.reconfigure(settings(model))
        expected, result = steady.process(*frame), switched.process(*frame)
        assert (result.people, result.events) == (expected.people, expected.events)
        assert sum(blob.area for blob in result.blobs) == np.count_nonzero(result.mask)
        differing |= {model} if (result.mask != expected.mask).any() else set()
        events += result.events
    assert differing == {"fusion"}
    assert [event.direction for event in events if event.type == "crossing"] == ["in", "out"]
    np.testing.assert_equal(switched.export_state(), steady.export_state())


def test_the_status_says_when_colour_has_stopped_or_is_dark_for_a_second():
    pipeline, (depth, _, color) = Pipeline(settings("fusion")), visit()[0]
    pictures = [color, None, color, *[None] * 4, *[color // 30] * 2, color]
    warnings = [
        pipeline.process(depth, n / 2, picture).warnings for n, picture in enumerate(pictures)
    ]
    assert [n for n, said in enumerate(warnings) if "No colour" in str(said)] == [5, 6]
    assert [n for n, said in enumerate(warnings) if "too dark" in str(said)] == [7, 8]


def test_relearning_absorbs_a_black_thing_too():
    pipeline, (depth, _, color) = Pipeline(settings("fusion")), visit()[0]
    for number in range(20):
        pipeline.process(depth, number / FPS, color)
    depth, color = depth.copy(), color.copy()
    depth[150:190, 100:140], color[150:190, 100:140] = 0, 10
    pipeline.relearn()
    assert pipeline.process(depth, 20 / FPS, color).mask.any()
    assert not pipeline.process(depth, 21 / FPS, color).mask.any()


COUNT_KERNELS = """
import sys
from depthcount.config import Config
from depthcount.service.compiling import rehearse

for model in ("depth", "fusion"):
    rehearse(Config.model_validate({"segmentation": {"model": model}}))
    modules = [module for name, module in sys.modules.items() if name.startswith("depthseg.fusion")]
    print(*(
        name
        for module in modules
        for name, kernel in vars(module).items()
        if getattr(kernel, "signatures", None) and kernel.__module__ == module.__name__
    ))
"""


def test_fusion_is_compiled_only_when_it_is_on():
    command = [sys.executable, "-c", COUNT_KERNELS]
    off, on = subprocess.check_output(command, text=True).splitlines()
    assert not off
    assert {"compare", "_vote", "_propose"} <= set(on.split())
