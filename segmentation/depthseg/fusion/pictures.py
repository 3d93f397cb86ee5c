"""The colour pictures that go in, and clear errors for those that do not fit."""

import numpy as np

from depthseg.arrays import Color, read_only


def checked_color(color: object, shape: tuple[int, ...]) -> Color:
    """`color` as the kernels want it. A grey picture gets three equal channels."""
    if not isinstance(color, np.ndarray) or color.dtype != np.uint8:
        raise TypeError("color must be a uint8 array of BGR or of luminance, as cv2.imread gives")
    if color.shape not in (shape, (*shape, 3)):
        raise ValueError(
            f"color has the shape {color.shape} where {(*shape, 3)} was expected; "
            "register it to depth, so that each pixel shows the same point in both"
        )
    return read_only(color if color.ndim == 3 else np.dstack([color] * 3))
