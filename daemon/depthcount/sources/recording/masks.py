"""Writes a mask for each frame of a recording."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2

from depthcount.ahead import consume_behind
from depthcount.errors import InputError, RunError
from depthseg import Mask


def write_masks(folder: Path, depth_files: Sequence[Path], masks: Iterable[Mask]) -> None:
    """Each is named as its depth frame. Masks from an earlier run are replaced."""
    _prepare(folder, depth_files[0].parent)
    files = (folder / f"{file.stem}.png" for file in depth_files)
    consume_behind(lambda named: _write(*named), zip(files, masks, strict=True))


def _prepare(folder: Path, depth_folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write masks into {folder}: {error.strerror}. Name a writable folder."
        ) from error
    if folder.samefile(depth_folder):
        raise InputError(f"Masks would replace the depth frames in {folder}. Name another folder.")


def _write(file: Path, mask: Mask) -> None:
    try:
        file.write_bytes(cv2.imencode(".png", mask)[1].data)
    except OSError as error:
        raise RunError(
            f"Cannot write {file}: {error.strerror}. Check its permissions and the free space."
        ) from error
