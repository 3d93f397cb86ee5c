"""The Kinect's 11-bit readings as millimetres."""

import numpy as np
from numpy.typing import NDArray

COLUMNS, ROWS = 640, 480
_FARTHEST = 10.0  # metres; the formula is singular soon after, and a hole (2047) lies beyond that


def _millimetres_by_reading() -> NDArray[np.uint16]:
    per_metre = 3.3309495 - 0.0030711 * np.arange(2048)
    return np.where(per_metre >= 1 / _FARTHEST, np.rint(1000 / per_metre), 0).astype(np.uint16)


_MILLIMETRES = _millimetres_by_reading()


def to_millimetres(raw: NDArray[np.uint16]) -> NDArray[np.uint16]:
    return _MILLIMETRES.take(raw, mode="clip")
