"""Decodes one image file, or says what is wrong with it."""

from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from depthcount.errors import InputError
from depthcount.sources.kinect.disparity import to_millimetres
from depthseg import Color, Depth

_TUM_UNITS_PER_MILLIMETRE = 5
_RAW_HOLE = 2047
_FORMATS = ("PNG", "PPM", "JPEG", "BMP")
_CURE = "Restore it or take it out of the recording."


def read_file(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot read {file}: {error.strerror}. Restore it, or check its permissions."
        ) from error


def read_depth(file: Path) -> Depth:
    image = _decode(file)
    # Pillow widens a 16-bit PGM to mode I.
    if image.mode not in ("I;16", "I"):
        raise InputError(
            f"{file} is {_kind_of(image)}, not a depth image. "
            "Save depth as 16-bit greyscale in millimetres, and keep other images apart."
        )
    return np.asarray(image, np.uint16)


def require_millimetres(file: Path, depth: Depth) -> None:
    """freenect's default readings can pass for an empty room. Their holes give them away:
    8 of the 640 columns at least."""
    if (
        depth.max() == _RAW_HOLE
        and 0 < depth.min() < _RAW_HOLE
        and (depth == _RAW_HOLE).mean() > 0.01
    ):
        raise InputError(
            f"{file} holds a Kinect's raw 11-bit readings, not millimetres. "
            "Convert the frames as docs/recordings.md says, or record with `depthcount record`."
        )


def read_tum_depth(file: Path) -> Depth:
    units = read_depth(file).astype(np.uint32)
    return ((units + _TUM_UNITS_PER_MILLIMETRE // 2) // _TUM_UNITS_PER_MILLIMETRE).astype(np.uint16)


def read_dump_depth(file: Path) -> Depth:
    """libfreenect writes a one-line header and then little-endian words, against the standard."""
    header, _, words = read_file(file).partition(b"\n")
    try:
        _, columns, rows, _ = header.split()
        raw = np.frombuffer(words, "<u2").reshape(int(rows), int(columns))
    except ValueError as error:
        raise InputError(f"{file} is corrupt or cut short. {_CURE}") from error
    return to_millimetres(raw)


def read_color(file: Path) -> Color:
    image = _decode(file).convert("RGB")
    return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, -1, 3)


def _decode(file: Path) -> Image.Image:
    # Pillow, because it is faster than OpenCV here, and raises where libpng would print.
    content = read_file(file)
    try:
        Image.open(BytesIO(content), formats=_FORMATS).verify()  # Only this reads checksums.
        image = Image.open(BytesIO(content), formats=_FORMATS)
        image.load()
    except (OSError, SyntaxError, ValueError, IndexError, Image.DecompressionBombError) as error:
        raise InputError(f"{file} is corrupt, cut short or not an image. {_CURE}") from error
    return image


def _kind_of(image: Image.Image) -> str:
    kinds = {"1": "a 1-bit image", "L": "an 8-bit image", "LA": "an 8-bit image"}
    return kinds.get(image.mode, "a colour image")
