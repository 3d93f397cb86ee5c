"""The paper's method from frame to mask. It counts in frames, and has no clean-up."""

from typing import Literal, get_args

import cv2
import numpy as np

from depthseg.arrays import Color, Depth, Mask, checked_depth
from depthseg.fusion.pictures import checked_color
from depthseg.fusion.published import combiner
from depthseg.fusion.published.classifiers import (
    MILLIMETRES_PER_LEVEL,
    ColorClassifier,
    DepthClassifier,
)
from depthseg.fusion.published.mixture import Flags

Classifier = Literal["both", "color", "depth"]

LEAST_RATE = 0.01


class PublishedFusion:
    def __init__(self, classifier: Classifier, *, luminance: bool) -> None:
        if classifier not in get_args(Classifier):
            raise ValueError(f'classifier must be "both", "color" or "depth", not {classifier!r}')
        self._classifier, self._luminance = classifier, luminance
        self.reset()

    def reset(self) -> None:
        """Forget everything: the next frame, of any size, starts the background."""
        self._shape: tuple[int, ...] | None = None
        self._frames = 0

    def apply(self, depth: Depth, color: Color, offset: float | None = None) -> Mask:
        """The mask of a frame, 0 or 255. The paper has no use for its time, `offset`."""
        depth = checked_depth(depth, self._shape)
        picture = checked_color(color, depth.shape)
        if self._shape is None:
            self._start(depth, luminance=self._luminance or color.ndim == 2)
        self._frames += 1
        self._foreground = self._label(depth, picture)
        self._learn(max(1 / self._frames, LEAST_RATE))
        return self._foreground.reshape(depth.shape) * np.uint8(255)

    def _start(self, depth: Depth, *, luminance: bool) -> None:
        self._shape = depth.shape
        self._by_color = ColorClassifier(depth.size, luminance=luminance)
        self._by_depth = DepthClassifier(depth.size)
        self._foreground = np.zeros(depth.size, np.bool_)
        self._sigmas_off = np.zeros(depth.size)

    def _label(self, depth: Depth, color: Color) -> Flags:
        if self._classifier == "color":
            return self._by_color.classify(color) > 0.5
        by_depth = self._by_depth.classify(depth)
        if self._classifier == "depth":
            return by_depth > 0.5
        by_color = self._by_color.classify(color)
        levels = np.asarray(cv2.convertScaleAbs(depth, alpha=1 / MILLIMETRES_PER_LEVEL), np.uint8)
        closeness = combiner.edge_closeness(levels, combiner.DEPTH_CANNY)
        closeness *= combiner.edge_closeness(self._by_color.luminance, combiner.COLOR_CANNY)
        interior = combiner.interior_of(by_depth.reshape(depth.shape) > 0.5)
        weights = combiner.color_weights(
            self._by_depth.known, closeness, interior, self._foreground, self._sigmas_off
        )
        self._sigmas_off = self._by_depth.sigmas_off
        return weights * by_color + (1 - weights) * by_depth > 0.5

    def _learn(self, rate: float) -> None:
        moved = np.zeros_like(self._foreground)
        if self._classifier != "color":
            moved = self._foreground & self._by_depth.receded
            self._by_depth.learn(~self._foreground, moved, rate)
        if self._classifier != "depth":
            self._by_color.learn(~self._foreground, moved, rate)
