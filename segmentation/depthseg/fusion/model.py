"""The default fusion: depth decides what is there, and colour completes it."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from depthseg.arrays import Color, Mask
from depthseg.bitmask import pack
from depthseg.compiled import kernel
from depthseg.fusion import background
from depthseg.fusion.alignment import Alignment
from depthseg.fusion.background import BAND, HELD, LOOSE, UNKNOWN, UNREST
from depthseg.fusion.extension import Candidates, extend
from depthseg.fusion.outline import sharpen
from depthseg.model import MAX_LESSON, SPECK, TURNS, RepairedModel
from depthseg.regions import Regions, Runs, find_regions, paint
from depthseg.segmenter import Segmentation

ColorFault = Literal["missing", "dark"]

REACH, RADIUS = 8 / 640, 2 / 640  # of the width: how far colour may be off, and an outline move
DARK = 24  # levels
MOST_UPSET = 0.25  # of the background; more means that the lighting has changed
GAINS = (0.51, 2.0)  # a lower one would overflow the means


class ColorModel:
    def __init__(self, shape: tuple[int, ...]) -> None:
        rows, columns = shape
        self._radius = max(2, round(RADIUS * columns))
        self._alignment = Alignment(max(2, round(REACH * columns)))
        bordered = np.add(shape, 2 * self._alignment.reach)
        self._distances, self._changes = np.zeros((2, *bordered), np.uint8)
        self._planes = np.zeros((4, rows, columns), np.int16)
        self._last: Mask = np.zeros(shape, np.uint8)
        self.is_dark = False
        self._start_afresh()

    def refine(self, seen: Segmentation, color: Color, depth_model: RepairedModel) -> Segmentation:
        self._follow_light(seen, color)
        if self.is_dark:
            return seen
        background.compare(color, self._planes, self._gains, self._distances, self._changes)
        if seen.regions.total:
            box = self._box_round(seen.regions.runs)
            self._alignment.follow(seen, self._distances, box)
        changes = np.ascontiguousarray(self._alignment.view(self._changes))
        found = extend(seen.depth, seen.mask, depth_model, changes, self._last)
        self._learn(color, found, seen.elapsed)
        regions = found.regions.only(found.kept)
        self._last = paint(regions.runs, *seen.depth.shape)
        return self._sharpened(seen, regions) if regions.total else seen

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

    def _learn(self, color: Color, found: Candidates, elapsed: float) -> None:
        covers = np.where(found.held, HELD, LOOSE)
        cover = _cover(found.regions.runs, covers, self._alignment.reach, *color.shape[:2])
        turns = TURNS if self._lessons else 1
        rows, seconds = (self._lessons % turns, turns), min(elapsed * turns, MAX_LESSON)
        background.learn(color, self._planes, self._gains, cover, rows, seconds)
        self._lessons += 1

    def _sharpened(self, seen: Segmentation, rough: Regions) -> Segmentation:
        box, mask = self._box_round(rough.runs), np.zeros_like(self._last)
        distances = self._alignment.view(self._distances)
        mask[box] = sharpen(self._last[box].copy(), distances[box], self._radius)
        regions = find_regions(pack(mask))
        _, starts, stops, numbers = regions.runs.T
        regions = regions.only(np.bincount(numbers, stops - starts) >= SPECK * mask.size / 2)
        return seen._replace(mask=paint(regions.runs, *mask.shape), regions=regions)

    def _box_round(self, runs: Runs) -> tuple[slice, slice]:
        (rows, columns), margin = self._last.shape, 2 * self._radius + 1
        top, bottom = int(runs[0, 0]) - margin, int(runs[-1, 0]) + 1 + margin
        left, right = int(runs[:, 1].min()) - margin, int(runs[:, 2].max()) + margin
        return slice(max(top, 0), min(bottom, rows)), slice(max(left, 0), min(right, columns))


@kernel
def _cover(runs: Runs, covers: NDArray[np.int64], reach: int, rows: int, columns: int) -> Mask:
    """What keeps colour from learning: each region, and as far round it as colour may be off."""
    cover = np.zeros((rows // BAND + 1, columns), np.uint8)
    for row, start, stop, region in runs:
        for band in range(max(row - reach, 0) // BAND, min(row + reach, rows) // BAND + 1):
            line, kind = cover[band, max(start - reach, 0) : stop + reach], np.uint8(covers[region])
            for column in range(len(line)):
                line[column] = max(line[column], kind)
    return cover
