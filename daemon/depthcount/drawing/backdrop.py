"""Depth as a picture that shows the room's shape, with the mask standing out."""

import cv2
import numpy as np

from depthseg import Color, Depth, Mask

WIDTH = 640  # of every picture, so that text is legible at any resolution

_FARTHEST = 7000  # millimetres at the dark end of the scale
_RELIEF = 5000.0  # shades for a slope that doubles the nearness from one point to the next
_TOWARDS_LIGHT = np.array([(0, 2, 0), (1, 0, -1), (0, -2, 0)], np.float32) / 4
_MOST_RELIEF = 55  # shades
_OUTLINE = (235, 255, 215)


def _palette(*inks: tuple[int, int, int]) -> Color:
    """From far to near."""
    stops = np.linspace(0, 255, len(inks))
    channels = [np.interp(np.arange(256), stops, channel) for channel in zip(*inks, strict=True)]
    return np.stack(channels, axis=-1).astype(np.uint8).reshape(256, 1, 3)


_ROOM = _palette((20, 13, 9), (58, 38, 25), (112, 81, 59), (190, 160, 136))
_FOREGROUND = _palette((110, 125, 15), (165, 190, 35), (205, 238, 90), (245, 255, 215))


def backdrop(depth: Depth, mask: Mask) -> Color:
    """A new BGR picture. Near is light, far is dark, and holes are darkest."""
    size = WIDTH, max(1, round(depth.shape[0] * WIDTH / depth.shape[1]))
    coarse = cv2.resize(depth, (WIDTH // 2, -(-size[1] // 2)), interpolation=cv2.INTER_NEAREST)
    shades = cv2.resize(_shaded(np.asarray(coarse, np.uint16)), size)
    foreground = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST)
    room = cv2.applyColorMap(shades, _ROOM)
    picture = cv2.copyTo(cv2.applyColorMap(shades, _FOREGROUND), foreground, room)
    outlines, _ = cv2.findContours(foreground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(picture, outlines, -1, _OUTLINE), np.uint8)


def _shaded(depth: Depth) -> Mask:
    """Lit from above, since distance alone hardly tells a sofa from the wall behind it."""
    filled = cv2.copyTo(cv2.dilate(depth, np.ones((7, 7), np.uint8)), _holes(depth), depth.copy())
    smooth = cv2.GaussianBlur(np.asarray(filled, np.float32), (5, 5), 0)
    slope = np.asarray(cv2.filter2D(smooth, -1, _RELIEF * _TOWARDS_LIGHT), np.float32)
    relief = np.clip(slope / (smooth + 1), -_MOST_RELIEF, _MOST_RELIEF)
    shades = np.clip(230 - smooth * np.float32(190 / _FARTHEST) + relief, 25, 255).astype(np.uint8)
    return np.asarray(shades * (depth > 0), np.uint8)


def _holes(depth: Depth) -> Mask:
    return np.asarray(depth == 0, np.uint8)
