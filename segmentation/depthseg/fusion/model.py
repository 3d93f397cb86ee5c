"""The default fusion: depth decides what is there, and colour completes it."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Color, Mask
from depthseg.compiled import kernel
from depthseg.fusion import background, extension
from depthseg.fusion.alignment import Alignment
from depthseg.fusion.background import HELD, LOOSE, UNKNOWN, UNREST
from depthseg.fusion.boxes import BAND, Boxes, boxes_round, scouting_rows
from depthseg.fusion.outline import RADIUS, paint_bordered, sharpen
from depthseg.model import MAX_LESSON, RepairedModel
from depthseg.regions import Runs, find_regions, paint
from depthseg.rules import SPECK
from depthseg.segmenter import Segmentation

ColorFault = Literal["missing", "dark"]

REACH = 8 / 640  # of the width: how far colour may be off
TURNS, EAGER_LESSONS = 8, 32  # The rows learn by turns; at first, twice as often.
DARK = 24  # levels
MOST_UPSET = 0.25  # of the background; more means that the lighting has changed
GAINS = (0.51, 2.0)  # a lower one would overflow the means


class ColorModel:
    def __init__(self, shape: tuple[int, ...]) -> None:
        rows, columns = shape
        self._alignment = Alignment(max(2, round(REACH * columns)))
        self._scouts = scouting_rows(rows, columns)
        self._distances, self._changes = (self._alignment.blank(rows, columns) for _ in range(2))
        self._planes = np.zeros((4, rows, columns), np.int16)
        self._last_runs: Runs = np.zeros((0, 4), np.int32)
        self._last = paint_bordered(self._last_runs, rows, columns)
        self.is_dark = False
        self._start_afresh()

    def refine(self, seen: Segmentation, color: Color, depth_model: RepairedModel) -> Segmentation:
        self._follow_light(seen, color)
        if self.is_dark:
            return seen
        boxes = self._scout(seen, color, depth_model)
        self._compare(color, boxes)
        if seen.regions.total:
            self._alignment.follow(seen, self._distances)
        hints = extension.hint(seen, depth_model, self._alignment.view(self._changes), boxes)
        found = extension.extend(seen, hints, boxes, self._last[RADIUS:, RADIUS:])
        self._learn(color, found, seen.elapsed)
        self._last_runs = found.regions.only(found.kept).runs
        self._last = paint_bordered(self._last_runs, *seen.depth.shape)
        return self._sharpened(seen) if len(self._last_runs) else seen

    def forget(self, where: Mask) -> None:
        """The colours there are learnt anew, as soon as nothing covers them."""
        self._planes[UNREST][where != 0] = UNKNOWN

    def _start_afresh(self) -> None:
        self._planes[UNREST] = UNKNOWN
        self._gains = np.ones(3, np.float32)
        self._lessons = 0

    def _follow_light(self, seen: Segmentation, color: Color) -> None:
        light = background.measure_light(color, self._planes, seen.depth, seen.mask, self._gains)
        self._gains, self.is_dark = light.gains, light.brightness < DARK
        in_range = all(GAINS[0] < gain < GAINS[1] for gain in light.gains.tolist())
        if self._lessons and (self.is_dark or light.upset > MOST_UPSET or not in_range):
            self._start_afresh()

    def _scout(self, seen: Segmentation, color: Color, depth_model: RepairedModel) -> Boxes:
        """Round depth's mask, the last fused one, and whatever a few rows hint at."""
        self._compare(color, self._scouts)
        changes = self._alignment.unshifted(self._changes)
        hints = extension.hint(seen, depth_model, changes, self._scouts)
        new = extension.scouted(hints, self._scouts)
        runs = np.concatenate((seen.regions.runs, self._last_runs, new))
        return boxes_round(runs, self._alignment.border + RADIUS, *hints.shape)

    def _compare(self, color: Color, boxes: Boxes) -> None:
        """Elsewhere the last comparison stands: it is read only in the fringe of a shifted box."""
        out = self._distances, self._changes
        background.compare(color, self._planes, self._gains, boxes, self._alignment.border, out)

    def _learn(self, color: Color, found: extension.Candidates, elapsed: float) -> None:
        cover = _cover(found.regions.runs, found.held, self._alignment.reach, *color.shape[:2])
        turns = TURNS if self._lessons > EAGER_LESSONS else TURNS // 2 if self._lessons else 1
        rows, seconds = (self._lessons % turns, turns), min(elapsed, MAX_LESSON) * turns
        background.learn(color, self._planes, self._gains, cover, rows, seconds)
        self._lessons += 1

    def _sharpened(self, seen: Segmentation) -> Segmentation:
        rows, columns = seen.depth.shape
        boxes = boxes_round(self._last_runs, RADIUS + 1, rows, columns)
        distances = self._alignment.view(self._distances, RADIUS)
        regions = find_regions(sharpen(self._last, distances, boxes))
        regions = regions.only(_are_large(*regions, SPECK * rows * columns / 2))
        return seen._replace(mask=paint(regions.runs, rows, columns), regions=regions)


@kernel
def _are_large(runs: Runs, total: int, pixels: float) -> NDArray[np.bool_]:
    areas = np.zeros(total, np.int64)
    for run in range(len(runs)):
        areas[runs[run, 3]] += runs[run, 2] - runs[run, 1]
    return areas >= pixels


@kernel
def _cover(runs: Runs, held: NDArray[np.bool_], reach: int, rows: int, columns: int) -> Mask:
    """What keeps colour from learning: each region, and as far round it as colour may be off."""
    cover = np.zeros((rows // BAND + 1, columns), np.uint8)
    for kind in (LOOSE, HELD):
        for run in range(len(runs)):
            row, start, stop = runs[run, 0], runs[run, 1], runs[run, 2]
            if held[runs[run, 3]] == (kind == HELD):
                for band in range(max(row - reach, 0) // BAND, min(row + reach, rows) // BAND + 1):
                    cover[band, max(start - reach, 0) : stop + reach] = kind
    return cover
