"""What the benchmark is asked to do. It loads neither numba nor OpenCV."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from depthcount.config import Config

FEWEST_FRAMES = 10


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
