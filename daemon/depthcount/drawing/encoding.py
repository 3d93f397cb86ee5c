"""Pictures as text, to travel inside JSON."""

from base64 import b64encode
from typing import Literal

import cv2

from depthseg import Color

_OPTIONS = {".jpg": [cv2.IMWRITE_JPEG_QUALITY, 75], ".png": []}


def as_base64(picture: Color, suffix: Literal[".jpg", ".png"]) -> str:
    return b64encode(cv2.imencode(suffix, picture, _OPTIONS[suffix])[1].tobytes()).decode()
