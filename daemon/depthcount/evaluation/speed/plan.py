"""What the benchmark is asked to do. It loads neither numba nor OpenCV."""

import platform
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from depthcount.config import Config
from depthcount.errors import InputError


class Case(StrEnum):
    RECORDING = "recording"
    EMPTY = "empty"
    ONE = "one"
    CROWD = "crowd"
    NOISE = "noise"
    SIZES = "sizes"
    PLACES = "places"
    NARROW = "narrow"


class Stage(StrEnum):
    MASK = "DepthSegmenter.apply"
    BLOBS = "find_blobs"
    COUNTING = "counting"  # what PIPELINE takes beyond MASK_AND_BLOBS
    MASK_AND_BLOBS = "mask and blobs"
    PIPELINE = "Pipeline.process"
    FUSION = "FusionSegmenter.apply"
    MOG2 = "MOG2"
    COMPONENTS = "components"
    USUAL = "usual pipeline"
    MOG2_TWICE = "MOG2, colour + depth"


@dataclass(frozen=True, slots=True)
class Plan:
    recording: Path | None
    settings: Config  # for the recording; the simulated room has its own
    frames: int
    rounds: int


def chosen_cases(names: list[str], recording: Path | None) -> list[Case]:
    """Without names, all that can run here."""
    obstacles: dict[str, str] = {}
    if not recording:
        obstacles[Case.RECORDING] = "needs a recording. Name its folder"
    if platform.machine() != "x86_64":
        obstacles[Case.NARROW] = "is for x86 processors. Leave it out"
    for name in names:
        if name not in list(Case):
            raise InputError(f"There is no case {name!r}. The cases: {', '.join(Case)}")
        if name in obstacles:
            raise InputError(f"The case {name} {obstacles[name]}.")
    return [Case(name) for name in names or Case if name not in obstacles]
