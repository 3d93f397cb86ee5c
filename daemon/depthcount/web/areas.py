"""The outlines of the floor that the sensor covers, traced from counting's own rules."""

from functools import lru_cache

import cv2
import numpy as np

from depthcount.config.schema import Point
from depthcount.counting.camera import Camera, Floats
from depthcount.counting.coverage import FARTHEST, HEAD, in_range, shows
from depthcount.counting.grid import Flags, Grid, Space

STEP = 0.04  # metres

Outline = list[Point]


@lru_cache(maxsize=1)
def covered_areas(camera: Camera) -> dict[str, list[Outline]]:
    """Where a standing person's head shows, and where enough of them shows to be counted."""
    space = Space(Grid(camera.lens), camera.pose)
    axis = np.arange(-FARTHEST, FARTHEST + STEP, STEP, dtype=np.float64)
    places = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    near = in_range(space, places)
    return {
        "heads": _traced(near & shows(space, places, (HEAD,)), axis),
        "bodies": _traced(near & shows(space, places), axis),
    }


def _traced(chosen: Flags, axis: Floats) -> list[Outline]:
    picture = chosen.reshape(len(axis), -1).astype(np.uint8)
    contours, _ = cv2.findContours(picture, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    corners = (np.asarray(cv2.approxPolyDP(each, 1.0, True), np.intp) for each in contours)
    return [axis[each.reshape(-1, 2)].round(2).tolist() for each in corners]
