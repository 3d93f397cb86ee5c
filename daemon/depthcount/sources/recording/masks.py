"""Writes a mask for each frame of a recording, and other pictures of masks."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
from PIL import Image

from depthcount.ahead import consume_behind
from depthcount.errors import InputError, RunError
from depthcount.sources.recording.layouts import TRUTH_FOLDERS
from depthseg import Color, Mask


def write_masks(folder: Path, depth_files: Sequence[Path], masks: Iterable[Mask]) -> None:
    """Each is named as its depth frame. Masks from an earlier run are replaced."""
    make_folder(folder)
    if folder.samefile(depth_files[0].parent):
        raise InputError(f"Masks would replace the depth frames in {folder}. Name another folder.")
    files = [folder / f"{file.stem}.png" for file in depth_files]
    if folder.resolve().name in TRUTH_FOLDERS and any(folder.iterdir()):
        raise InputError(f"{folder} holds true masks, which would be spoilt. Name another folder.")
    if precious := next(filter(_is_other_picture, files), None):
        raise InputError(f"{precious} is no mask, and would be replaced. Name another folder.")
    consume_behind(lambda named: write_png(*named), zip(files, masks, strict=True))


def _is_other_picture(file: Path) -> bool:
    try:
        with Image.open(file) as image:
            return image.mode != "L"
    except OSError:
        return False


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write masks into {folder}: {error.strerror}. Name a writable folder."
        ) from error


def write_png(file: Path, picture: Mask | Color) -> None:
    try:
        file.write_bytes(cv2.imencode(".png", picture)[1].data)
    except OSError as error:
        raise RunError(
            f"Cannot write {file}: {error.strerror}. Check its permissions and the free space."
        ) from error
