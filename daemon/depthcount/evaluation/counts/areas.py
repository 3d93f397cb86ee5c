"""Geometry for judging zones, kept apart from the code that is judged."""

import cv2
import numpy as np

from depthcount.config.schema import Area


def metres_inside(area: Area, x: float, y: float) -> float:
    """The distance to the area's edge, which is negative outside it."""
    return cv2.pointPolygonTest(np.array(area.polygon, np.float32), (float(x), float(y)), True)
