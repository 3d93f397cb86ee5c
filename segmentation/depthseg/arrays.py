"""The arrays that go in and out, and clear errors for those that do not fit."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Depth = NDArray[np.uint16]
Color = NDArray[np.uint8]
Mask = NDArray[np.uint8]
Scalar = TypeVar("Scalar", bound=np.generic)

MAX_SIDE = 8192


def checked_depth(depth: object, shape: tuple[int, ...] | None = None) -> Depth:
    """`depth` as the kernels want it, copied only if it is strided."""
    if not isinstance(depth, np.ndarray) or depth.dtype != np.uint16:
        raise TypeError(
            f"depth must be a uint16 array of millimetres, not {_kind(depth)}; convert it with "
            ".astype(numpy.uint16), or read the image with cv2.IMREAD_UNCHANGED"
        )
    _require_picture("depth", depth.shape)
    if shape is not None and depth.shape != shape:
        raise ValueError(
            f"depth is {_size(depth.shape)} where {_size(shape)} was expected; "
            "keep to one frame size, or use a new segmenter for each"
        )
    return read_only(depth)


def checked_mask(mask: object, shape: tuple[int, ...] | None = None) -> Mask:
    """Any value but 0 is foreground."""
    if not isinstance(mask, np.ndarray) or mask.dtype not in (np.uint8, np.bool_):
        raise TypeError(f"a mask must be a uint8 or bool array, not {_kind(mask)}")
    _require_picture("a mask", mask.shape)
    if shape is not None and mask.shape != shape:
        raise ValueError(f"the mask is {_size(mask.shape)} but the frames are {_size(shape)}")
    return read_only(mask.view(np.uint8))


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """A contiguous view that cannot be written, so that each kernel is compiled only once."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


def _require_picture(name: str, shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"{name} must have the shape (rows, columns), not {shape}")
    if max(shape) > MAX_SIDE:
        raise ValueError(f"{name} is {_size(shape)}; scale it to at most {MAX_SIDE} pixels a side")


def _kind(value: object) -> str:
    return str(value.dtype) if isinstance(value, np.ndarray) else type(value).__name__


def _size(shape: tuple[int, ...]) -> str:
    return f"{shape[1]}x{shape[0]}"
