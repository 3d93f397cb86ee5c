"""What the capture process and its parent agree on."""

from enum import IntEnum
from struct import Struct

from depthcount.sources.kinect.disparity import COLUMNS, ROWS

# A picture on the pipe: whether it is colour, the sensor's ticks, its arrival on the monotonic
# clock, then millimetres or RGB.
HEADER = Struct("=?Qd")
LARGEST_MESSAGE = HEADER.size + 3 * COLUMNS * ROWS

LONGEST_OPENING = 15.0  # seconds from the process's start to its first frame
LONGEST_SILENCE = 1.5  # seconds between frames


class Exit(IntEnum):
    """Why the capture process ended."""

    STREAM_ENDED = 10
    NO_LIBRARY = 11
    NO_USB = 12
    NO_DEVICE = 13
    CANNOT_OPEN = 14
    CANNOT_START = 15
