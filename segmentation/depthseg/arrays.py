"""The arrays that go in and out, and clear errors for those that do not fit."""

import numpy as np
from numpy.typing import NDArray

Depth = NDArray[np.uint16]
Color = NDArray[np.uint8]
Mask = NDArray[np.uint8]
