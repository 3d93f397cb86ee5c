"""The papers' measures of a mask, and their ranks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from depthseg import Mask

BOUNDARY = 10 / 640  # of the width, to each side of a true outline


class Measures(NamedTuple):
    """All are shares. One that nothing defines, such as FN in an empty room, is None."""

    FP: float | None
    FN: float | None
    TE: float | None
    S: float | None
    S_B: float | None
    ROC: float | None
    F: float | None


RANKED = {"FP": 1, "FN": 1, "TE": 1, "S": -1, "S_B": -1}  # 1 where less is better


@dataclass(frozen=True)
class Truth:
    """Pixels that are in neither mask are not scored."""

    foreground: Mask
    background: Mask

    @cached_property
    def near_outline(self) -> "Truth":
        side = 2 * max(1, round(BOUNDARY * self.foreground.shape[1])) + 1
        band = cv2.morphologyEx(
            self.foreground, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)
        )
        near = np.asarray(band, np.uint8)
        return Truth(self.foreground & near, self.background & near)

    def count(self, mask: Mask) -> NDArray[np.int64]:
        """True and false foreground, and all the foreground and background that there is."""
        parts = mask & self.foreground, mask & self.background, self.foreground, self.background
        return np.array([np.count_nonzero(part) for part in parts])


@dataclass
class Tally:
    """Pixels are summed over frames, so that a frame with a sliver of someone weighs little."""

    whole: NDArray[np.int64] = field(default_factory=lambda: np.zeros(4, np.int64))
    near_outline: NDArray[np.int64] = field(default_factory=lambda: np.zeros(4, np.int64))

    def add(self, mask: Mask, truth: Truth) -> None:
        self.whole += truth.count(mask)
        self.near_outline += truth.near_outline.count(mask)

    def measures(self) -> Measures:
        hits, false, foreground, background = self.whole.tolist()
        near_hits, near_false, near_foreground, _ = self.near_outline.tolist()
        fp, fn = _share(false, background), _share(foreground - hits, foreground)
        return Measures(
            FP=fp,
            FN=fn,
            TE=_share(false + foreground - hits, foreground + background),
            S=_share(hits, foreground + false) if foreground else None,
            S_B=_share(near_hits, near_foreground + near_false),
            ROC=None if fp is None or fn is None else hypot(fp, fn),
            F=_share(2 * hits, hits + false + foreground) if foreground else None,
        )


def mean_measures(several: Sequence[Measures]) -> Measures:
    columns = (
        [value for value in values if value is not None] for values in zip(*several, strict=True)
    )
    return Measures(*(fmean(values) if values else None for values in columns))


def mean_ranks(methods: Mapping[str, Measures]) -> dict[str, float]:
    """RM: each method's rank, averaged over the ranked measures. Equals share their ranks."""
    ranks = []
    for name, sign in RANKED.items():
        values = [getattr(measures, name) for measures in methods.values()]
        if None not in values:
            ahead = sign * np.sign(np.subtract.outer(values, values))
            ranks.append((len(values) + 1 + ahead.sum(axis=1)) / 2)
    return dict(zip(methods, np.mean(ranks, axis=0).tolist(), strict=True))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
