"""The true masks of a recording: ours in `reference/`, or SBM-RGBD's in `groundtruth/`."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from depthcount.errors import InputError
from depthcount.evaluation.masks.metrics import Truth
from depthcount.sources.recording.images import read_color, read_file
from depthcount.sources.recording.layouts import list_true_masks
from depthseg import Mask

FOREGROUND, SHADOW = 255, 50  # Up to a shadow is background, and the rest is not scored.
WARM_UP = 5  # frames that are not scored, unless temporalROI.txt says otherwise


class Reference:
    """A mask belongs to the frame whose file name ends in the same number. Some frames suffice."""

    def __init__(self, folder: Path, depth_files: Sequence[Path], shape: tuple[int, ...]) -> None:
        self._shape = shape
        masks = {_key(file): file for file in list_true_masks(folder)}
        scored = _scored_frames(folder / "temporalROI.txt", depth_files)
        self._files = {file: masks[_key(file)] for file in scored if _key(file) in masks}
        if not self._files:
            raise InputError(
                f"{folder} has no true mask for any frame that is scored. Put masks into its "
                "reference/ or groundtruth/, numbered as the depth frames are."
            )
        region = folder / "ROI.bmp"
        self._region = self._read(region) > 127 if region.exists() else np.True_

    def truth_of(self, depth_file: Path) -> Truth | None:
        if depth_file not in self._files:
            return None
        labels, white = self._read(self._files[depth_file]), self._region * np.uint8(255)
        if labels.max() == 1:
            raise InputError(
                f"{self._files[depth_file]} holds only 0 and 1, which are both background. "
                f"Save its foreground as {FOREGROUND}."
            )
        return Truth((labels == FOREGROUND) * white, (labels <= SHADOW) * white)

    def _read(self, file: Path) -> Mask:
        labels = read_color(file)[..., 0]
        if labels.shape != self._shape:
            raise InputError(
                f"{file} is {labels.shape[1]}x{labels.shape[0]}, but the frames are "
                f"{self._shape[1]}x{self._shape[0]}. Give it their size."
            )
        return labels


def _key(file: Path) -> int | str:
    number = re.fullmatch(r"\D*(\d+)", file.stem)
    return int(number[1]) if number else file.stem


def _scored_frames(span_file: Path, depth_files: Sequence[Path]) -> Sequence[Path]:
    if not span_file.exists():
        return depth_files[WARM_UP:]
    try:
        first, last = map(int, read_file(span_file).split())
    except ValueError as error:
        raise InputError(
            f"{span_file} must hold two numbers: the first and the last frame to score."
        ) from error
    return [file for file in depth_files if _key(file) in range(first, last + 1)]
