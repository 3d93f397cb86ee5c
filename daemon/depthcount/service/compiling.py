"""Gets the kernels compiled before the first frame, and shows that doing so is progress.

The installer fills the cache with `python -m depthcount.service.compiling MODEL`.
"""

import ctypes
import logging
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pickle import UnpicklingError
from typing import Any

import numpy as np
from numba.core import event
from numba.extending import is_jitted

from depthcount.config import Config
from depthcount.counting.camera import Camera, Lens, Pose
from depthcount.pipeline import Pipeline
from depthcount.web.plan import plan
from depthseg import Depth

log = logging.getLogger(__name__)

_FPS = 10
_EMPTY_SECONDS = 3
_FARTHEST = 8.0  # m
_GREYS = np.uint8(120), np.uint8(200)  # of the room and the figure, for fusion
_PLACES = {
    "zones": {"right": {"polygon": [[0, 1], [2, 1], [2, 3], [0, 3]]}},
    "lines": {"middle": {"from": [0, 1], "to": [0, 3], "inside": [1, 2]}},
}


class _ProgressListener(event.Listener):  # type: ignore[misc]
    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback

    def on_start(self, _event: object) -> None:
        self._callback()

    on_end = on_start


def rehearse(config: Config) -> None:
    """Walks a figure through a throwaway pipeline.

    A kernel compiles at its first call, which takes up to a minute on a small board. Without
    this, the loop would go blind just as the first person came in, while still saying "empty".
    """
    try:
        _walk_through(config)
    except (EOFError, UnpicklingError):  # Left alone, it would end every start in the same way.
        log.warning("The kernels' cache is damaged, as by a power cut, so they are compiled anew.")
        for kernel in loaded_kernels():
            kernel.recompile()
        _walk_through(config)
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)  # glibc would keep the megabytes that loading the kernels took.


def loaded_kernels() -> set[Any]:
    ours = ("depthcount.", "depthseg.")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(ours)]
    return {each for module in modules for each in list(vars(module).values()) if is_jitted(each)}


def _walk_through(config: Config) -> None:
    settings = Config.model_validate({"segmentation": config.segmentation, **_PLACES})
    pipeline = Pipeline(settings)
    camera = Camera(Lens(320, 240, settings.focal_length), Pose(height=2.5, pitch=35))
    floor, passage = _room(camera)
    frames = [floor] * (_EMPTY_SECONDS * _FPS) + passage + [floor] * _FPS
    for number, depth in enumerate(frames):
        result = pipeline.process(depth, number / _FPS, np.where(depth == floor, *_GREYS))
    plan(settings, (floor, result))  # The set-up page calls kernels too, with other types.


def on_compiler_progress(callback: Callable[[], None]) -> AbstractContextManager[object]:
    """While entered, has the compiling thread call back at each of numba's passes."""
    listener = _ProgressListener(callback)
    installed: AbstractContextManager[object] = event.install_listener("numba:run_pass", listener)
    return installed


def _room(camera: Camera) -> tuple[Depth, list[Depth]]:
    """The bare floor, and a second in which a figure crosses it 2.2 m ahead."""
    rows, columns = np.indices((camera.lens.rows, camera.lens.columns))
    x, y, z = np.moveaxis(camera.to_floor(columns, rows, 1.0), -1, 0).astype(np.float32)
    drop = camera.pose.height - z  # for each metre of depth, as are x and y
    to_floor, to_figure = camera.pose.height / drop, 2.2 / y
    floor = np.where(to_floor < _FARTHEST, 1000 * to_floor, 0).astype(np.uint16)
    height = camera.pose.height - drop * to_figure
    half_width = np.select([height < 0, height < 1.45, height < 1.7], [0, 0.23, 0.09])

    def with_figure(place: float) -> Depth:
        """A head and a trunk. They bulge, since a flat thing is no person."""
        bulge = np.sqrt(np.maximum(half_width**2 - (x * to_figure - place) ** 2, 0))
        is_hair = (height >= 1.45) & (place > 0)  # It turns, and dark hair returns no depth.
        figure = np.where(is_hair, 0, 1000 * (to_figure - bulge))
        return np.where(bulge > 0, figure, floor).astype(np.uint16)

    return floor, [with_figure(place) for place in np.linspace(-0.6, 0.6, _FPS)]


if __name__ == "__main__":
    rehearse(Config.model_validate({"segmentation": {"model": sys.argv[1]}}))
