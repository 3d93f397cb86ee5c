"""The depth segmenter that users call."""

import math
from typing import Self

from depthseg.arrays import Depth, Mask, checked_depth
from depthseg.bitmask import clean, pack
from depthseg.model import RepairedModel
from depthseg.published import PublishedModel
from depthseg.regions import find_regions

MAX_SPEED = 30_000_000 / 3600  # 30 km/h, in millimetres a second


class DepthSegmenter:
    """Separates foreground from background in a stream of depth frames from a fixed sensor."""

    def __init__(self, fps: float = 30) -> None:
        if not 0 < fps < math.inf:
            raise ValueError(f"fps must be a number above 0, not {fps}")
        self.fps = fps
        self._kind: type[RepairedModel | PublishedModel] = RepairedModel
        self._model: RepairedModel | PublishedModel | None = None
        self._shape: tuple[int, ...] | None = None
        self._offset: float | None = None

    @classmethod
    def as_published(cls, fps: float = 30) -> Self:
        """The paper's rules and constants: a yardstick, which real sensors' drift defeats."""
        segmenter = cls(fps)
        segmenter._kind = PublishedModel
        return segmenter

    def apply(self, depth: Depth, offset: float | None = None) -> Mask:
        """The cleaned mask of a frame, 0 or 255. `offset` is its time in seconds."""
        depth = checked_depth(depth, self._shape)
        elapsed = self._advance(offset)
        if self._model is None:
            self._model, self._shape = self._kind(depth.shape), depth.shape
        bits = pack(self._model.label(depth, MAX_SPEED * elapsed))
        clean(bits, depth.shape[1])
        mask, self.regions = self._model.settle(depth, find_regions(bits), elapsed)
        return mask

    def _advance(self, offset: float | None) -> float:
        """Seconds since the last frame. A clock that starts again counts as one frame."""
        if offset is not None and not math.isfinite(offset):
            raise ValueError(f"offset must be the frame's time in seconds, not {offset}")
        last, self._offset = self._offset, offset
        if last is None or offset is None or offset <= last:
            return 1 / self.fps
        return float(offset - last)
