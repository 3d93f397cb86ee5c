"""Drawing in floor coordinates on a picture from the sensor."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from depthcount.counting.camera import Camera
from depthseg import Color

Ink = tuple[int, int, int]  # blue, green, red
Pixel = tuple[int, int]

_FONT, _FONT_SCALE = cv2.FONT_HERSHEY_SIMPLEX, 0.5
_PADDING = 3
_NEAREST = 0.05  # metres; what is nearer, or behind the lens, has no place in the picture


def write(picture: Color, text: str, corner: Pixel, ink: Ink) -> None:
    """Text on a dark plate with its top left at `corner`, moved into the picture if need be."""
    (width, height), descent = cv2.getTextSize(text, _FONT, _FONT_SCALE, 1)
    plate = width + 2 * _PADDING, height + descent + _PADDING
    left = max(0, min(corner[0], picture.shape[1] - plate[0]))
    top = max(0, min(corner[1], picture.shape[0] - plate[1]))
    picture[top : top + plate[1], left : left + plate[0]] //= 4
    origin = left + _PADDING, top + _PADDING + height
    cv2.putText(picture, text, origin, _FONT, _FONT_SCALE, ink, 1, cv2.LINE_AA)


class Canvas:
    """Points are x, y and height in metres. The camera's lens has the picture's size."""

    def __init__(self, picture: Color, camera: Camera) -> None:
        self._picture = picture
        self._camera = camera

    def path(self, points: ArrayLike, ink: Ink, thickness: int = 2) -> None:
        for start, end in self._visible_segments(points):
            cv2.line(self._picture, start, end, ink, thickness, cv2.LINE_AA)

    def ring(self, point: ArrayLike, ink: Ink) -> None:
        for centre, _ in self._visible_segments(np.array([point, point])):
            cv2.circle(self._picture, centre, 7, ink, 2, cv2.LINE_AA)

    def label(self, points: ArrayLike, text: str, ink: Ink) -> None:
        """Beside the first part of a path that is in the picture; nowhere if none is."""
        for (column, row), _ in self._visible_segments(points)[:1]:
            write(self._picture, text, (column + 10, row + 4), ink)

    def _visible_segments(self, points: ArrayLike) -> list[tuple[Pixel, Pixel]]:
        points = np.asarray(points, np.float64)
        frame = (0, 0, self._picture.shape[1], self._picture.shape[0])
        segments = []
        for (a, near_a), (b, near_b) in pairwise(
            zip(points, self._camera.to_picture(points)[:, 2] - _NEAREST, strict=True)
        ):
            if max(near_a, near_b) <= 0:
                continue
            if min(near_a, near_b) < 0:
                cut = a + (b - a) * near_a / (near_a - near_b)
                a, b = (cut, b) if near_a < 0 else (a, cut)
            start, end = np.rint(self._camera.to_picture([a, b])[:, :2]).astype(int).tolist()
            shows, start, end = cv2.clipLine(frame, start, end)
            if shows:
                segments.append(((start[0], start[1]), (end[0], end[1])))
        return segments
