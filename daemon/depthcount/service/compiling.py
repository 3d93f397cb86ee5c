"""Gets the kernels compiled before the first frame, and shows that doing so is progress.

The installer fills the cache with `python -m depthcount.service.compiling MODEL`.
"""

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


def loaded_kernels() -> set[Any]:
    ours = ("depthcount.", "depthseg.")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(ours)]
    return {each for module in modules for each in list(vars(module).values()) if is_jitted(each)}


def _walk_through(config: Config) -> None:
    settings = Config.model_validate({"segmentation": config.segmentation, **_PLACES})
    pipeline = Pipeline(settings)
    camera = Camera(Lens(320, 240, settings.focal_length), Pose(height=2.5, pitch=35))
    floor = _floor(camera)
    frames = [floor] * (_EMPTY_SECONDS * _FPS)
    frames += [_with_figure(floor, camera, x) for x in np.linspace(-0.6, 0.6, _FPS)]
    frames += [floor] * _FPS
    for number, depth in enumerate(frames):
        pipeline.process(depth, number / _FPS, np.where(depth == floor, *_GREYS))


def on_compiler_progress(callback: Callable[[], None]) -> AbstractContextManager[object]:
    """While entered, has the compiling thread call back at each of numba's passes."""
    listener = _ProgressListener(callback)
    installed: AbstractContextManager[object] = event.install_listener("numba:run_pass", listener)
    return installed


def _floor(camera: Camera) -> Depth:
    rows, columns = np.indices((camera.lens.rows, camera.lens.columns))
    drop_per_metre = camera.pose.height - camera.to_floor(columns, rows, 1.0)[..., 2]
    metres = camera.pose.height / drop_per_metre
    return np.where(metres < _FARTHEST, 1000 * metres, 0).astype(np.uint16)


def _with_figure(floor: Depth, camera: Camera, x: float) -> Depth:
    """A head and a trunk, 2.2 m ahead. They bulge, since a flat thing is no person."""
    rows, columns = np.indices(floor.shape)
    metres = 2.2 / camera.to_floor(columns, rows, 1.0)[..., 1]
    across, _, height = np.moveaxis(camera.to_floor(columns, rows, metres), -1, 0)
    half_width = np.where(height < 1.45, 0.23, 0.09)
    bulge = np.sqrt(np.maximum(half_width**2 - (across - x) ** 2, 0))
    figure = (bulge > 0) & (height > 0) & (height < 1.7)
    return np.where(figure, 1000 * (metres - bulge), floor).astype(np.uint16)


if __name__ == "__main__":
    rehearse(Config.model_validate({"segmentation": {"model": sys.argv[1]}}))
