"""The default depth model: the paper's hybrid of depths and holes, made fit for real sensors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from depthseg import rules
from depthseg.arrays import Depth, Mask, read_only
from depthseg.bitmask import Bits, pack
from depthseg.compiled import kernel
from depthseg.disparity import FARTHEST, TIMES_MILLIMETRES
from depthseg.drift import follow_drift
from depthseg.regions import Regions, Runs, find_regions, paint

DRIFT_ROWS = 30
MAX_REACH = 300.0  # millimetres; at a low frame rate, a longer one would mark every ghost
BLANK = 0.02  # share of readings below which a frame cannot start a background

# Learning costs four times what labelling does, so the rows take turns once it has begun.
EAGER_FRAMES = 16
TURNS = 4
SETTLED_FRAMES = 32  # after which they take twice as many
MAX_LESSON = 2.5  # seconds; frames after a gap say no more than any others
GOLDEN_RATIO = 0.6180339887

SPECK = 1 / 1500  # share of the picture
FLICKER = 1 / 250  # share of the picture; dark and distant surfaces come and go in such patches
REPAIR_PERIOD = 1.0  # seconds


class RepairedModel:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.layers = rules.Layers(
            np.zeros(shape, np.int16),
            np.zeros(shape, np.int16),
            np.zeros(shape, np.uint8),
            np.zeros(shape, np.uint8),
        )
        self.drift = np.zeros(shape[1], np.float32)
        self._anchors = np.zeros((DRIFT_ROWS, shape[1]), np.int16)
        self._suspects = np.zeros(shape, np.uint8)
        self._since_repair = 0.0
        self._frames = np.zeros((), np.int64)

    def label(self, depth: Depth, reach: float) -> Bits:
        if not self._frames:
            if np.count_nonzero(depth) < BLANK * depth.size:
                return pack(np.zeros(depth.shape, np.uint8))
            self.absorb(depth, read_only(np.ones(depth.shape, np.uint8)), seconds=0.0)
        self._frames += 1
        follow_drift(rules.sample_residuals(depth, self.layers, self._anchors), self.drift)
        return rules.label(depth, self.layers, self.drift, min(reach, MAX_REACH))

    def settle(self, depth: Depth, regions: Regions, elapsed: float) -> tuple[Mask, Regions]:
        """Drop the regions that are no object, and learn from what they leave uncovered."""
        tally = rules.survey_outlines(*regions, depth, self.layers.back)
        real, suspect = _judge(tally, depth.size)
        self._since_repair += elapsed
        if self._since_repair >= REPAIR_PERIOD:
            self._repair_outliers(depth, regions.only(suspect).runs)
        regions = regions.only(real)
        mask = paint(regions.runs, *depth.shape)
        frames = int(self._frames)
        turns = 1 if frames <= EAGER_FRAMES else TURNS if frames <= SETTLED_FRAMES else 2 * TURNS
        lesson, turn = divmod(frames, turns)
        seconds, dither = min(elapsed * turns, MAX_LESSON), lesson * GOLDEN_RATIO % 1
        if frames > 1:  # The first frame is no second look at itself.
            rules.learn(depth, mask, self.layers, self.drift, (turn, turns), seconds, dither)
        return mask, regions

    def absorb(self, depth: Depth, where: Mask, seconds: float = np.inf) -> None:
        rules.adopt(depth, find_regions(pack(where)).runs, where, self.layers, self.drift, seconds)

    def background(self, rows: slice, columns: slice) -> Depth:
        back, former = self.layers.back[rows, columns], self.layers.former[rows, columns]
        disparity = np.where(back == 0, former, back)
        millimetres = TIMES_MILLIMETRES / np.maximum(disparity + self.drift[columns], FARTHEST)
        return np.where(disparity == 0, 0, np.rint(millimetres)).astype(np.uint16)

    def memory(self) -> dict[str, NDArray[Any]]:
        rest = {"drift": self.drift, "anchors": self._anchors, "frames": self._frames}
        return {**self.layers._asdict(), **rest}

    def _repair_outliers(self, depth: Depth, suspects: Runs) -> None:
        """Only what was suspect last time too: someone stepping into view is so for a moment."""
        rules.adopt(
            depth, suspects, read_only(self._suspects), self.layers, self.drift, REPAIR_PERIOD
        )
        self._suspects = paint(suspects, *depth.shape)
        self._since_repair = 0.0


@kernel
def _judge(tally: NDArray[np.int32], pixels: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which regions are objects, and which are faults of the background."""
    area, ends, over_hole, standing_out, flush, bulging = tally.T
    ghost = (flush > 4 * standing_out) & (flush > 0.3 * ends) & (bulging < 0.3 * ends)
    suspect = ghost | ((area < FLICKER * pixels) & (over_hole > 0.6 * ends))
    return ~suspect & (area >= SPECK * pixels), suspect
