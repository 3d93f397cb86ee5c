"""The depth segmenter that users call."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Depth, Mask, checked_depth, checked_mask
from depthseg.bitmask import Bits, clean
from depthseg.blobs import Blob, measure_regions
from depthseg.disparity import STEP, TIMES_MILLIMETRES
from depthseg.model import RepairedModel
from depthseg.published import PublishedModel
from depthseg.regions import Regions, find_regions, sample_runs
from depthseg.scouts import scouted_rows, spacing_of

Model = RepairedModel | PublishedModel

MAX_SPEED = 30_000_000 / 3600  # 30 km/h, in millimetres a second
EXPOSE_STEPS = 10
EXPOSE_MILLIMETRES = 150


class Segmentation(NamedTuple):
    """One frame's outcome. Only `mask` outlives the next frame."""

    depth: Depth
    mask: Mask
    labels: Bits  # before the clean-up, which lets a few background pixels into the mask
    regions: Regions
    elapsed: float  # seconds since the last frame

    def blobs(self) -> list[Blob]:
        """As `find_blobs`, without finding the regions again, or reading other rows than scouts."""
        return measure_regions(self.regions, self.depth, spacing_of(*self.depth.shape))

    def sample(self) -> NDArray[np.bool_]:
        """For evenly spaced pixels of the scouts, whether they are in the mask on their own
        evidence."""
        (rows, columns), spacing = self.depth.shape, spacing_of(*self.depth.shape)
        scouted = scouted_rows(rows, spacing)
        return sample_runs(self.regions.runs, self.labels, spacing, scouted, columns)


class DepthSegmenter:
    """Separates foreground from background in a stream of depth frames from a fixed sensor."""

    def __init__(self, fps: float = 30) -> None:
        self.configure(fps=fps)
        self._kind: type[Model] = RepairedModel
        self.reset()

    @classmethod
    def as_published(cls, fps: float = 30) -> Self:
        """The paper's rules and constants: a yardstick, which real sensors' drift defeats."""
        segmenter = cls(fps)
        segmenter._kind = PublishedModel
        return segmenter

    def configure(self, *, fps: float) -> None:
        """Take new settings and keep the background."""
        if not 0 < fps < math.inf:
            raise ValueError(f"fps must be a number above 0, not {fps}")
        self._period = 1 / fps

    def reset(self) -> None:
        """Forget everything: the next frame, of any size, starts the background."""
        self._model: Model | None = None
        self._shape: tuple[int, ...] | None = None
        self._offset: float | None = None

    def apply(self, depth: Depth, offset: float | None = None) -> Mask:
        """The cleaned mask of a frame, 0 or 255. `offset` is its time in seconds."""
        return self.segment(depth, offset).mask

    def segment(self, depth: Depth, offset: float | None = None) -> Segmentation:
        """As `apply`, with what was found on the way."""
        depth = checked_depth(depth, self._shape)
        elapsed = self._advance(offset)
        if self._model is None:
            self._model, self._shape = self._kind(depth.shape), depth.shape
        labels = self._model.label(depth, MAX_SPEED * elapsed)
        bits = labels.copy()
        clean(bits, depth.shape[1])
        mask, regions = self._model.settle(depth, find_regions(bits), elapsed)
        return Segmentation(depth, mask, labels, regions, elapsed)

    def absorb(self, mask: Mask, depth: Depth) -> None:
        """Make what `depth` shows under `mask` part of the background."""
        model = self._started()
        model.absorb(checked_depth(depth, self._shape), checked_mask(mask, self._shape))

    def expose(self, mask: Mask, depth: Depth) -> None:
        """The reverse of `absorb`: suppose a background some way behind what is under `mask`."""
        depth = checked_depth(depth, self._shape)
        disparity = TIMES_MILLIMETRES / np.maximum(depth, np.float32(1)) - EXPOSE_STEPS * STEP
        behind = np.maximum(
            TIMES_MILLIMETRES / np.maximum(disparity, 1), depth + np.float32(EXPOSE_MILLIMETRES)
        )
        self.absorb(mask, np.minimum(behind, 65_535).astype(np.uint16) * (depth != 0))

    def background(self, rows: slice = slice(None), columns: slice = slice(None)) -> Depth:
        """The background in millimetres, or part of it; 0 where none has been seen."""
        return self._started().background(rows, columns)

    @property
    def repaired_model(self) -> RepairedModel:
        """For fusion, which reads finer differences from it than the mask shows."""
        model = self._started()
        if not isinstance(model, RepairedModel):
            raise TypeError("fusion builds on the default depth model, not on as_published")
        return model

    def export_state(self) -> dict[str, NDArray[Any]]:
        """A copy of all that has been learnt, fit for `numpy.savez`."""
        memory = self._started().memory()
        return {"shape": np.array(self._shape), **{k: v.copy() for k, v in memory.items()}}

    def restore_state(self, state: Mapping[str, NDArray[Any]]) -> None:
        """Carry on from `export_state`. A state that does not fit changes nothing."""
        try:
            shape = checked_depth(np.empty(state["shape"], np.uint16)).shape
            model = self._kind(shape)
            for name, array in model.memory().items():
                np.copyto(array, np.reshape(state[name], array.shape), casting="equiv")
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f"this is not the state of such a segmenter ({error}); start afresh without it"
            ) from error
        self._model, self._shape, self._offset = model, shape, None

    def _started(self) -> Model:
        if self._model is None:
            raise RuntimeError("there is no background yet; call apply with a frame first")
        return self._model

    def _advance(self, offset: float | None) -> float:
        """Seconds since the last frame. A clock that starts again counts as one frame."""
        if offset is not None and not math.isfinite(offset):
            raise ValueError(f"offset must be the frame's time in seconds, not {offset}")
        last, self._offset = self._offset, offset
        if last is None or offset is None or offset <= last:
            return self._period
        return float(offset - last)
