"""The default model's unit.

A Kinect measures disparity in whole steps, and its noise and drift are the same number of steps
at every distance. So the model works in sixteenths of a step: larger is nearer, and 0 is a hole.
"""

import numpy as np
from numpy.typing import NDArray

Disparity = NDArray[np.int16]

STEPS_AT_ONE_METRE = 348.0
STEP = 16
TIMES_MILLIMETRES = round(1000 * STEPS_AT_ONE_METRE) * STEP
NEAREST = 180  # millimetres; anything nearer would not fit 16 bits
FARTHEST = TIMES_MILLIMETRES / 65_535  # the least disparity whose millimetres fit 16 bits
