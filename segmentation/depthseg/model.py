"""The default depth model: the paper's hybrid of depths and holes, made fit for real sensors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depthseg import rules
from depthseg.arrays import Depth, Mask
from depthseg.bitmask import Bits, blank, pack
from depthseg.compiled import kernel
from depthseg.disparity import FARTHEST, TIMES_MILLIMETRES
from depthseg.drift import Columns, follow_drift
from depthseg.regions import Regions, Runs, find_regions, overlap, paint
from depthseg.scouts import fill_between, scouted_rows, scouts_of, spacing_of

Indices = NDArray[np.int64]

DRIFT_ROWS = 30
MAX_REACH = 300.0  # millimetres; at a low frame rate, a longer one would mark every ghost
BLANK = 0.02  # share of readings below which a frame cannot start a background

# Learning costs four times what labelling does, so the rows take turns once it has begun.
EAGER_FRAMES = 16
SETTLED_FRAMES = 32
TURNS = 8
MAX_LESSON = 2.5  # seconds; frames after a gap say no more than any others
GOLDEN_RATIO = 0.6180339887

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
        self._suspects: Runs = np.empty((0, 4), np.int32)
        self._scouts, self._spacing = scouts_of(*shape), spacing_of(*shape)
        self._scouted = scouted_rows(shape[0], self._spacing)
        self._since_repair = 0.0
        self._frames = np.zeros((), np.int64)

    def label(self, depth: Depth, reach: float) -> Bits:
        bits, reach = blank(*depth.shape), min(reach, MAX_REACH)
        if not self._frames:
            if np.count_nonzero(depth) < BLANK * depth.size:
                return bits
            self.absorb(depth, np.ones(depth.shape, np.uint8), seconds=0.0)
        self._frames += 1
        residuals = rules.sample_residuals(depth, self.layers, self._anchors, self._spacing)
        follow_drift(residuals, self.drift)
        rules.label(depth, self.layers, self.drift, reach, self._scouts, bits)
        rules.label(depth, self.layers, self.drift, reach, fill_between(bits, self._spacing), bits)
        return bits

    def settle(self, depth: Depth, regions: Regions, elapsed: float) -> tuple[Mask, Regions]:
        """Drop the regions that are no object, and learn from what they leave uncovered."""
        real, suspect = rules.judge_regions(
            *regions, depth, self.layers.back, self.drift, self._scouted, self._spacing
        )
        self._since_repair += elapsed
        if self._since_repair >= REPAIR_PERIOD:
            self._repair_outliers(depth, regions.only(suspect).runs)
        regions = regions.only(real)
        mask = paint(regions.runs, *depth.shape)
        if self._frames > 1:  # The first frame is no second look at itself.
            self._learn(depth, mask, elapsed)
        return mask, regions

    def absorb(self, depth: Depth, where: Mask, seconds: float = np.inf) -> None:
        rules.adopt(depth, find_regions(pack(where)).runs, self.layers, self.drift, seconds)

    def background(self, rows: slice, columns: slice) -> Depth:
        chosen = (
            np.arange(n)[s].copy()
            for n, s in zip(self.layers.back.shape, (rows, columns), strict=True)
        )
        return _in_millimetres(self.layers, self.drift, *chosen)

    def memory(self) -> dict[str, NDArray[Any]]:
        rest = {"drift": self.drift, "anchors": self._anchors, "frames": self._frames}
        return {**self.layers._asdict(), **rest}

    def _learn(self, depth: Depth, mask: Mask, elapsed: float) -> None:
        for rows, period, lesson in _turns(int(self._frames), self._spacing):
            seconds, dither = min(elapsed * period, MAX_LESSON), lesson * GOLDEN_RATIO % 1
            rules.learn(depth, mask, self.layers, self.drift, rows, seconds, dither)

    def _repair_outliers(self, depth: Depth, suspects: Runs) -> None:
        """Only what was suspect last time too: someone stepping into view is so for a moment."""
        lasting, self._suspects = overlap(suspects, self._suspects), suspects
        rules.adopt(depth, lasting, self.layers, self.drift, REPAIR_PERIOD)
        self._since_repair = 0.0


def _turns(frame: int, spacing: int) -> Iterator[tuple[tuple[int, int], int, int]]:
    """The rows (first, every) that learn from a frame, once in how many frames, and how often they
    have. Those between scouts are seldom read, so they wait longer."""
    if frame <= SETTLED_FRAMES:
        period = 1 if frame <= EAGER_FRAMES else TURNS // 2
        yield (frame % period, period), period, frame // period
        return
    every = TURNS * spacing
    yield (frame % TURNS * spacing + spacing // 2, every), TURNS, frame // TURNS
    if frame % spacing != spacing // 2:
        yield (frame % every, every), every, frame // every


@kernel
def _in_millimetres(layers: rules.Layers, drift: Columns, rows: Indices, columns: Indices) -> Depth:
    backs, formers = layers.back, layers.former
    depth, line = np.empty((len(rows), len(columns)), np.uint16), np.empty(len(columns), np.float32)
    drifts = drift[columns]
    for r in range(len(rows)):
        for c in range(len(columns)):
            at = np.uint64(rows[r]), np.uint64(columns[c])
            back, former = backs[at], formers[at]
            line[c] = back if back else former
        for c in range(len(columns)):
            disparity = max(line[c] + drifts[c], np.float32(FARTHEST))
            depth[r, c] = np.int32(np.rint(np.float32(TIMES_MILLIMETRES) / disparity)) * (
                line[c] != 0
            )
    return depth
