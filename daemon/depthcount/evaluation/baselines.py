"""The peers: OpenCV's subtractors with their default parameters, and the usual pipeline.

They take 8-bit depth from `to_8_bit`, on which they are fastest. Convert outside any timing.
"""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from depthseg import Depth, Mask

Grey = NDArray[np.uint8]

_FARTHEST = 8000  # millimetres
_SHADOW = 127  # the subtractors' label for a darker pixel
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_FACTORIES = {"MOG2": cv2.createBackgroundSubtractorMOG2, "KNN": cv2.createBackgroundSubtractorKNN}


def to_8_bit(depth: Depth) -> Grey:
    """0 to 8 m as 0 to 255."""
    return np.asarray(cv2.convertScaleAbs(depth, alpha=255 / _FARTHEST), np.uint8)


class Subtractor:
    def __init__(self, name: Literal["MOG2", "KNN"]) -> None:
        self._model: cv2.BackgroundSubtractor = _FACTORIES[name]()

    def apply(self, grey: Grey) -> Grey:
        """OpenCV's `apply` alone: 0, 255, and 127 for what it takes to be a shadow."""
        return np.asarray(self._model.apply(grey), np.uint8)

    def cleaned_mask(self, picture: Grey) -> Mask:
        """`apply` and the clean-up, on depth, colour or both."""
        # In depth, darker is nearer: a "shadow" is someone before the background, so it counts.
        below = _SHADOW - 1 if picture.ndim == 2 else _SHADOW
        _, mask = cv2.threshold(self.apply(picture), below, 255, cv2.THRESH_BINARY)
        return cleaned(np.asarray(mask, np.uint8))


def cleaned(mask: Mask) -> Mask:
    """An opening with a 3x3 cross, and a 7x7 median."""
    return np.asarray(cv2.medianBlur(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _CROSS), 7), np.uint8)


@dataclass(frozen=True, slots=True)
class Components:
    """One row for each blob; the background has none."""

    mask: Mask
    stats: NDArray[np.int32]  # left, top, width, height, area
    centroids: NDArray[np.float64]  # column, row


class UsualPipeline:
    """MOG2, an opening, a 7x7 median and `connectedComponentsWithStats`. It stops at blobs."""

    def __init__(self) -> None:
        self._subtractor = Subtractor("MOG2")

    def process(self, grey: Grey) -> Components:
        mask = self._subtractor.cleaned_mask(grey)
        _, _, stats, centroids = cv2.connectedComponentsWithStats(mask)
        return Components(
            mask, np.asarray(stats[1:], np.int32), np.asarray(centroids[1:], np.float64)
        )
